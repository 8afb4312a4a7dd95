"""JSON files: a list of records, or lists of them by split or by intent."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from ...core.errors import DataError
from ...core.rows import Row
from ...core.text_files import beginning, json_or_none, read_json
from ..base import Entry, Intake, Placed, has_keys, numbered
from ..splits import split_in
from . import jsonl, label_studio, records
from .examples import as_record
from .headings import Chosen, candidates, find_columns, key_of

# The usual keys of the records, in a file that has other things beside them.
_WRAPPERS = (
    *("data", "utterances", "examples", "sentences", "annotations", "intents", "rows"),
    *("interaction_model", "language_model", "resource"),
)
_USUAL_KEY = re.compile(r'"(text|tokens|utterances?|examples|patterns)"', re.IGNORECASE)
# Alexa and Lex, and NLP.js and Watson, put a slot's name where its words would be.
_TEMPLATES = {
    r'"interactionModel"|"sampleUtterances"': re.compile(r"\{\w+\}"),
    r'"utterances"\s*:\s*\[\s*"|"dialog_nodes"|"workspace_id"': re.compile(r"(?<!\w)@\w+|%\w+%"),
}


def recognizes(path: Path) -> bool:
    """Whether a file in a folder holds utterances, and not settings or a list of labels."""
    document = json_or_none(path)
    if document is None:
        # Lines of JSON, or a damaged file, which must not be passed over in silence.
        return bool(_USUAL_KEY.search(beginning(path)))
    return (label_studio.is_task(document) and "annotations" in document) or _has_rows(document)


def _has_rows(value: Any) -> bool:
    if isinstance(value, dict):
        keys = [key for key in value if key_of(key) in _WRAPPERS or split_in(key)]
        parts = (p for k, p in value.items() if k in keys or type(p) is list or _is_group(p))
        return any(map(_has_rows, parts))
    return isinstance(value, list) and sum(map(_is_row, value[:20])) * 2 > len(value[:20])


def _is_row(item: Any) -> bool:
    if isinstance(item, dict) and len(item) == 1 and _has_rows(item):
        return True
    if isinstance(item, dict):
        return bool(find_columns(item, {}).keys() & {"text", "tokens", "intent"})
    if isinstance(item, list):
        return len(item) == 2 and isinstance(item[0], str) and not isinstance(item[1], float)
    return isinstance(item, str) and len(item.split()) > 2


def _is_group(item: Any) -> bool:
    """Whether it is an object with a list of examples."""
    names = candidates("text", item, {}) if isinstance(item, dict) else []
    return any(isinstance(item[name], list) for name in names)


def read(path: Path, intake: Intake) -> Iterator[Entry]:
    # `datasets` and pandas write JSON Lines under this suffix.
    if json_or_none(path) is None and re.match(r"\s*\{.*\}\s*\n\s*\{", beginning(path)):
        return jsonl.read(path, intake)
    document = read_json(path)
    entries = records.entries(path, _records(str(path), document, intake.columns), intake)
    for sign, pattern in () if intake.labels_unread else _TEMPLATES.items():
        if re.search(sign, beginning(path)):
            return (Entry(place, partial(_unfilled, parse, pattern)) for place, parse in entries)
    return entries


def _unfilled(parse: Callable[[], Row], template: re.Pattern[str]) -> Row:
    if found := template.search((row := parse())["text"]):
        raise DataError(
            f"{found[0]} is a template, with no words in its slot. Write it out, as in "
            "[Roma](city), and give the slot's other values as values= (--values)"
        )
    return row


def _records(place: str, value: Any, chosen: Chosen) -> Iterator[Placed]:
    if isinstance(value, list):
        return numbered(place, map(as_record, map(_unwrapped, value)))
    if not isinstance(value, dict):
        raise DataError(f"{place}:1: expected a list of objects, each with a text and its labels")
    columns = {field: value[name] for field, name in find_columns(value, chosen).items()}
    words = columns.get("text", columns.get("tokens"))
    parts = {key: part for key, part in value.items() if isinstance(part, list | dict)}
    # A list of plain texts under `train` or `examples` may be an intent's. These are not.
    nested = {k: p for k, p in parts.items() if type(p) is dict or set(map(type, p)) - {str}}
    is_named = isinstance(columns.get("intent"), str) or ("name" in value and not nested)
    if label_studio.is_task(value) or isinstance(words, str) or (is_named and _is_group(value)):
        return iter([(f"{place}:1", value)])
    wrapper = next((key for name in _WRAPPERS for key in parts if key_of(key) == name), "")
    splits = {key: split for key in parts if (split := split_in(key, parts))}
    holds_rows = any(_has_rows(nested.get(key)) and not _is_group(parts[key]) for key in splits)
    if (holds_rows and (wrapper or "train" in splits.values())) or len(splits) == len(parts) > 0:
        return _by_split(place, parts, {wrapper: "train"} | splits, chosen)
    # Intents may be called `question` and `accept` too.
    are_columns = len(columns) == len(value) or {"text", "intent", "label"} & {*map(key_of, value)}
    if are_columns and len(columns) > 1 and words and type(nested.get(wrapper)) is not list:
        return numbered(place, _by_column(place, parts))
    if wrapper in nested or (wrapper and len(parts) == 1):
        return _records(place, parts[wrapper], chosen)
    for part in nested.values() if len(nested) == 1 else ():
        if type(part) is list and type(part[0]) is dict and candidates("intent", part[0], chosen):
            return _records(place, part, chosen)
    if not parts or len(parts) < len(value):
        raise DataError(
            f"{place}:1: expected a list of objects, or lists by split or by intent, but found the "
            f"keys {list(value)[:10]}"
        )
    return ((f"{place}: {key}", _keyed(key, part)) for key, part in parts.items())


def _keyed(key: str, part: Any) -> dict[str, Any]:
    """A key is the intent of the examples under it, or else the number of a row."""
    record = part if isinstance(part, dict) else {"examples": part}
    is_intent = _is_group(record) and not candidates("intent", record, {})
    return {"intent": key} | record if is_intent else record


def _by_split(place: str, parts: Any, splits: dict[str, str], chosen: Chosen) -> Iterator[Placed]:
    for key, part in parts.items():
        if key in splits and part:
            for at, record in _records(f"{place}: {key}", part, chosen):
                yield at, {"split": splits[key]} | record if type(record) is dict else record
        elif _has_rows(part):
            raise DataError(f"{place}: unknown split {key!r}; use train, validation or test")


def _by_column(place: str, parts: dict[str, Any]) -> list[dict[str, Any]]:
    """What `Dataset.to_dict` and pandas write: each column as a list, or as a dict by row."""
    columns = {name: list(c.values() if isinstance(c, dict) else c) for name, c in parts.items()}
    lengths = {name: len(cells) for name, cells in columns.items()}
    if len(set(lengths.values())) > 1:
        raise DataError(f"{place}: the columns differ in length: {lengths}")
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _unwrapped(item: Any) -> Any:
    """`{"greet": [...]}` as an intent, and `{"input": {"text": "hi"}}` as `{"input": "hi"}`."""
    if type(item) is dict and [*map(type, item.values())] == [list] and not find_columns(item, {}):
        return _keyed(*next(iter(item.items())))
    if type(item) is not dict or dict not in map(type, item.values()) or label_studio.is_task(item):
        return item
    return {k: c["text"] if has_keys(c, "text") and len(c) == 1 else c for k, c in item.items()}


FORMAT = replace(jsonl.FORMAT, name="json", suffixes=(".json",), read=read, recognizes=recognizes)
