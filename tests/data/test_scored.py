"""Nothing that is scored has helped to make a training row."""

import unicodedata

import pytest
from datasets import Dataset, DatasetDict, concatenate_datasets
from support import rows_of, run_rows, values, variants, write

import nluaug_hf as nlu
from nluaug_hf.core.rows import family_of, identity_of, is_gold, wording
from nluaug_hf.data.drawing import held_out


@pytest.mark.parametrize("operation", ["auto", "slot_sub"])
def test_a_split_made_after_augmenting(demo, operation):
    split = nlu.augment(demo["train"], operation).train_test_split(0.1, seed=0)
    rows = run_rows(split)
    scored = rows["test"] + rows["validation"]
    assert all(map(is_gold, scored)) and len(rows["test"]) == sum(map(is_gold, split["test"]))
    assert set(map(identity_of, scored)).isdisjoint(map(family_of, rows["train"]))
    known = {value for row in rows["train"] if is_gold(row) for value in values(row)}
    only_scored = {value for row in scored for value in values(row)} - known
    trained = {value for row in rows["train"] for value in values(row)}
    assert only_scored and only_scored.isdisjoint(trained) and len(variants(rows["train"])) > 300


def test_gold_rows_moved_out_of_an_augmented_set_take_their_variants_along():
    more = nlu.augment(rows_of("a [Roma](city)", "da [Bari](city)", "per [Como](city)"))
    rows = run_rows(DatasetDict(train=more.select(range(1, len(more))), test=more.select([0])), 0)
    assert sorted(row["text"] for row in rows["train"]) == [
        "da Bari",
        "da Como",
        "per Bari",
        "per Como",
    ]


def test_splits_that_each_count_ids_from_zero_lose_nothing():
    train = nlu.augment(
        rows_of("a [Roma](city)", "da [Bari](city)"), nlu.SlotSub(values={"city": ["Como"]})
    )
    assert len(
        run_rows(DatasetDict(train=train, test=rows_of("per [Como](city)")), 0)["train"]
    ) == len(train)


def test_a_split_with_no_gold_row_is_not_scored():
    more = nlu.augment(rows_of("a [Roma](city)", "da [Bari](city)"))
    data = DatasetDict(train=more, test=Dataset.from_list(variants(more)))
    assert list(run_rows(data, 0)) == ["train"]


@pytest.mark.parametrize("size", [10, 15, 25])
def test_few_rows_still_leave_some_to_score(size):
    for bot in range(40):
        rows = rows_of(*(f"a [città {bot} {n}](city)" for n in range(size))).to_list()
        assert 0 < len(held_out(rows, range(size), 0.1)) < size


def test_decomposed_accents_stay_with_their_twins():
    texts = [
        unicodedata.normalize(form, f"perché [{n}](x)")
        for n in range(30)
        for form in ("NFC", "NFD")
    ]
    held = [row["tokens"][1] for row in run_rows(rows_of(*texts))["validation"]]
    assert held and held[::2] == held[1::2]


def assert_no_trace(train, scored, gold):
    """No scored row trains, and nor does a value that only scored rows have."""
    wordings = set(map(wording, scored))
    assert wordings and wordings.isdisjoint(map(wording, train))
    known = {value for row in gold if wording(row) not in wordings for value in values(row)}
    assert {value for row in train for value in values(row)} <= known
    assert sum(not is_gold(row) for row in train) > 200


@pytest.fixture(scope="module")
def more(demo):
    return nlu.augment(demo["train"])


def test_two_augmentations_concatenated_and_then_split(demo, more):
    both = concatenate_datasets([more, nlu.augment(demo["train"], seed=1)])
    rows = run_rows(both.train_test_split(0.1, seed=0), 0)
    assert_no_trace(rows["train"], rows["test"], demo["train"])


def test_concatenated_sets_that_each_count_ids_from_zero(demo):
    bare = demo["train"].select_columns(["text", "tokens", "slots", "intent"])
    both = concatenate_datasets([nlu.augment(bare.shard(2, n, contiguous=False)) for n in (0, 1)])
    rows = run_rows(both.train_test_split(0.1, seed=0))
    scored = rows["test"] + rows["validation"]
    assert_no_trace(rows["train"], scored, demo["train"])
    assert set(map(identity_of, scored)).isdisjoint(map(family_of, variants(rows["train"])))
    assert sum(map(is_gold, rows["train"])) + len(scored) == len(bare)
    assert sum(map(is_gold, run_rows(both, 0, train_fraction=0.25)["train"])) == len(bare) // 4


