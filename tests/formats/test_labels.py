"""Labels are never left behind, and nothing else is taken for one."""

import json

import pytest
from support import marked, write

import nluaug_hf as nlu
from nluaug_hf.formats import markup


def load_texts(tmp_path, *texts, **options):
    lines = "".join(json.dumps({"text": text, "intent": "a"}) + "\n" for text in texts)
    return nlu.load_dataset(write(tmp_path / "a.jsonl", lines), **options)["train"]


@pytest.mark.parametrize(
    "text",
    [
        "vedi [qui](https://example.org/a)",
        "vedi [qui](www.example.org) e [là](/docs)",
        "a <b>bold</b> {{Order Number}} (really) [1]",
    ],
)
def test_links_and_html_stay_text(text, tmp_path):
    (row,) = load_texts(tmp_path, text)
    assert row["text"] == text and set(row["slots"]) == {"O"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("vai a [Roma] (city)", "a space parts a slot from its label"),
        ('vai a [Roma] {"entity": "city"}', "a space parts"),
        ("vai a [city:place](Roma)", "Snips's notation"),
        ("vai a [Roma][city]", "unbalanced"),
        ("vai a (Roma)[city]", "unbalanced"),
        ("vai a <city>Roma</city>", "another notation"),
        ("vai a {Roma|city}", "another notation"),
        ("vai a {@city=Roma}", "another notation"),
        ("[IN:GO vai a [SL:CITY Roma ] ]", "another notation"),
    ],
)
def test_other_notations_are_named_and_can_be_kept_as_text(text, cause, tmp_path):
    with pytest.raises(nlu.DataError, match=f"a.jsonl:1: .*{cause}"):
        load_texts(tmp_path, text)
    rows = load_texts(tmp_path, markup.escape_brackets(text))
    nlu.save(rows, tmp_path / "out.csv")
    assert nlu.load_dataset(tmp_path / "out.csv")["train"]["text"][:] == [text]


def test_words_that_only_look_like_another_notation_in_our_own_and_rasas_files(tmp_path):
    text = "{a|b} at [re:invent](event)"
    files = {
        "a.csv": f"text,intent,augmentation\n{text},a,original\n",
        "a.yml": f"nlu:\n- intent: a\n  examples: |\n    - {text}\n",
    }
    for name, content in files.items():
        rows = nlu.load_dataset(write(tmp_path / name, content))["train"]
        assert (rows[0]["text"], rows[0]["slots"][-1][2:]) == ("{a|b} at re:invent", "event")


def test_labels_and_values_that_have_changed_places(tmp_path):
    with pytest.raises(nlu.DataError, match=r"Write \[Olbia\]\(port\)"):
        load_texts(tmp_path, "to [port](Olbia)", "to [port](Porto Torres)", "from [port](Bari)")


def test_labels_that_no_eye_can_tell_apart_are_one(tmp_path):
    text = "text,intent\n[a](città),perché\n[b](citta\u0300\u200b),\ufeffperche\u0301\n"
    rows = nlu.load_dataset(write(tmp_path / "a.csv", text))["train"]
    assert (set(rows["intent"]), marked(rows)) == ({"perché"}, ["[a](città)", "[b](città)"])


def test_a_row_with_no_intent_among_rows_with_one(tmp_path):
    path = write(tmp_path / "a.conll", "no O\n\n# intent = a\nciao O\n\nmai O\n")
    with pytest.raises(nlu.DataError, match=r"a.conll:1: this utterance has no intent.*\n.*:6: "):
        nlu.load_dataset(path)
    assert nlu.load_dataset(path, skip_bad_rows=True)["train"]["text"][:] == ["ciao"]


@pytest.mark.parametrize(("intent", "kind"), [("O B-x", "slot tags"), ('[[0, 1, "x"]]', "spans")])
def test_an_intent_that_is_really_slots(intent, kind, tmp_path):
    with pytest.raises(nlu.DataError, match=f"looks like {kind}"):
        nlu.load_dataset(write(tmp_path / "a.conll", f"# intent = {intent}\na O\nb O\n"))


@pytest.mark.parametrize("spoken", ["明日の那覇行きの船", "明日の那覇行きの船。"])
def test_massive_spacing_does_not_give_away_slot_edges(spoken, tmp_path):
    record = {"utt": spoken, "annot_utt": "[date : 明日] の [port : 那覇] 行きの船", "intent": "a"}
    rows = nlu.load_dataset(write(tmp_path / "ja-JP.jsonl", json.dumps(record)))["train"]
    assert marked(rows) == ["[明日](date)の[那覇](port)行きの船"]
