"""Rasa's JSON training data."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..assistants.exports import add_values, json_export
from ..base import Intake, Placed, has_keys, numbered
from .blocks import AS_VALUES

# The first versions of Rasa had a list for each kind of example.
_EXAMPLES = ("common_examples", "intent_examples", "entity_examples")


def _records(document: Any, path: Path, intake: Intake) -> Iterator[Placed]:
    data = document["rasa_nlu_data"]
    for table in data.get("lookup_tables") or ():
        if isinstance(elements := table["elements"], list):
            add_values(intake, [table["name"]], [(text, [text]) for text in elements])
        else:
            intake.warnings.append(f"{path}: the lookup file {elements} is not read. {AS_VALUES}")
    for each in data.get("regex_features") or ():
        intake.layout.setdefault("regex", []).append((each["name"], [each["pattern"]]))
    for each in data.get("entity_synonyms") or ():
        intake.layout.setdefault("synonym", []).append((each["value"], list(each["synonyms"])))
    return numbered(path, ({"entities": []} | e for key in _EXAMPLES for e in data.get(key) or ()))


FORMAT = json_export("rasa_json", lambda document: has_keys(document, "rasa_nlu_data"), _records)
