import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import marked, rows_of, write

import nluaug_hf as nlu
from nluaug_hf.core.utterance import Utterance
from nluaug_hf.formats import spans


def read(text, cell):
    return marked([spans.parse(text, cell)])[0]


@pytest.mark.parametrize(
    "cell",
    [
        [[3, 8, "port"]],
        [(2, 9, "port"), ("3", 8.0, "port")],
        [{"start_offset": 3, "end_offset": 8, "label": "port", "id": 4}],
        [{"Start": 3, "End": 8, "Entity": "port", "value": "Olbia", "role": None}],
        [{"startPos": 3, "endPos": 7, "entity": "port"}],
        [{"offset": 3, "length": 5, "category": "port"}],
        [{"start": 3, "end": 7, "text": "Olbia", "labels": ["port"]}],
        [{"entity": "port", "value": "Olbia"}],
        {"start": [3], "end": [8], "label": ["port"]},
        {"entities": [[3, 8, "port"]]},
        {"port": {"text": "Olbia", "span": [3, 8]}},
    ],
)
def test_every_spelling_gives_the_same_slot(cell):
    assert read("to Olbia now", cell) == "to [Olbia](port) now"


def test_roles_and_synonym_values_are_kept():
    cell = [{"start": 3, "end": 5, "entity": "city", "role": "to", "value": "New York"}]
    assert read("to NY", cell) == 'to [NY]{"entity": "city", "role": "to", "value": "New York"}'


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ([[3, 8, "port"], [0, 8, "trip"]], r"'to Olbia' \(trip\) and 'Olbia' \(port\) overlap"),
        ([{"start": 3, "end": 8, "labels": ["port", "city"]}], "overlap"),
        ([[3, 80, "port"]], "past the text's 11"),
        ([[2, 7, "port"]], "' Olbi' is off its words"),
        ([[1, 7, "port"]], "'o Olbi' is off its words"),
        ([[2, 3, "port"]], "hold no word"),
        ([[8, 3, "port"]], "hold no word"),
        ([[-1, 3, "port"]], "whole numbers"),
        ([[3, 8, ""]], "no label"),
        ([{"start": 1, "end": 2, "label": "port", "text": "Olbia"}], "but characters 1 to 2"),
        ({"port": "to"}, "2 times"),
    ],
)
def test_bad_spans_are_named(cell, message):
    with pytest.raises(nlu.DataError, match=message):
        spans.parse("to Olbia to", cell)


words = st.lists(st.sampled_from(["🙂", "boats", "città", "from", "𝒜lpha"]), max_size=4)


@given(words, words, st.booleans())
def test_offsets_count_characters_or_utf16_units(before, after, is_utf16):
    left, right = "".join(f"{word} " for word in before), "".join(f" {word}" for word in after)
    start = len(left.encode("utf-16-le")) // 2 if is_utf16 else len(left)
    text = f"{left}Porto Torres{right}"
    assert read(text, [[start, start + 12, "port"]]) == f"{left}[Porto Torres](port){right}"


def test_a_file_s_way_of_counting_is_judged_from_all_its_spans(tmp_path):
    def load(name, start, end):
        items = [[f"to {city} now", [[start, end, "port"]]] for city in ("Olbia", "Genoa", "Capri")]
        return marked(nlu.load_dataset(write(tmp_path / name, json.dumps(items)))["train"])

    assert load("inclusive.json", 3, 7)[0] == "to [Olbia](port) now"
    with pytest.raises(nlu.DataError, match="do not count the text's characters"):
        load("words.json", 1, 2)


def task(text, *annotations):
    return {"data": {"body": text}, "annotations": list(annotations), "predictions": [choice("x")]}


def choice(name, **more):
    return {"result": [{"from_name": "topic", "value": {"choices": [name]}}], **more}


def test_label_studio_gives_only_what_was_agreed(tmp_path, caplog):
    tasks = [
        task("one", choice("a"), choice("a"), choice("b", was_cancelled=True)),
        task("two", choice("a"), choice("b", ground_truth=True)),
        task("unlabelled"),
    ]
    rows = nlu.load_dataset(write(tmp_path / "a.json", json.dumps(tasks)))["train"]
    assert (rows["text"], rows["intent"]) == (["one", "two"], ["a", "b"])
    assert "left out 1 tasks" in caplog.text
    write(tmp_path / "b.json", json.dumps([task("one", choice("a"), choice("b"))]))
    with pytest.raises(nlu.DataError, match="row 1: its 2 annotations differ"):
        nlu.load_dataset(tmp_path / "b.json")


def test_written_spans_are_in_each_tool_s_own_form(tmp_path):
    rows = rows_of("to [Olbia](port)", intent="book")
    for name in ("spans", "doccano", "label_studio"):
        nlu.save(rows, tmp_path / f"{name}.json", format=name)
    (plain,), (doccano,), (studio,) = (
        json.loads((tmp_path / f"{name}.json").read_text())
        for name in ("spans", "doccano", "label_studio")
    )
    assert plain["spans"] == [{"start": 3, "end": 8, "label": "port", "text": "Olbia"}]
    assert (doccano["cats"], doccano["entities"]) == (["book"], [[3, 8, "port"]])
    assert [result["value"] for result in studio["annotations"][0]["result"]] == [
        {"start": 3, "end": 8, "text": "Olbia", "labels": ["port"]},
        {"choices": ["book"]},
    ]


def test_a_text_beside_spans_is_never_markup():
    row = spans.parse("see [this](link) \\[", [])
    assert Utterance.from_row(row).text == "see [this](link) \\["
