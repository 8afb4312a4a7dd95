import random
from concurrent.futures import ThreadPoolExecutor

import datasets
import numpy as np
import pytest
from datasets import ClassLabel, Dataset, DatasetDict, Features, List, Value
from support import marked, python, rows_of, values, variants, write

import nluaug_hf as nlu
from nluaug_hf.data import tables
from nluaug_hf.data.variants import AddVariants
from nluaug_hf.operations import base


@pytest.fixture
def built(monkeypatch):
    """Grows by one for each batch that is really augmented."""
    calls, real = [], AddVariants.__call__
    monkeypatch.setattr(AddVariants, "__call__", lambda *args: calls.append(1) or real(*args))
    return calls


def test_rows_do_not_depend_on_processes_batches_or_global_state(demo, tmp_path, monkeypatch):
    def run(name, **options):
        operations = ["slot_sub", "crop", "rotate"]
        return nlu.augment(
            demo["train"], operations, cache_dir=tmp_path / name, **options
        ).to_list()

    state = random.getstate(), np.random.get_state()[1].tolist()
    expected = run("plain")
    assert (random.getstate(), np.random.get_state()[1].tolist()) == state
    assert run("parallel", num_proc=2) == expected
    monkeypatch.setattr(tables, "BATCH_SIZE", 7)
    assert run("small batches") == expected
    assert run("other seed", seed=1) != expected


def test_a_second_process_hits_the_cache_and_needs_no_torch(tmp_path):
    script = """
import sys, nluaug_hf as nlu
rows = nlu.load_dataset("demo", augmentation="combine", train_fraction=0.5, cache_dir=sys.argv[1])
print(rows["train"]["text"][:])
assert "torch" not in sys.modules and "stanza" not in sys.modules
"""

    def run(seed, folder):
        return python("-c", script, tmp_path / folder, PYTHONHASHSEED=seed)

    def files():
        return {path: path.stat().st_mtime_ns for path in (tmp_path / "shared").rglob("*.arrow")}

    with ThreadPoolExecutor() as pool:
        first, racing = pool.map(run, "12", ["shared"] * 2)
    before = files()
    assert first == racing == run("3", "shared") == run("4", "own")
    assert files() == before


def test_the_cache_follows_data_settings_and_code(tmp_path, built, monkeypatch):
    def run(last, operation="slot_sub"):
        path = write(tmp_path / "bot.csv", f"text,intent\na [Roma](city),go\na [{last}](city),go\n")
        return nlu.load_dataset(path, augmentation=operation, cache_dir=tmp_path / "cache")["train"]

    assert run("Bari")[1]["text"] == run("Bari")[1]["text"] == "a Bari"
    assert len(built) == 1
    assert run("Pisa")[1]["text"] == "a Pisa"
    assert len(run("Pisa", "repeat")) == 12
    monkeypatch.setattr(base, "code_digest", lambda *parts: "upgraded")
    run("Pisa")
    assert len(built) == 4


def test_a_kill_during_map_leaves_nothing_finished(tmp_path):
    script = """
import os, sys, nluaug_hf as nlu
from nluaug_hf.data import tables, variants
tables.BATCH_SIZE, real = 20, variants.AddVariants.__call__
variants.AddVariants.__call__ = lambda s, t, at: os._exit(0) if at[0] else real(s, t, at)
nlu.load_dataset("demo", augmentation="repeat", cache_dir=sys.argv[1])
sys.exit(1)
"""
    python("-c", script, tmp_path)
    data = nlu.load_dataset("demo", augmentation="repeat", cache_dir=tmp_path)
    assert len(data["train"]) == 6 * len(nlu.load_dataset("demo", split="train"))


def test_only_the_sampled_training_rows_feed_the_pool(demo):
    data = nlu.load_dataset("demo", train_fraction=0.29, augmentation="slot_sub", seed=2)
    originals = [row for row in data["train"] if row["augmentation"] == "original"]
    assert len(originals) == 58 == len(demo["train"]) * 29 // 100
    pool = {value for row in originals for value in values(row)}
    assert {value for row in data["train"] for value in values(row)} == pool
    for split in ("validation", "test"):
        assert data[split].to_list() == demo[split].to_list()
        assert data[split].features == data["train"].features


def test_a_smaller_share_is_a_subset():
    def ids(fraction, seed):
        return set(nlu.load_dataset("demo", train_fraction=fraction, seed=seed)["train"]["id"])

    assert ids(0.1, 0) < ids(0.2, 0) < ids(0.8, 0)
    assert ids(0.1, 0) != ids(0.1, 1)


