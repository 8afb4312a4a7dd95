"""The exports of Rasa, LUIS, CLU, Snips and Dialogflow."""

import json
import zipfile

import pytest
from support import marked, rows_of, variants, write

import nluaug_hf as nlu
from nluaug_hf.formats import archives

TEXT = "to Olbia"


def clu_list(language, key, *values):
    return {"listKey": key, "synonyms": [{"language": language, "values": [key, *values]}]}


EXPORTS = {
    "rasa": {"rasa_nlu_data": {
        "common_examples": [{"text": TEXT, "intent": "book", "entities": [{"start": 3, "end": 8, "value": "Olbia", "entity": "port"}]}],
        "lookup_tables": [{"name": "port", "elements": ["Genoa"]}],
        "entity_synonyms": [{"value": "Genoa", "synonyms": ["Zena"]}],
    }},
    "luis": {
        "luis_schema_version": "7.0.0", "culture": "en-us",
        "entities": [{"name": "trip", "children": [{"name": "port", "features": [{"modelName": "places"}]}]}],
        "closedLists": [{"name": "places", "subLists": [{"canonicalForm": "Genoa", "list": ["Zena"]}]}],
        "utterances": [{"text": TEXT, "intent": "book", "entities": [{"entity": "trip", "startPos": 0, "endPos": 7, "children": [{"entity": "port", "startPos": 3, "endPos": 7, "children": []}]}]}],
    },
    "luis_composite": {
        "luis_schema_version": "3.2.0", "composites": [{"name": "trip", "children": ["port"]}],
        "closedLists": [{"name": "port", "subLists": [{"canonicalForm": "Genoa", "list": ["Zena"]}]}],
        "utterances": [{"text": TEXT, "intent": "book", "entities": [{"entity": "trip", "startPos": 0, "endPos": 7}, {"entity": "port", "startPos": 3, "endPos": 7}]}],
    },
    "clu": {
        "projectFileVersion": "2023-04-01", "stringIndexType": "Utf16CodeUnit",
        "metadata": {"projectName": "Ferries", "language": "en-gb", "multilingual": True},
        "assets": {
            "intents": [{"category": "None"}],
            "entities": [{"category": "port", "list": {"sublists": [clu_list("en-gb", "Genoa", "Zena"), clu_list("it", "Napoli")]}}],
            "utterances": [
                {"text": TEXT, "intent": "book", "dataset": "Train", "entities": [{"category": "port", "offset": 3, "length": 5}]},
                {"text": "ciao", "intent": "greet", "language": "it"},
                {"text": "🙂 to Capri", "intent": "book", "dataset": "Test", "entities": [{"category": "port", "offset": 6, "length": 5}]},
            ],
        },
    },
    "snips": {
        "language": "en",
        "entities": {"place": {"data": [{"value": "Genoa", "synonyms": ["Zena"]}]}, "snips/datetime": {}},
        "intents": {"book": {"utterances": [{"data": [{"text": "to "}, {"text": "Olbia", "entity": "place", "slot_name": "port"}]}]}},
    },
}  # fmt: skip
RESPONSES = [
    {"parameters": [{"name": "port", "dataType": "@place"}], "messages": [{"speech": "Ahoy"}]}
]
TEMPLATE = {"data": [{"text": "to @place:port"}], "isTemplate": True}
AGENT = {
    "agent.json": {"language": "en", "supportedLanguages": ["it"]},
    "package.json": {"version": "1.0.0"},
    "intents/book_ trip.json": {"name": "book", "contexts": ["sea"], "responses": RESPONSES},
    "intents/book_ trip_usersays_en.json": [{"data": [{"text": "to", "meta": "@sys.ignore"}, {"text": " Olbia", "alias": "port", "meta": "@place"}]}, TEMPLATE],
    "intents/book_ trip_usersays_it.json": [{"data": [{"text": "ciao"}]}],
    "entities/place.json": {"name": "place"},
    "entities/place_entries_en.json": [{"value": "Genoa", "synonyms": ["Genoa", "Zena"]}, {"value": "@sys.any:x", "synonyms": ["@sys.any:x"]}],
    "entities/place_entries_it.json": [{"value": "Napoli", "synonyms": ["Napoli"]}],
}  # fmt: skip


def exported(name, folder):
    if name in EXPORTS:
        return write(folder / "bot.json", json.dumps(EXPORTS[name]))
    if name == "dialogflow":
        for file, content in AGENT.items():
            write(folder / "bot" / file, json.dumps(content))
        return folder / "bot"
    with zipfile.ZipFile(folder / "bot.zip", "w") as archive:
        for file, content in AGENT.items():
            archive.writestr(f"My bot/{file}", json.dumps(content))
            archive.writestr(f"__MACOSX/My bot/._{file}", b"\0")
    return folder / "bot.zip"


def unzipped(path):
    with zipfile.ZipFile(path) as archive:
        return {name: json.loads(archive.read(name)) for name in archive.namelist()}


@pytest.mark.parametrize("name", [*EXPORTS, "dialogflow", "dialogflow_zip"])
def test_lists_and_synonyms_of_the_rows_language_become_values(name, tmp_path):
    rows = nlu.load_dataset(exported(name, tmp_path), augmentation="slot_sub")["train"]
    assert (marked(rows)[0], rows["intent"][0]) == ("to [Olbia](port)", "book")
    assert sorted(marked(variants(rows))) == ["to [Genoa](port)", "to [Zena](port)"]


