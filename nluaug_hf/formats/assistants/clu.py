"""Projects of Azure's conversational language understanding (CLU)."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from ...core.errors import DataError
from ...core.rows import Row
from ...core.text_files import write_text
from ...core.utterance import Utterance
from .. import spans
from ..base import NOTE, Intake, Layout, Placed, cannot_hold, has_keys, numbered, record_or_error
from ..splits import split_in
from . import exports

_UTF16 = "Utf16CodeUnit"
_DATASETS = {"train": "Train", "test": "Test"}
# The languages that CLU knows only with a region or a script.
_LOCALES = {"en": "en-us", "pt": "pt-br", "zh": "zh-hans"}
_BANNED = re.compile(r"[:$&%*()+~#/?]")
_MAX_NAME, _MAX_UTTERANCE = 50, 500


def _records(project: Any, path: Path, intake: Intake) -> Iterator[Placed]:
    assets, language = project["assets"], (project.get("metadata") or {}).get("language")
    units = project.get("stringIndexType") or _UTF16
    if units.lower() not in (_UTF16.lower(), "unicodecodepoint"):
        raise DataError(f"offsets in {units} cannot be read; export with {_UTF16}")
    convert = partial(_record, language=language, units=units)
    found = [record_or_error("an utterance", convert, each) for each in assets["utterances"]]
    labels = {span["label"] for r in found if isinstance(r, dict) for span in r["entities"]}
    for entity in assets.get("entities") or ():
        by_locale: dict[str | None, list[exports.Synonyms]] = {}
        for item in (entity.get("list") or {}).get("sublists") or ():
            for synonyms in item.get("synonyms") or ():
                values = by_locale.setdefault(synonyms.get("language") or language, [])
                values.append((item["listKey"], synonyms["values"]))
        for locale, values in by_locale.items():
            exports.add_values(intake, labels & {entity["category"]}, values, locale)
    exports.note_locales(intake.layout, found)
    intake.layout["clu"] = project | {"assets": assets | {"utterances": []}}
    return numbered(path, found)


def _record(utterance: dict[str, Any], language: str | None, units: str) -> dict[str, Any]:
    text = str(utterance["text"] or "")
    counted = spans.utf16_offsets(text) if units.lower() == _UTF16.lower() else []
    position: dict[int | None, int] = {unit: at for at, unit in enumerate(counted)}
    entities = []
    for mention in spans.mentions(utterance.get("entities")):
        start, end = (position.get(edge, edge) for edge in mention[:2])
        # With its words given, the span is not taken for one in other units.
        entities.append(
            {"start": start, "end": end, "label": mention.label, "text": text[start:end]}
        )
    record = {"language": language, **utterance, "entities": entities}
    record["split"] = record.pop("dataset", None)
    return record


def write(path: Path, rows: list[Row], layout: Layout) -> None:
    locales = exports.locales_of("clu", rows, layout, _LOCALES)
    split = split_in(path.stem) or "train"
    utterances = [_utterance(*pair, split) for pair in zip(rows, locales, strict=True)]
    project = layout.get("clu", {})
    metadata = {
        "projectKind": "Conversation",
        "projectName": re.sub(r"[^\w.-]", "_", path.stem)[:_MAX_NAME],
        "language": Counter(locales).most_common(1)[0][0],
        **(project.get("metadata") or {}),
    }
    metadata["multilingual"] = bool(metadata.get("multilingual")) or len(set(locales)) > 1
    assets = {"projectKind": "Conversation", **project.get("assets", {})}
    used = {
        "intents": [utterance["intent"] for utterance in utterances],
        "entities": [span["category"] for each in utterances for span in each["entities"]],
    }
    for kind, names in used.items():
        declared = {each["category"]: each for each in assets.get(kind) or ()}
        assets[kind] = [
            declared.get(name, {"category": name}) for name in {**declared, **dict.fromkeys(names)}
        ]
    written = {
        "projectFileVersion": project.get("projectFileVersion", "2023-04-01"),
        "stringIndexType": _UTF16,
        "metadata": metadata,
        "assets": assets | {"utterances": utterances},
    }
    write_text(path, json.dumps(written, ensure_ascii=False, indent=2) + "\n")


def _utterance(row: Row, locale: str, split: str) -> dict[str, Any]:
    units, marked = spans.utf16_offsets(row["text"]), Utterance.from_row(row).character_spans
    exports.check_limit("clu", row, "characters in an utterance", units[-1], _MAX_UTTERANCE)
    for name in (row["intent"], *(span.label for span in marked)):
        exports.check_limit("clu", row, f"characters in a name ({name!r})", len(name), _MAX_NAME)
        if _BANNED.search(name):
            banned = " ".join(_BANNED.pattern[1:-1])
            raise cannot_hold("clu", row, f"the name {name!r}: its import allows none of {banned}")
    entities = [
        {"category": label, "offset": units[start], "length": units[end] - units[start]}
        for start, end, label in marked
    ]
    # CLU has no validation set. Beside training rows, such rows are marked to stay out of training.
    dataset = _DATASETS.get(row["split"], "Test") if "split" in row else _DATASETS.get(split)
    return {
        "text": row["text"],
        "language": locale,
        "intent": row["intent"],
        "entities": entities,
        **({"dataset": dataset} if dataset else {}),
        **({NOTE: row[NOTE]} if row.get(NOTE) else {}),
    }


_READ = exports.json_export("clu", lambda p: has_keys(p, "projectFileVersion", "assets"), _records)
FORMAT = replace(_READ, write=write, holds_splits=True, holds_attributes=True)
