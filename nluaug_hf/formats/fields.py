"""Rows with named fields, as tables, JSONL and Parquet have them."""

import ast
import re
from collections.abc import Iterable, Mapping
from typing import Any

from ..core.errors import DataError, unknown
from ..core.rows import Row
from ..core.tags import spans_of
from ..core.utterance import check_tree, clean_attributes
from . import markup
from .base import NOTE, Reading, parse_json, split_words, tagged
from .features import ALL_FEATURES

# In order of preference.
_ALIASES = {
    "text": ("text", "utterance", "sentence", "example", "phrase", "query", "utt", "seq_in"),
    "tokens": ("tokens", "words"),
    "slots": ("slots", "tags", "ner_tags", "slot_labels", "slot_tags", "bio", "seq_out", "labels"),
    "intent": ("intent", "intent_name", "intent_label", "label"),
    "language": ("language", "lang", "locale"),
    "split": ("split", "partition"),
}
FIELDS = (*ALL_FEATURES, "split")
_NAMES = ("id", "corpus", "language", "intent", "source_id", "augmentation", "split")


def find_columns(names: Iterable[str], chosen: Mapping[str, Any]) -> dict[str, str]:
    """Map each field to its column, whatever the letter case. `chosen` are the user's own."""
    for field in chosen.keys() - set(FIELDS):
        raise unknown("key in columns=", field, FIELDS)
    # Of two names that differ only in case, the one that is spelt as asked wins.
    ranked = sorted(names, key=lambda name: (name in chosen.values(), name == _key(name)))
    by_key = {_key(name): name for name in ranked}
    taken = {_key(name) for name in chosen.values()}
    found: dict[str, str] = {}
    for field in FIELDS:
        if field in chosen:
            keys = [_key(chosen[field])]
        else:
            usual = _ALIASES.get(field, (field,))
            keys = [key for name in usual for key in (name, f"{name}s") if key not in taken]
        matches = [
            by_key[key] for key in keys if key in by_key and by_key[key] not in found.values()
        ]
        if matches:
            found[field] = matches[0]
    return found


def _key(name: str) -> str:
    return re.sub(r"[\s._-]+", "_", name.strip().lower())


def columns_of(names: Iterable[str], reading: Reading) -> dict[str, str]:
    names = list(names)
    columns = find_columns(names, reading.columns)
    missing = [name for field, name in reading.columns.items() if field not in columns]
    if missing:
        raise DataError(f"no column {missing[0]!r} among {names}")
    if "text" not in columns and not {"tokens", "slots"} <= columns.keys():
        raise DataError(
            f"expected a 'text' column, or 'tokens' and 'slots', but found {names}; name yours "
            "with columns={'text': ...} (--columns text=...)"
        )
    reading.ignored.update(name for name in names if name and name not in (*columns.values(), NOTE))
    return columns


def parse(record: Mapping[str, Any], columns: Mapping[str, str]) -> Row:
    """Tags go with `tokens`, or else with the text's words. With no tags the text is markup."""
    fields = {field: record.get(column) for field, column in columns.items()}
    text = _string("text", fields.get("text"))
    if "slots" in columns:
        tags = _strings("slots", fields["slots"])
        words = fields.get("tokens") if "tokens" in columns else text
        row = tagged(_strings("tokens", words, len(tags)), tags, text)
    else:
        row = markup.parse(text or "", markup.EITHER)
    row |= {name: _string(name, fields.get(name)) for name in _NAMES}

    row[NOTE] = record.get(NOTE)
    heads, deprels, attributes = (
        _nested(fields.get(name)) for name in ("heads", "deprels", "slot_attributes")
    )
    if heads is not None or deprels is not None:
        check_tree(heads, deprels, len(row["tokens"]))
        row |= {"heads": heads, "deprels": deprels}
    if attributes:
        spans = spans_of(tuple(row["slots"]))
        if len(attributes) != len(spans) or not all(map(_is_attributes, attributes)):
            raise DataError("slot_attributes needs one object of strings for each slot")
        row["slot_attributes"] = clean_attributes(attributes)
    return row


def _string(name: str, value: Any) -> str | None:
    if isinstance(value, list | dict):
        raise DataError(f"{name} must be a single value, not {str(value)[:60]}")
    return None if value is None else str(value).strip() or None


def _strings(name: str, value: Any, tags: int | None = None) -> list[str]:
    """A list, its JSON or Python spelling, or words between spaces."""
    if isinstance(value, str):
        value = value.strip()
        if not re.fullmatch(r"""\[\s*["'].*["']\s*\]""", value, re.DOTALL):
            return value.split() if tags is None else split_words(value, tags)
        if re.search(r"""["']\s+["'][^"']*["'](\s+["']|\s*\])""", value) and "', " not in value:
            # NumPy's spelling has no commas, and Python would join its items into one.
            value = re.sub(r"""(?<=["'])\s+(?=["'])""", ",", value)
        try:
            value = ast.literal_eval(value)
        except (ValueError, SyntaxError, RecursionError):
            raise DataError(f"{name} looks like a list but is not a valid one") from None
    if value is None:
        return []
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise DataError(f"{name} must be a list of strings, not {str(value)[:60]}")
    return value


def _nested(value: Any) -> list[Any] | None:
    if isinstance(value, str):
        value = parse_json(value) if value.strip() else None
    if not isinstance(value, list | None):
        raise DataError(f"expected a list, not {str(value)[:60]}")
    return value


def _is_attributes(entry: Any) -> bool:
    return entry is None or (
        isinstance(entry, dict) and all(isinstance(value, str | None) for value in entry.values())
    )