@pytest.mark.parametrize("name", EXPORTS)
def test_a_damaged_export_is_bad_data(name, tmp_path):
    damaged = json.dumps(EXPORTS[name]).replace('"text"', '"txet"')
    with pytest.raises(nlu.DataError, match=r"bot.json.*'text'"):
        nlu.load_dataset(write(tmp_path / "bot.json", damaged))


def test_a_clu_project_goes_home_with_its_settings_and_new_rows(tmp_path):
    data = nlu.load_dataset(exported("clu", tmp_path), augmentation="slot_sub")
    assert marked(data["test"]) == ["🙂 to [Capri](port)"]
    nlu.save(data, tmp_path / "more.json", format="clu")
    project, source = json.loads((tmp_path / "more.json").read_text()), EXPORTS["clu"]
    assert project["metadata"].items() >= source["metadata"].items()
    assert project["assets"]["entities"] == source["assets"]["entities"]
    assert [each["category"] for each in project["assets"]["intents"]] == ["None", "book", "greet"]
    first, *_, last = project["assets"]["utterances"]
    assert first["language"] == "en-gb"
    assert last.items() >= source["assets"]["utterances"][-1].items()
    assert nlu.load_dataset(tmp_path / "more.json")["train"].to_list() == data["train"].to_list()


def test_an_agent_goes_home_with_its_responses_and_new_rows(tmp_path):
    data = nlu.load_dataset(exported("dialogflow_zip", tmp_path), augmentation="slot_sub")
    nlu.save(data, tmp_path / "more.zip")
    files = unzipped(tmp_path / "more.zip")
    assert files.keys() == AGENT.keys()
    assert all(files[name] == AGENT[name] for name in AGENT if "usersays" not in name)
    template, *phrases = files["intents/book_ trip_usersays_en.json"]
    assert template == TEMPLATE
    assert [phrase["data"][1]["meta"] for phrase in phrases] == ["@place"] * 3
    # Unpacked, the variants are still variants.
    for name, content in files.items():
        write(tmp_path / "more" / name, json.dumps(content))
    assert nlu.load_dataset(tmp_path / "more")["train"].to_list() == data["train"].to_list()


def test_a_new_agent_declares_what_its_phrases_use(tmp_path):
    rows = rows_of(("a [Roma](to.city)", "../go"), ("a [Bari](to.city)", "../GO"))
    nlu.save(rows, tmp_path / "new.zip")
    files = unzipped(tmp_path / "new.zip")
    assert files["agent.json"]["language"] == "it"
    assert [item["value"] for item in files["entities/to_city_entries_it.json"]] == ["Roma", "Bari"]
    assert files["intents/___go.json"]["responses"][0]["parameters"][0]["dataType"] == "@to_city"
    assert files["intents/___GO_.json"]["name"] == "../GO"


@pytest.mark.parametrize("name", ["clu", "dialogflow"])
def test_what_a_service_cannot_take_is_refused(name, tmp_path):
    for rows, message in (
        (rows_of("a", language="und"), "needs the rows' language"),
        (rows_of("a", intent=None), "no intent"),
    ):
        with pytest.raises(nlu.UsageError, match=message):
            nlu.save(rows, tmp_path / "out", format=name)


@pytest.mark.parametrize("name", ["bot.zip", "bot.xlsx"])
def test_an_archive_past_the_limit_is_refused_unread(name, tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", 1_000_000)
    with zipfile.ZipFile(tmp_path / name, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("agent.json", " " * 3_000_000)
    monkeypatch.delattr(zipfile.ZipFile, "open")
    with pytest.raises(nlu.DataError, match="unpacks to 3 MB; the limit is 1 MB"):
        nlu.load_dataset(tmp_path / name)


@pytest.mark.parametrize(
    ("name", "rows", "message"),
    [
        ("dialogflow", [f"a {n}" for n in range(2001)], "2,000 phrases in the intent 'ask'"),
        ("dialogflow", ["a" * 769], "768 characters"),
        ("dialogflow", [f"[a](slot{n})" for n in range(21)], "20 slots"),
        ("clu", ["a" * 501], "500 characters"),
        ("clu", [("a", "alarm/set")], "'alarm/set'.*allows none of"),
        ("clu", [f"[a]({'b' * 51})"], "50 characters in a name"),
    ],
)
def test_an_importers_limit_is_named(name, rows, message, tmp_path):
    with pytest.raises(nlu.DataError, match=message):
        nlu.save(rows_of(*rows), tmp_path / "out", format=name)


def test_names_that_we_make_up_are_ones_that_import(tmp_path):
    rows = rows_of(f"[a]({'long' * 9}_from) [b]({'long' * 9}_to)")
    nlu.save(rows, tmp_path / "my bot.json", format="clu")
    assert json.loads((tmp_path / "my bot.json").read_text())["metadata"]["projectName"] == "my_bot"
    nlu.save(rows, tmp_path / "a.zip")
    files = unzipped(tmp_path / "a.zip")
    names = {files[name]["name"] for name in files if "entities/" in name and "entries" not in name}
    assert [len(name) for name in names] == [30, 30]


def test_every_doccano_row_has_every_key(tmp_path):
    rows = rows_of("it's [a](b)", ("c", None)).map(lambda row: {"tokens": row["text"].split(), "slots": ["O"] * len(row["text"].split())})  # fmt: skip
    nlu.save(rows, tmp_path / "a.jsonl", format="doccano")
    first, second = map(json.loads, (tmp_path / "a.jsonl").read_text().splitlines())
    assert first.keys() == second.keys() >= {"nluaug", "cats"} and None not in second.values()
    assert nlu.load_dataset(tmp_path / "a.jsonl")["train"].to_list() == rows.to_list()