def test_streaming_gives_the_cached_rows():
    options = {"train_fraction": 0.5, "augmentation": ["combine", "crop"], "seed": 3}
    cached, streamed = (nlu.load_dataset("demo", streaming=s, **options) for s in (False, True))
    assert isinstance(streamed, datasets.IterableDatasetDict)
    for split in cached:
        assert list(streamed[split]) == cached[split].to_list()
        assert streamed[split].features == cached[split].features


def test_a_shard_with_nothing_to_vary_keeps_its_features():
    rows = rows_of("ciao", "salve", "a [Roma](city)", "a [Bari](city)")
    more = nlu.augment(rows, num_proc=2)
    assert (len(more), more.features) == (6, rows.features)
    assert nlu.augment(rows.select([0, 1])).to_list() == rows.to_list()[:2]


def test_augmenting_twice_varies_originals_alone():
    rows = rows_of(*(f"a [c{n}](city)" for n in range(6)))
    once = nlu.augment(rows, nlu.SlotSub(n=2))
    twice = nlu.augment(once, nlu.SlotSub(n=2))
    assert set(twice["source_id"]) == set(rows["id"])
    assert len(set(twice["id"])) == len(twice) == 6 * 5
    assert len(set(marked(variants(twice, "it0")))) == 4


@pytest.fixture
def ner():
    features = Features(
        id=Value("int64"),
        words=List(Value("string")),
        ner_tags=List(ClassLabel(names=["O", "B-LOC", "I-LOC", "E-LOC", "S-LOC"])),
        pos=List(ClassLabel(names=["ADP", "PROPN"])),
        offsets=List(Value("int32")),
        sentence=Value("string"),
        topic=ClassLabel(names=["a", "b"]),
    )
    rows = [
        (7, ["a", "Roma"], [0, 4], [0, 1], [0, 2], "a Roma", 0),
        (9, ["La", "Spezia"], [1, 3], [1, 1], [0, 3], "La Spezia", 1),
    ]
    return Dataset.from_list([dict(zip(features, row, strict=True)) for row in rows], features)


NAMES = {"tokens": "words", "slots": "ner_tags"}


def test_other_columns_keep_their_types_and_are_never_stale(ner):
    more = nlu.augment(ner, columns=NAMES)
    assert more.features == {
        **ner.features,
        "source_id": Value("string"),
        "augmentation": Value("string"),
    }
    assert len(set(more["id"])) == 4
    assert more[1] == {
        "id": 10,
        "words": ["a", "La", "Spezia"],
        "ner_tags": [0, 1, 3],
        "pos": [0, 1, 1],
        "offsets": None,
        "sentence": "a La Spezia",
        "topic": 0,
        "source_id": "7",
        "augmentation": "slot_sub",
    }


def test_dicts_and_streams_with_other_columns(ner):
    expected = nlu.augment(ner, columns=NAMES)
    both = nlu.augment(DatasetDict(train=ner, test=ner), columns=NAMES)
    assert both["train"].to_list() == expected.to_list()
    assert (len(both["test"]), both["test"].features) == (2, expected.features)
    assert list(nlu.augment(ner.to_iterable_dataset(2), columns=NAMES)) == expected.to_list()


def test_a_stream_with_no_features_and_no_ids():
    rows = [{"tokens": ["a", city], "slots": ["O", "B-city"]} for city in ("Roma", "Bari")]
    more = list(nlu.augment(datasets.IterableDataset.from_generator(lambda: iter(rows))))
    assert [row["id"].partition("@")[0] for row in more] == ["0", "0#1", "1", "1#1"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (Dataset.from_dict({"parole": [["a"]], "slots": [["O"]]}), "no 'tokens' column"),
        (
            Dataset.from_dict({"tokens": [["a"]], "slots": [[0]]}),
            "numbers, with no names.*ClassLabel",
        ),
        (
            Dataset.from_dict({"tokens": [["a"], ["b"]], "slots": [["O"], ["O", "O"]]}),
            "row 1: 1 words but 2",
        ),
        (Dataset.from_dict({"tokens": [], "slots": []}), "no rows"),
        (DatasetDict(test=rows_of("a")), "has only test"),
        ([{"tokens": ["a"]}], "not list"),
    ],
)
def test_bad_data(data, message):
    with pytest.raises(nlu.UsageError, match=message):
        nlu.augment(data)
