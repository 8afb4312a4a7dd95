"""The JSON datasets of Snips NLU."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .. import spans
from ..base import Intake, Placed, has_keys, numbered, record_or_error
from .exports import add_values, json_export


def _is_snips(document: Any) -> bool:
    return (
        has_keys(document, "intents", "entities", "language") and type(document["intents"]) is dict
    )


def _records(dataset: Any, path: Path, intake: Intake) -> Iterator[Placed]:
    slots_of: dict[str, dict[str, None]] = {}
    for intent, content in dataset["intents"].items():
        shared = {"intent": intent, "language": dataset["language"]}
        for place, utterance in numbered(f"{path}: {intent}", content["utterances"]):
            record = record_or_error("a Snips utterance", spans.from_snips, utterance)
            yield place, record | shared if isinstance(record, dict) else record
            for piece in utterance["data"]:
                if entity := piece.get("entity"):
                    slots_of.setdefault(entity, {})[piece.get("slot_name") or entity] = None
    for name, entity in dataset["entities"].items():
        key = "synonyms" if entity.get("use_synonyms", True) else None
        values = [(i["value"], [i["value"], *(i.get(key) or ())]) for i in entity.get("data") or ()]
        add_values(intake, slots_of.get(name, ()), values)


FORMAT = json_export("snips", _is_snips, _records)
