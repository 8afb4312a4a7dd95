import json
from pathlib import Path

import pytest

import nluaug_hf as nlu
from nluaug_hf.core.utterance import Utterance

FOLDER = Path(__file__).with_name("cases")
LINES = (FOLDER / "expected.jsonl").read_text(encoding="utf-8").splitlines()
CASES = {case["input"]: case for case in map(json.loads, LINES)}
# What the error says, and the options that then give the rows, if any do.
REFUSED = {
    "alexa.json": ("Alexa model has templates", None),
    "missing_intent.jsonl": (r"jsonl:2: .*no intent(?s:.*)skip_bad_rows", None),
    "snips.yaml": ("Snips's YAML.*generate-dataset", None),
    "snips_notation.csv": (r"csv:2: .*Snips's notation.*write \[words\]\(label\)", None),
    "spaced_markup.csv": ("csv:2: a space parts a slot from its label", None),
    "two_tag_columns.conll": ("several columns hold tags.*slots=3", {"columns": {"slots": "3"}}),
    "no_header.csv": ("no header.*text=1,intent=2", {"columns": {"text": "1", "intent": "2"}}),
    "no_header_title.csv": (
        "no header.*text=1,intent=2",
        {"columns": {"text": "1", "intent": "2"}},
    ),
}


def labelled(rows):
    for row in rows:
        spans = Utterance.from_row(row).character_spans
        yield row["text"], row["intent"], [(name, row["text"][a:b]) for a, b, name in spans]


@pytest.mark.parametrize("name", CASES)
def test_each_file_gives_its_rows_or_names_the_cause(name):
    case, options = CASES[name], {}
    if name in REFUSED:
        message, options = REFUSED[name]
        assert case["may_refuse"]
        with pytest.raises(nlu.DataError, match=message):
            nlu.load_dataset(FOLDER / name)
    if options is not None:
        data = nlu.load_dataset(FOLDER / name, **options)
        assert list(data) == ["train"]
        expected = [(r["text"], r["intent"], list(map(tuple, r["slots"]))) for r in case["train"]]
        assert sorted(labelled(data["train"])) == sorted(expected)
