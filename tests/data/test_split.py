from collections import Counter

import pytest
from histories import GOLD
from support import ROOT, rows_of, run_rows, values

import nluaug_hf as nlu
from nluaug_hf.cli import main
from nluaug_hf.core.rows import is_gold, wording
from nluaug_hf.data.bot import bot_of


@pytest.mark.parametrize("seed", range(5))
def test_intents_are_on_both_sides_and_twins_on_one(seed, caplog):
    small = [("ciao", "hi"), ("Ciao!", "hi"), ("salve", "hi"), ("SALVE", "hi"), ("addio", "bye")]
    rows = rows_of(*GOLD, *small, ("alle [sei](time)", "go0"))
    train, test = nlu.split(rows, seed=seed).values()
    assert Counter(test["intent"]) == {"go0": 6, "go1": 6, "hi": 2}
    assert set(train["intent"]) == set(rows["intent"]) and len(train) + len(test) == len(rows)
    assert set(map(wording, train)).isdisjoint(map(wording, test))
    assert "alle sei" in train["text"] and "Too few rows to test on: bye" in caplog.text


def test_per_intent_sets_the_size_of_train_and_a_set_keeps_its_columns():
    rows = rows_of(*GOLD).select_columns(["tokens", "slots", "intent"])
    parts = nlu.split(rows.rename_column("intent", "label"), per_intent=4)
    assert Counter(parts["train"]["label"]) == {"go0": 4, "go1": 4} and len(parts["test"]) == 52


def test_variants_of_the_test_rows_go():
    train, test = nlu.split(nlu.augment(rows_of(*GOLD))).values()
    assert all(map(is_gold, test)) and len(train) > 150
    assert {v for row in test for v in values(row)}.isdisjoint(v for r in train for v in values(r))


def test_what_cannot_be_split_is_refused(demo):
    for data, options, message in (
        (demo, {}, "has a test split already"),
        (rows_of("ciao"), {}, "No row can be spared"),
        (demo["train"], {"test": 20}, "at most 1"),
        (demo["train"], {"per_intent": 0}, "whole number"),
    ):
        with pytest.raises(nlu.UsageError, match=message):
            nlu.split(data, **options)


def test_the_command_keeps_a_bots_format_and_lookups(tmp_path):
    bot, output = ROOT / "tests/stored/version_2/nlu.yml", tmp_path / "parts"
    assert main(["split", str(bot), "--output", str(output), "--seed", "3"]) == 0
    parts = nlu.load_dataset(output)
    assert [len(rows) for rows in parts.values()] == [3, 2]
    assert bot_of(parts["train"]).tables == [["city", ["Matera"]]]
    assert "utter_hi" not in (output / "test.yml").read_text()


def test_a_sample_keeps_every_intent_or_says_which_it_cannot(caplog):
    rows = rows_of(*GOLD, *((f"raro {name}", name) for name in "abc"))
    samples = [run_rows(rows, 0, train_fraction=share)["train"] for share in (0.1, 0.5, 0.05)]
    assert [len({row["intent"] for row in sample}) for sample in samples] == [5, 5, 3]
    assert {row["id"] for row in samples[0]} < {row["id"] for row in samples[1]}
    assert caplog.text.count("has no room for the intents") == 1
