"""One record with named fields, as tables, JSON and Parquet have them, to one row."""

from dataclasses import dataclass
from typing import Any

from ...core.errors import DataError
from ...core.rows import Row
from ...core.tags import OUTSIDE, spans_of
from ...core.utterance import check_tree, clean_attributes
from .. import markup, spans
from ..base import NOTE, Record
from ..tagging import spanned, tagged, tagged_by_character
from . import cells

_NAMES = ("id", "corpus", "language", "source_id", "augmentation", "split")
_NESTED = ("heads", "deprels", "slot_attributes")


@dataclass
class Plan:
    """Where records keep each field, and how they spell their slots.

    Args:
        columns: The column of each field of the schema.
        notation: `tags` or `spans` in the `slots` column, `markup` in the text, or `none`.
        ends_are_inclusive: Whether a span's end is its last character.
        is_composed: Whether a span's offsets count a letter and its accent as one.
        needs_intent: Whether an empty cell in the intent's column is an error.
    """

    columns: dict[str, str]
    notation: str
    ends_are_inclusive: bool = False
    is_composed: bool = False
    needs_intent: bool = False

    def __post_init__(self) -> None:
        # Looked up once, since `parse` runs for every row. No record has the column None.
        named: Any = map(self.columns.get, ("text", "tokens", "slots", "intent"))
        self._text, self._tokens, self._slots, self._intent = named
        self._names = [(name, self.columns[name]) for name in _NAMES if name in self.columns]
        self._has_nested = any(name in self.columns for name in _NESTED)

    def parse(self, record: Record) -> Row:
        row = self.words_and_slots(record)
        for name, column in self._names:
            cell = record.get(column)
            row[name] = cell.strip() or None if type(cell) is str else cells.string(name, cell)
        row["intent"] = cells.intent(record.get(self._intent))
        if self.needs_intent and self._intent and not row["intent"]:
            raise DataError("the intent is empty")
        if self._has_nested:
            _add_nested(row, *(_list(record.get(self.columns.get(name, ""))) for name in _NESTED))
        if NOTE in record:
            row[NOTE] = record[NOTE]
        return row

    def words_and_slots(self, record: Record) -> Row:
        """Tags go with the tokens, or else with the words between the text's spaces."""
        given = record.get(self._text)
        text = given.strip() or None if type(given) is str else cells.string("text", given)
        words = record.get(self._tokens) if self._tokens else text
        if self.notation == "tags":
            tags = cells.strings("slots", record.get(self._slots))
            tokens = cells.strings("tokens", words, len(tags))
            if len(tokens) != len(tags) and not self._tokens:
                return tagged_by_character(text or "", tags)
            return tagged(tokens, tags, text)
        if self.notation == "markup":
            is_saved = "augmentation" in self.columns
            return markup.parse(text or "", markup.SAVED if is_saved else markup.EITHER)
        if self.notation == "spans":
            # The offsets count the spaces before the first word too.
            whole = given if isinstance(given, str) else text or ""
            listed = record.get(self._slots)
            listed = None if isinstance(listed, str | float) and cells.is_empty(listed) else listed
            return spans.parse(
                whole, cells.unpacked(listed), self.ends_are_inclusive, self.is_composed
            )
        if text is not None:
            return spanned(text, [])
        tokens = cells.strings("tokens", words)
        return tagged(tokens, [OUTSIDE] * len(tokens))


def _add_nested(row: Row, heads: Any, deprels: Any, attributes: Any) -> None:
    if heads is not None or deprels is not None:
        check_tree(heads, deprels, len(row["tokens"]))
        row |= {"heads": heads, "deprels": deprels}
    if attributes:
        slots = spans_of(tuple(row["slots"]))
        if len(attributes) != len(slots) or not all(map(_is_attributes, attributes)):
            raise DataError("slot_attributes needs one object of strings for each slot")
        row["slot_attributes"] = clean_attributes(attributes)


def _list(cell: Any) -> list[Any] | None:
    if isinstance(cell, str):
        cell = cells.unpacked(cell) if cell.strip() else None
    if not isinstance(cell, list | None):
        raise DataError(f"expected a list, not {str(cell)[:60]}")
    return cell


def _is_attributes(entry: Any) -> bool:
    return entry is None or (
        isinstance(entry, dict) and all(isinstance(value, str | None) for value in entry.values())
    )
