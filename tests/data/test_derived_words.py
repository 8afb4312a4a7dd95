"""`datasets` objects that have a text and no tokens."""

import json

import pytest
from datasets import ClassLabel, Dataset, Features, List, Value
from support import marked

import nluaug_hf as nlu
from nluaug_hf.data.reading import read_splits
from nluaug_hf.data.source import Source
from nluaug_hf.formats.features import portable_schema

TEXTS = ["to Olbia", "🙂 from Porto Torres"]
SPANS = [(3, 8), (7, 19)]
GOLD = ["to [Olbia](port)", "🙂 from [Porto Torres](port)"]
ALL = [GOLD[0], "to [Porto Torres](port)", GOLD[1], "🙂 from [Olbia](port)"]
SPAN = {"start": Value("int32"), "end": Value("int32"), "label": ClassLabel(names=["x", "port"])}
COLUMNS = {
    "objects": {"entities": [[{"start": a, "end": b, "entity": "port", "value": t[a:b]}] for t, (a, b) in zip(TEXTS, SPANS, strict=True)]},
    "lists": {"gold": [{"start": [a], "end": [b], "label": ["port"]} for a, b in SPANS]},
    "triples": {"label": [[[a, b, "port"]] for a, b in SPANS]},
    "json": {"spans": [json.dumps([[a, b, "port"]]) for a, b in SPANS]},
    "class_labels": {"spans": [[{"start": a, "end": b, "label": 1}] for a, b in SPANS]},
    "markup": {"text": GOLD},
    "massive": {"annot_utt": ["to [port : Olbia]", "🙂 from [port : Porto Torres]"]},
    "tags": {"slots": ["O B-port", "O O B-port I-port"]},
}  # fmt: skip


def dataset(name):
    rows = Dataset.from_dict(
        {"text": TEXTS, "category": ["book"] * 2} | COLUMNS[name], on_mixed_types="use_json"
    )
    return (
        rows.cast(Features(rows.features | {"spans": List(SPAN)}))
        if name == "class_labels"
        else rows
    )


def for_training(rows, **options):
    return read_splits(Source(dataset=rows, **options))["train"]


@pytest.mark.parametrize("name", COLUMNS)
def test_slots_are_trained_on_varied_shown_and_saved(name, tmp_path):
    rows = dataset(name)
    assert (marked(for_training(rows)), for_training(rows)["intent"]) == (GOLD, ["book"] * 2)
    more = nlu.augment(rows)
    assert more.features.items() >= rows.features.items()
    assert marked(for_training(more)) == ALL
    assert "port" in nlu.preview(more).text()
    for path in (tmp_path / "a.csv", tmp_path / "a.parquet", tmp_path / "folder"):
        nlu.save(more, path)
        again = nlu.load_dataset(path)["train"]
        assert (marked(again), again["augmentation"]) == (ALL, ["original", "slot_sub"] * 2)


def test_a_second_spelling_of_the_slots_is_never_left_stale():
    words = {
        "tokens": [text.split() for text in TEXTS],
        "slots": [["O", "B-port"], ["O", "O", "B-port", "I-port"]],
    }
    again = {"marked": GOLD, "bio": COLUMNS["tags"]["slots"], "gold": COLUMNS["lists"]["gold"]}
    variant = nlu.augment(Dataset.from_dict(words | again | {"link": ["[a](b.html)"] * 2}))[1]
    assert [variant[name] for name in (*again, "link")] == [None, None, None, "[a](b.html)"]


def test_the_roles_of_spans_are_saved(tmp_path):
    span = {"start": 3, "end": 8, "entity": "port", "role": "to"}
    nlu.save(
        Dataset.from_list([{"text": TEXTS[0], "intent": "book", "entities": [span]}]),
        tmp_path / "a.yml",
    )
    assert nlu.load_dataset(tmp_path / "a.yml")["train"][0]["slot_attributes"][0]["role"] == "to"


def test_a_stream_is_varied_too():
    stream = nlu.augment(dataset("objects").to_iterable_dataset())
    assert [row["entities"][0]["value"] for row in stream][:2] == ["Olbia", "Porto Torres"]


def test_intents_alone():
    features = Features(text=Value("string"), label=ClassLabel(names=["greet", "book"]))
    assert for_training(Dataset.from_dict({"text": TEXTS, "label": [1, 0]}, features))[
        "intent"
    ] == ["book", "greet"]
    rows = Dataset.from_dict({"text": TEXTS, "label": [1, 0], "label_text": ["book", "greet"]})
    assert for_training(rows)["intent"] == ["book", "greet"]


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"goal": ["book", "greet"]}, "'goal' looks like"),
        ({"entities": [["Olbia"], []]}, "neither tags nor character spans"),
        ({"spans": [[{"start": 3, "end": 80, "label": "port"}], []]}, "row 0: .*past the text"),
        ({"text": ["Porto", "Torres"], "tag": ["B-port", "I-port"]}, "nothing says where"),
    ],
)
def test_labels_are_not_left_behind(columns, message):
    with pytest.raises(nlu.DataError, match=message):
        for_training(Dataset.from_dict({"text": TEXTS} | columns))


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"data": [{"text": "a"}] * 2, "annotations": [[], []]}, "Pass it to load_dataset"),
        ({"text": [TEXTS, TEXTS], "intent": ["a", "b"]}, "Pass it to load_dataset"),
        ({"label": ["a", "b"], "answer": ["accept", "reject"]}, "row 1: its answer is 'reject'"),
    ],
)
def test_rows_that_cannot_be_varied_in_their_own_columns(columns, message):
    with pytest.raises(nlu.DataError, match=message):
        nlu.augment(Dataset.from_dict({"text": TEXTS} | columns))


def test_features_are_stored_in_a_spelling_that_older_versions_know():
    features = Features(
        tags=List(ClassLabel(names=["O"])),
        spans=List(SPAN),
        heads=List(List(Value("int8")), length=2),
    )
    schema = portable_schema(features)
    assert b'"List"' not in schema.metadata[b"huggingface"]
    assert Features.from_arrow_schema(schema) == features
