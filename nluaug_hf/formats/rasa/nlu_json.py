"""Rasa's JSON training data."""

from collections.abc import Iterator
from pathlib import Path

from ..assistants.exports import COLUMNS, add_values, expecting, has_keys
from ..base import Entry, Format, Reading, json_or_none, read_json
from ..tables import jsonl, records

# The first versions of Rasa had a list for each kind of example.
_EXAMPLES = ("common_examples", "intent_examples", "entity_examples")


def recognizes(path: Path) -> bool:
    return has_keys(json_or_none(path), "rasa_nlu_data")


def read(path: Path, reading: Reading) -> Iterator[Entry]:
    with expecting("Rasa training data", path):
        data = read_json(path)["rasa_nlu_data"]
        found = [{"entities": []} | example for key in _EXAMPLES for example in data.get(key) or ()]
        for table in data.get("lookup_tables") or ():
            if isinstance(elements := table["elements"], list):
                add_values(reading, [table["name"]], [(text, [text]) for text in elements])
            else:
                reading.warnings.append(
                    f"{path}: the lookup table {table['name']!r} is in the file {elements}, which "
                    "is not read. Give it to Slot-Sub as values=."
                )
        for each in data.get("regex_features") or ():
            reading.layout.setdefault("regex", []).append((each["name"], [each["pattern"]]))
        synonyms = data.get("entity_synonyms") or ()
        add_values(reading, [], [(each["value"], each["synonyms"]) for each in synonyms])
    return records.entries(path, jsonl.numbered(path, found), reading, COLUMNS)


FORMAT = Format("rasa_json", (".json",), read, recognizes=recognizes)
