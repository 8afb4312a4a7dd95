"""The JSON datasets of Snips NLU."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .. import spans
from ..base import Entry, Format, Reading, json_or_none, read_json
from ..tables import jsonl, records
from .exports import COLUMNS, add_values, expecting, has_keys, record_or_error


def recognizes(path: Path) -> bool:
    document = json_or_none(path)
    return has_keys(document, "intents", "entities") and isinstance(document["intents"], dict)


def has_pieces(utterance: Any) -> bool:
    return has_keys(utterance, "data") and isinstance(utterance["data"], list)


def record_of(utterance: Any) -> Any:
    return record_or_error("a Snips utterance", _joined, utterance)


def _joined(utterance: dict[str, Any]) -> dict[str, Any]:
    # The files of the Snips benchmark have the slot's name under `entity`.
    return spans.from_pieces(
        (piece["text"], piece.get("slot_name") or piece.get("entity"))
        for piece in utterance["data"]
    )


def read(path: Path, reading: Reading) -> Iterator[Entry]:
    found: list[records.Placed] = []
    slots_of: dict[str, dict[str, None]] = {}
    with expecting("a Snips dataset", path):
        dataset = read_json(path)
        for intent, content in dataset["intents"].items():
            shared = {"intent": intent, "language": dataset.get("language")}
            for place, utterance in jsonl.numbered(f"{path}: {intent}", content["utterances"]):
                record = record_of(utterance)
                found.append((place, record | shared if isinstance(record, dict) else record))
                for piece in utterance["data"]:
                    if entity := piece.get("entity"):
                        slots_of.setdefault(entity, {})[piece.get("slot_name") or entity] = None
        for name, entity in dataset["entities"].items():
            values = []
            for item in entity.get("data") or ():
                synonyms = item.get("synonyms") if entity.get("use_synonyms", True) else None
                values.append((item["value"], [item["value"], *(synonyms or ())]))
            add_values(reading, slots_of.get(name, ()), values)
    return records.entries(path, found, reading, COLUMNS)


FORMAT = Format("snips", (".json",), read, recognizes=recognizes)
