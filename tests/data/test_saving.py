import csv
import json

import datasets
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from support import REAL, marked, needs_real_data, rows_of, variants, write

import nluaug_hf as nlu
from nluaug_hf.formats import FORMATS, markup

WRITTEN = [name for name, format in FORMATS.items() if format.write]
AWKWARD = [
    "=SUM(A1)",
    "<script>",
    "a | b",
    "no",
    "[x]",
    "'=1",
    '"a", b; c',
    "- a: #b",
    "# x",
    "a\\b",
]


def path_for(name, folder):
    return folder / f"out{''.join(FORMATS[name].suffixes[:1])}"


def round_trip(rows, name, folder):
    nlu.save(rows, path_for(name, folder), format=name)
    return nlu.load_dataset(path_for(name, folder))["train"]


@pytest.fixture(scope="module")
def varied(demo):
    return nlu.augment(demo["train"].shuffle(seed=0), ["slot_sub", "rotate", nlu.Repeat(n=1)])


@pytest.mark.parametrize("name", WRITTEN)
def test_one_split_reads_back_equal(name, varied, tmp_path):
    assert round_trip(varied, name, tmp_path).to_list() == varied.to_list()


@pytest.mark.parametrize("name", WRITTEN)
def test_a_folder_of_splits_reads_back_equal(name, demo, tmp_path):
    nlu.save(demo, tmp_path / "out", format=name)
    again = nlu.load_dataset(tmp_path / "out")
    assert {k: rows.to_list() for k, rows in again.items()} == {
        k: rows.to_list() for k, rows in demo.items()
    }


@pytest.mark.parametrize("name", WRITTEN)
def test_one_file_keeps_the_splits_apart_or_refuses(name, demo, tmp_path):
    path = path_for(name, tmp_path)
    if name in ("rasa", "conll", "dialogflow"):
        with pytest.raises(nlu.UsageError, match="cannot hold the splits"):
            nlu.save(demo, path)
    else:
        nlu.save(demo, path, format=name)
        assert nlu.load_dataset(path).num_rows == demo.num_rows


@pytest.mark.parametrize("name", WRITTEN)
def test_awkward_text_stays_text(name, tmp_path):
    texts = [markup.escape_brackets(text) for text in AWKWARD]
    rows = rows_of(*texts, "[Ankara](city)'ya [Van](city)dan", "ตี[ห้า](time)", intent="no")
    again = round_trip(rows, name, tmp_path)
    assert again.to_list() == rows.to_list()
    assert again["text"][: len(AWKWARD)] == AWKWARD


