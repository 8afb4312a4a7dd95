import json
import re
from ast import literal_eval
from pathlib import Path

import pytest

import nluaug_hf as nlu
from nluaug_hf.core.utterance import Utterance

FOLDER = Path(__file__).with_name("cases")
LINES = (FOLDER / "expected.jsonl").read_text(encoding="utf-8").splitlines()
CASES = {case["input"]: case for case in map(json.loads, LINES)}
# What the error says, and whether the first option that it names then gives the rows.
REFUSED = {
    "alexa.json": ("{port} is a template", False),
    "templates.json": ("@port is a template", False),
    "hash_in_list.yml": ("yml:4: YAML cuts this example short at its '#'.*quotes", False),
    "missing_intent.jsonl": (r"jsonl:2: .*no intent(?s:.*)skip_bad_rows", False),
    "some_without_intent.json": (r"row 2: .*no intent(?s:.*)skip_bad_rows", False),
    "snips.yaml": ("Snips's YAML.*generate-dataset", False),
    "snips_notation.csv": (r"csv:2: .*Snips's notation.*write \[words\]\(label\)", False),
    "spaced_markup.csv": ("csv:2: a space parts a slot from its label", False),
    "top.tsv": ("TOP's nested parses", False),
    "unknown_header.tsv": ("Give yours.*text=en_query,intent=domain", False),
    "word_positions.json": ("row 1: .*'Olbia' is in the text 2 times", False),
    "two_tag_columns.conll": ("several columns hold tags.*slots=3", True),
    "no_header.csv": ("no header.*text=1,intent=2", True),
    "no_header_title.csv": ("no header.*text=1,intent=2", True),
}


def labelled(rows):
    for row in rows:
        spans = Utterance.from_row(row).character_spans
        yield row["text"], row["intent"], [(name, row["text"][a:b]) for a, b, name in spans]


@pytest.mark.parametrize("name", CASES)
def test_each_file_gives_its_rows_or_names_the_cause(name):
    case, columns = CASES[name], None
    if name in REFUSED:
        message, is_settled = REFUSED[name]
        assert case["may_refuse"]
        with pytest.raises(nlu.DataError, match=message) as refusal:
            nlu.load_dataset(FOLDER / name)
        if not is_settled:
            return
        columns = literal_eval(re.search(r"columns=(\{.*?\})", str(refusal.value))[1])
    rows = nlu.load_dataset(FOLDER / name, columns=columns)["train"]
    expected = [(r["text"], r["intent"], list(map(tuple, r["slots"]))) for r in case["train"]]
    assert sorted(labelled(rows)) == sorted(expected)