def test_whole_families_moved_out_leave_no_value_behind(demo, more):
    test = demo["train"].shard(10, 0, contiguous=False)
    ids = set(test["id"])
    train = more.filter(lambda row: row["source_id"] not in ids)
    assert_no_trace(run_rows(DatasetDict(train=train, test=test), 0)["train"], test, demo["train"])


def test_the_training_part_alone_keeps_no_trace_of_the_rest(demo, more):
    split = more.train_test_split(0.1, seed=0)
    train, test = run_rows(split["train"], 0)["train"], list(filter(is_gold, split["test"]))
    assert_no_trace(train, test, demo["train"])
    assert set(map(identity_of, test)).isdisjoint(map(family_of, train))


def test_after_an_edit_a_value_must_be_known_from_a_row_or_the_bot(tmp_path, caplog):
    bot = write(
        tmp_path / "nlu.yml",
        "nlu:\n- intent: go\n  examples: |\n    - a [Roma](city)\n    - da [Bari](city)\n    - per [Como](city)\n- lookup: city\n  examples: |\n    - Matera\n",
    )
    more = nlu.load_dataset(bot, split="train", augmentation=nlu.SlotSub(n=9))
    train = run_rows(more.filter(lambda row: row["text"] != "a Roma"), 0)["train"]
    assert {row["text"] for row in train} == {
        f"{word} {city}" for word in ("da", "per") for city in ("Bari", "Como", "Matera")
    }
    assert "Augment anew" in caplog.text


def test_splits_whose_corpus_is_named_after_their_files(demo, more):
    split = more.train_test_split(0.1, seed=0)
    named = {name: rows.map(lambda _, n=name: {"corpus": n}) for name, rows in split.items()}
    rows = run_rows(DatasetDict(named), 0)
    assert {row["id"] for row in rows["test"]}.isdisjoint(r["source_id"] for r in rows["train"])
    assert_no_trace(rows["train"], rows["test"], demo["train"])


def test_an_augmented_copy_as_extra_rows(demo, more):
    rows = run_rows(demo["train"], extra=more)
    assert_no_trace(rows["train"], rows["validation"], demo["train"])


def test_variants_that_lost_their_mark_are_refused(demo):
    columns = ["tokens", "slots", "intent"]
    data = nlu.augment(demo).select_columns(columns)
    for unmarked in (data["train"], data["train"].train_test_split(0.1, seed=0)):
        with pytest.raises(nlu.DataError, match="no longer say which of them are variants"):
            run_rows(unmarked)
    assert len(run_rows(data)["train"]) == len(data["train"])


def test_an_augmented_set_is_not_its_own_test_set(more):
    with pytest.raises(nlu.DataError, match="Every training row is also a scored row"):
        run_rows(DatasetDict(train=more, test=more))


def test_a_relabelled_row_does_not_train_under_its_old_intent():
    more = nlu.augment(rows_of("a [Roma](city)", "da [Bari](city)", "per [Como](city)"))
    edited = more.map(lambda row: {"intent": "go" if row["id"] in ("it0", "it1#1") else "ask"})
    kept = [name for name in more["id"] if not name.startswith("it0#")]
    assert [row["id"] for row in run_rows(edited, 0)["train"]] == kept


@pytest.mark.parametrize("kind", ["original", "label"])
def test_a_copy_of_a_scored_row_does_not_train_however_its_words_were_cut(kind):
    test = [{"tokens": ["alle", "7:30"], "slots": ["O", "O"], "intent": "ask"}]
    extra = rows_of("alle 7:30", "alle 8:30").map(lambda _: {"augmentation": kind})
    assert extra[0]["tokens"] == ["alle", "7", ":", "30"]
    data = DatasetDict(train=rows_of("a [Roma](city)"), test=Dataset.from_list(test))
    assert [row["text"] for row in run_rows(data, 0, extra=extra)["train"]] == [
        "a Roma",
        "alle 8:30",
    ]