def test_a_spreadsheet_gets_no_formula(tmp_path):
    nlu.save(rows_of("=SUM(A1)", "+1", "@a", intent="-x"), tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        assert not [cell for row in csv.reader(file) for cell in row if cell[0] in "=+-@"]


text = st.text("ab []():{}'\"\\,;\t#-=ก\n", min_size=1, max_size=8).filter(str.strip)


@settings(max_examples=80)
@given(st.sampled_from(WRITTEN), text, text, text)
def test_any_text_reads_back_equal_or_is_refused(tmp_path_factory, name, before, value, after):
    escaped = map(markup.escape_brackets, (before, value, after))
    rows, folder = rows_of("{} [{}](x) {}".format(*escaped)), tmp_path_factory.mktemp("any")
    try:
        nlu.save(rows, path_for(name, folder), format=name)
    except nlu.DataError as error:
        assert name in ("rasa", "massive") and "cannot hold" in str(error)
        assert not list(folder.iterdir())
    else:
        assert nlu.load_dataset(path_for(name, folder))["train"].to_list() == rows.to_list()


BOT = """\
version: "3.1"
nlu:
- intent: fly
  metadata: {owner: no}
  examples: |
    - from [NYC]{"entity": "city", "role": "from", "group": "1", "value": "New York"}
    - leaving [Rome]{"entity": "city", "role": "from"}
    - to [Oslo]{"entity": "city", "role": "to"}
    - in [SF](city:San Francisco)
    - at [Bern][{"entity": "city", "value": 3}, {"entity": "stop"}]
- synonym: New York
  examples: |
    - NYC
- intent: no
  examples:
  - text: |
      nope
    metadata:
      sentiment: bad
responses:
  utter_hi:
  - text: hi
"""


def test_rasa_keeps_attributes_and_other_blocks(tmp_path):
    write(tmp_path / "bot/data/nlu.yml", BOT)
    write(tmp_path / "bot/data/regex.yml", "nlu:\n- regex: zip\n  examples: |\n    - \\d{5}\n")
    write(tmp_path / "bot/domain.yml", "intents: [fly]\n")
    data = nlu.load_dataset(tmp_path / "bot", augmentation="slot_sub")
    assert marked(variants(data["train"])) == [
        'from [Rome]{"entity": "city", "role": "from", "group": "1"}',
        'leaving [NYC]{"entity": "city", "role": "from", "value": "New York"}',
    ]
    nlu.save(data, tmp_path / "out.yml")
    assert nlu.load_dataset(tmp_path / "out.yml")["train"].to_list() == data["train"].to_list()
    source, written = (
        yaml.load(t, yaml.BaseLoader) for t in (BOT, (tmp_path / "out.yml").read_text())
    )
    assert written["responses"] == source["responses"]
    added = written["nlu"].pop(1)
    assert written["nlu"] == [*source["nlu"], {"regex": "zip", "examples": "- \\d{5}\n"}]
    assert (added["intent"], added["metadata"]) == ("fly", {"owner": "no"})


def test_what_a_format_cannot_hold_is_named(tmp_path, caplog):
    rows = nlu.load_dataset(write(tmp_path / "nlu.yml", BOT))["train"]
    for data, name, message in (
        (rows, "out.conll", "slot_attributes"),
        (rows.add_column("note", ["x"] * len(rows)), "out.yml", "the columns note"),
        (rows_of("a", intent=None), "out.yml", "a row with no intent"),
        (rows_of("\\[a\\](b)"), "out.yml", "this row's text"),
    ):
        with pytest.raises(nlu.DataError, match=f"cannot hold {message}"):
            nlu.save(data, tmp_path / name)
    assert [path.name for path in tmp_path.iterdir()] == ["nlu.yml"]
    assert round_trip(rows, "csv", tmp_path).to_list() == rows.to_list()
    assert "metadata, responses, synonym; these are not written" in caplog.text


def test_value_lists_that_are_not_written_are_named(tmp_path, caplog):
    examples, lookup = [{"text": "a", "intent": "b"}], {"name": "city", "elements": ["Roma"]}
    export = {"rasa_nlu_data": {"common_examples": examples, "lookup_tables": [lookup]}}
    rows = nlu.load_dataset(write(tmp_path / "bot.json", json.dumps(export)))
    nlu.save(rows, tmp_path / "out.csv")
    assert "value lists; these are not written" in caplog.text


def test_an_edited_export_keeps_its_provenance(tmp_path):
    path = tmp_path / "out.yml"
    nlu.save(nlu.augment(rows_of("a [Roma](city)", "da [Bari](city)", corpus="snips-it")), path)
    edited = (
        path.read_text()
        .replace("- a [Roma](city)", "- nuovo")
        .replace(" a [Bari](city)", " a [Bari](to)")
    )
    rows = nlu.load_dataset(write(path, edited))["train"]
    assert dict(zip(marked(rows), rows["augmentation"], strict=True)) == {
        "a [Bari](to)": "slot_sub",
        "da [Bari](city)": "original",
        "da [Roma](city)": "slot_sub",
        "nuovo": "original",
    }
    assert set(rows["corpus"]) == {"snips-it"}


def test_a_table_comes_back_in_its_own_form(tmp_path):
    source = write(tmp_path / "in.csv", "Utterance;Intent\na [city : Roma];go\n")
    nlu.save(nlu.load_dataset(source), tmp_path / "out.csv")
    header, row = (tmp_path / "out.csv").read_text().splitlines()
    assert header.startswith("Utterance;Intent;") and row.startswith("a [city : Roma];go;")


def test_stock_datasets_reads_a_folder_and_never_a_stale_one(demo, tmp_path):
    folder = tmp_path / "out"
    nlu.save(demo, folder)
    assert datasets.load_dataset(str(folder)).num_rows == demo.num_rows
    write(folder / "notes.md", "mine")
    for rows in (rows_of("uno"), rows_of("due")):
        nlu.save(rows, folder, overwrite=True)
        assert datasets.load_dataset(str(folder))["train"].to_list() == rows.to_list()
    assert sorted(path.name for path in folder.iterdir()) == [
        "README.md",
        "notes.md",
        "train.parquet",
    ]


def test_nothing_is_overwritten_unasked_and_the_source_never(tmp_path):
    source = write(tmp_path / "data/in.csv", "text,intent\nciao,a\n")
    data = nlu.augment(nlu.load_dataset(source))
    with pytest.raises(nlu.UsageError, match="already exists"):
        nlu.save(data, write(tmp_path / "out.csv", "mine"))
    for target in (source, source.parent, tmp_path / "data/../data/in.csv"):
        with pytest.raises(nlu.UsageError, match="never overwritten"):
            nlu.save(data, target, overwrite=True)
    assert (tmp_path / "out.csv").read_text() == "mine"
    assert source.read_text() == "text,intent\nciao,a\n"


def test_a_failed_overwrite_keeps_the_old_output(demo, tmp_path):
    nlu.save(demo, tmp_path / "out")
    broken = datasets.DatasetDict(train=demo["train"], test=demo["test"].select([]))
    with pytest.raises(nlu.DataError, match="no rows"):
        nlu.save(broken, tmp_path / "out", overwrite=True)
    assert nlu.load_dataset(tmp_path / "out").num_rows == demo.num_rows


@needs_real_data
@pytest.mark.parametrize(
    ("source", "name"),
    [("rasa", "rasa"), ("snips", "seq"), ("xsid", "conll"), ("massive/tr-TR.jsonl", "massive")],
)
def test_real_files_go_round(source, name, tmp_path):
    data = nlu.load_dataset(REAL / source)
    split = next(iter(data))
    data[split] = nlu.augment(data[split], nlu.SlotSub(n=1))
    assert nlu.summary(data[split]).variants > 50
    nlu.save(data, tmp_path / "out", format=name)
    again = nlu.load_dataset(tmp_path / "out")
    assert {k: rows.to_list() for k, rows in again.items()} == {
        k: rows.to_list() for k, rows in data.items()
    }
