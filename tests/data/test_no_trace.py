"""Whatever was done to the rows, and in whichever process, no scored row has helped to train."""

import json

import histories
import pytest
from datasets import Dataset, DatasetDict
from language_model import made_up_word
from support import ROOT, python, rows_of, run_rows, variants

import nluaug_hf as nlu
from nluaug_hf.core.rows import is_gold, wording
from nluaug_hf.data.training_rows import trainable
from nluaug_hf.generation.silver import TRANSLATE, Showing

HISTORIES = 24
OWN_WORDS = {made_up_word(*seeds) for n in range(60) for seeds in ((n,), (n, 1))}


def own_words(rows):
    return OWN_WORDS & {word.lower() for row in rows for word in row["tokens"]}


def test_no_history_leaves_a_trace_of_a_scored_row(tmp_path):
    for seed in range(HISTORIES):
        histories.begin(seed, tmp_path)
    printed = python(ROOT / "tests/histories.py", HISTORIES, tmp_path, tmp_path / "there")
    outcomes, checked = json.loads(printed), 0
    for seed, splits in enumerate(outcomes):
        if seed < 6:
            assert splits == json.loads(json.dumps(histories.finish(seed, tmp_path, tmp_path)))
        train = splits.pop("train")
        scored = [row for rows in splits.values() for row in rows if is_gold(row)]
        # A row that is in the data twice under two ids is a repeat, which the scores report.
        private = own_words(scored) - own_words(filter(is_gold, train))
        assert private.isdisjoint(own_words(train)), seed
        assert len(variants(train)) > 20, seed
        checked += len(private)
    assert checked > 15 * HISTORIES


def test_variants_given_as_extra_rows_still_leave_with_their_sources():
    gold = rows_of(*histories.GOLD)
    joined = nlu.load_dataset(gold, extra=nlu.augment(gold))
    for rows in (run_rows(joined), run_rows(nlu.split(joined), 0)):
        train, (scored,) = rows.pop("train"), rows.values()
        assert own_words(scored).isdisjoint(own_words(train)) and len(variants(train)) > 200


def test_extra_variants_follow_a_source_that_gets_a_new_id():
    more = nlu.augment(rows_of("da [Pisa](city)", "per [Como](city)", corpus="other"))
    joined = nlu.load_dataset(rows_of("a [Roma](city)", "a [Bari](city)"), extra=more)
    assert joined["train"]["source_id"][2:] == ["it0~1", "it0~1", "it1~1", "it1~1"]
    assert len(run_rows(joined, 0)["train"]) == 6


def test_a_borrowed_word_is_found_between_a_greeting_and_a_comma():
    train = rows_of(
        "vado a [Roma](city)", "ciao, volo, a [Roma](city)", "ciao, vado, a [Roma](city)"
    )
    marks = {"source_id": "it0", "augmentation": "auto"}
    rows = [train[0], *(train[n] | marks | {"id": f"it0#{n}@01234567"} for n in (1, 2))]
    test = rows_of("volo a [Bari](city)", corpus="other").to_list()
    assert trainable(rows, test) == [0, 2]


def test_a_set_that_was_split_first_loses_nothing_to_its_test_rows():
    train = nlu.augment(rows_of("a [Roma](city)"), nlu.SlotSub(values={"city": ["Como", "Pisa"]}))
    rows = run_rows(DatasetDict(train=train, test=rows_of("a [Como](city)")), 0)
    assert [row["id"] for row in rows["train"]] == train["id"][:]


def test_a_translation_trains_only_while_its_source_does():
    gold = rows_of(*histories.GOLD)
    showing = Showing(gold.to_list())
    german = rows_of(
        *[(text.replace(" a ", " zu "), i) for text, i in histories.GOLD], language="de"
    )
    pairs = zip(german, gold, strict=True)
    extra = Dataset.from_list([showing.signed(de, TRANSLATE, "m", it) for de, it in pairs])
    rows = run_rows(nlu.split(gold), extra=extra)
    assert rows["validation"] and own_words(rows["train"]).isdisjoint(
        own_words(rows["test"] + rows["validation"])
    )
    assert len(variants(rows["train"])) * 2 == len(rows["train"])


def test_the_held_out_rows_follow_from_their_words_alone():
    gold = rows_of(*histories.GOLD)
    held = set(map(wording, run_rows(gold)["validation"]))
    for other, seed in ((gold, 5), (gold.shuffle(seed=0), 0), (nlu.augment(gold), 1)):
        assert set(map(wording, run_rows(other, seed=seed)["validation"])) == held


@pytest.mark.parametrize("operation", ["auto", "slot_sub"])
def test_no_text_is_a_variant_of_two_intents(operation):
    pairs = [("vai a [Roma](city)", "go"), ("vai a [Bari](city)", "fly")]
    others = [f"meteo di [{city}](city)" for city in ("Como", "Pisa", "Lodi")]
    rows = rows_of(*pairs, *others, "previsioni per [Enna](city)")
    more = nlu.augment(rows, operation)
    trained = run_rows(rows, 0, augmentation=operation)["train"]
    assert list(nlu.augment(rows.to_iterable_dataset(), operation)) == more.to_list()
    assert [row["text"] for row in trained] == more["text"][:]
    assert nlu.summary(more).variants == len(more) - len(rows) > 10
    twice = nlu.augment(more, operation, seed=1)
    for made in (more, twice):
        assert len({(wording(row), row["intent"]) for row in made}) == len(set(map(wording, made)))


def test_rows_are_converted_once_on_their_way_to_training(demo, monkeypatch):
    calls, real = [], Dataset.to_list
    monkeypatch.setattr(Dataset, "to_list", lambda rows: calls.append(len(rows)) or real(rows))
    for name in ("map", "select", "iter", "__iter__", "from_list", "from_dict"):
        monkeypatch.delattr(Dataset, name)
    rows = run_rows("demo", augmentation="auto", train_fraction=0.5)
    assert calls == [200, 48, 64] and len(rows["train"]) > 300
