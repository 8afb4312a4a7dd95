"""Nothing that is scored has helped to make a training row."""

import unicodedata

import pytest
from datasets import Dataset, DatasetDict
from support import rows_of, values, variants

import nluaug_hf as nlu
from nluaug_hf.core.rows import family_of, identity_of, is_gold
from nluaug_hf.data.loading import training_splits
from nluaug_hf.data.source import Source


def ready(data, fraction=0.1):
    splits = training_splits(Source(dataset=data), validation_fraction=fraction)
    return {name: rows.to_list() for name, rows in splits.items()}


@pytest.mark.parametrize("operation", ["auto", "slot_sub"])
def test_a_split_made_after_augmenting(demo, operation):
    split = nlu.augment(demo["train"], operation).train_test_split(0.1, seed=0)
    rows = ready(split)
    scored = rows["test"] + rows["validation"]
    assert all(map(is_gold, scored)) and len(rows["test"]) == sum(map(is_gold, split["test"]))
    assert set(map(identity_of, scored)).isdisjoint(map(family_of, rows["train"]))
    known = {value for row in rows["train"] if is_gold(row) for value in values(row)}
    only_scored = {value for row in scored for value in values(row)} - known
    trained = {value for row in rows["train"] for value in values(row)}
    assert only_scored and only_scored.isdisjoint(trained) and len(variants(rows["train"])) > 300


def test_gold_rows_moved_out_of_an_augmented_set_take_their_variants_along():
    more = nlu.augment(rows_of("a [Roma](city)", "da [Bari](city)", "per [Como](city)"))
    rows = ready(DatasetDict(train=more.select(range(1, len(more))), test=more.select([0])), 0)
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
        ready(DatasetDict(train=train, test=rows_of("per [Como](city)")), 0)["train"]
    ) == len(train)


def test_a_split_with_no_gold_row_is_not_scored():
    more = nlu.augment(rows_of("a [Roma](city)", "da [Bari](city)"))
    data = DatasetDict(train=more, test=Dataset.from_list(variants(more)))
    assert list(ready(data, 0)) == ["train"]


def test_decomposed_accents_stay_with_their_twins():
    texts = [
        unicodedata.normalize(form, f"perché {n}") for n in range(10) for form in ("NFC", "NFD")
    ]
    first, second = ready(rows_of(*texts))["validation"]
    assert first["tokens"][1] == second["tokens"][1]
