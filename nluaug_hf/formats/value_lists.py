"""Slot values that the user lists by label, in Python or in files."""

import csv
import io
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from numbers import Real
from pathlib import Path
from typing import Any

from yaml import MappingNode, ScalarNode, SequenceNode

from ..core.errors import DataError, UsageError
from ..core.files import digest
from ..core.utterance import check_unicode
from . import rasa
from .base import parse_json, read_lines, read_text
from .table import LINES_ABOVE_HEADER, SEPARATORS, cells_of, unguarded

MAX_VALUES = 1_000_000
MAX_VALUE_CHARACTERS = 500
_LABEL_HEADINGS = {"label", "labels", "slot", "entity"}
_VALUE_HEADINGS = {"value", "values", "text", "example"}

# Where it was found, the label, and the value.
Entries = Iterator[tuple[str, Any, Any]]


@dataclass(frozen=True, repr=False)
class ValueLists:
    """Read once. Its repr names no value, since it goes into records that may be published."""

    by_label: tuple[tuple[str, tuple[str, ...]], ...]
    path: str | None = None

    @classmethod
    def of(cls, source: object) -> "ValueLists":
        if isinstance(source, ValueLists):
            return source
        if isinstance(source, Mapping):
            return cls(_collected(_from_mapping(source, "values"), "values"))
        if isinstance(source, str | os.PathLike):
            path = Path(source).expanduser()
            return cls(_collected(_from_path(path), path), os.fspath(path))
        raise UsageError(
            f"values must be a file, a folder or a dict such as {{'city': ['Roma', 'Bari']}}, "
            f"not {type(source).__name__}."
        )

    def __repr__(self) -> str:
        count = sum(len(values) for _, values in self.by_label)
        return f"{count} listed ({digest(self.by_label)[:12]})"


def _collected(entries: Entries, source: object) -> tuple[tuple[str, tuple[str, ...]], ...]:
    lists: dict[str, dict[str, None]] = {}
    for count, (place, label, value) in enumerate(entries, start=1):
        if count > MAX_VALUES:
            raise DataError(f"{source}: more than {MAX_VALUES:,} values, which is the limit")
        if isinstance(value, bool) or not isinstance(value, str | Real | None):
            raise DataError(f"{place}: a value of {label!r} must be text, not {value!r}")
        # A spreadsheet's empty cell reaches Python as None or NaN.
        text = "" if value is None or value != value else " ".join(str(value).split())
        if not text:
            continue
        if not isinstance(label, str) or not label.strip():
            raise DataError(f"{place}: {text[:40]!r} has no label")
        if len(text) > MAX_VALUE_CHARACTERS:
            raise DataError(
                f"{place}: a value has {len(text):,} characters; "
                f"the limit is {MAX_VALUE_CHARACTERS}"
            )
        check_unicode(text)
        lists.setdefault(label.strip(), {})[text] = None
    if not lists:
        raise DataError(f"{source}: found no values")
    return tuple((label, tuple(values)) for label, values in sorted(lists.items()))


def _from_mapping(lists: object, place: object) -> Entries:
    if not isinstance(lists, Mapping):
        raise DataError(f"{place}: expected each label with its list of values")
    for label, values in lists.items():
        if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
            raise DataError(f"{place}: {label!r} needs a list of values, not {values!r:.60}")
        # A set's order changes from one run of Python to the next.
        for value in sorted(values, key=str) if isinstance(values, set | frozenset) else values:
            yield str(place), label, value


def _from_path(path: Path) -> Entries:
    if not path.exists():
        raise DataError(f"{path}: no such file or folder of values")
    if path.is_dir():
        for file in sorted(path.iterdir()):
            if file.suffix.lower() in _READERS and not file.name.startswith("."):
                yield from _READERS[file.suffix.lower()](file)
    elif path.suffix.lower() in _READERS:
        yield from _READERS[path.suffix.lower()](path)
    else:
        raise DataError(f"{path}: a file of values ends in one of {', '.join(_READERS)}")


def _from_text(path: Path) -> Entries:
    for number, line in enumerate(read_lines(path), start=1):
        yield f"{path}:{number}", path.stem, line


def _from_json(path: Path) -> Entries:
    text = read_text(path)
    try:
        lists = parse_json(text)
    except DataError as error:
        raise DataError(f"{path}: {error}") from None
    return _from_mapping(lists, path)


def _from_yaml(path: Path) -> Entries:
    """As nodes, so that `no`, `007` and `5:30` stay as they were typed."""
    document = rasa.compose(path)
    if rasa.has_nlu(document):
        for label, values in rasa.listed(document, "lookup"):
            yield from ((str(path), label, value) for value in values)
        return
    if not isinstance(document, MappingNode):
        raise DataError(f"{path}:1: expected each label with its list, as in `city: [Roma, Bari]`")
    for key, listing in document.value:
        place = f"{path}:{key.start_mark.line + 1}"
        if isinstance(listing, ScalarNode) and (listing.style == "|" or not listing.value):
            values = [line.strip().removeprefix("- ") for line in listing.value.split("\n")]
        elif isinstance(listing, SequenceNode) and all(
            isinstance(item, ScalarNode) for item in listing.value
        ):
            values = [item.value for item in listing.value]
        else:
            raise DataError(f"{place}: expected a list of values, as in `city: [Roma, Bari]`")
        yield from ((place, key.value, value) for value in values)


def _from_table(path: Path) -> Entries:
    """A `label` and a `value` column, or one column for each label."""
    lines = io.StringIO(read_text(path)).readlines()
    above, separator = _find_header(path, lines)
    rows = [row for row in cells_of(path, lines, above, separator) if any(row[1])]
    if not rows:
        return
    (first, header), *body = rows
    headings = [heading.lower() for heading in header]
    label_at, value_at = (
        next((at for at, heading in enumerate(headings) if heading in names), None)
        for names in (_LABEL_HEADINGS, _VALUE_HEADINGS)
    )
    for number, cells in body:
        place = f"{path}:{number}"
        if cells == header:
            continue
        if any(cells[len(header) :]):
            raise DataError(
                f"{place}: more cells than the header's {len(header)}; put quotes around text "
                f"with {separator!r}"
            )
        cells = [*map(unguarded, cells), *[""] * len(header)]
        if label_at is not None and value_at is not None:
            yield place, cells[label_at], cells[value_at]
        elif len(header) > 1 and cells[0] and cells[0] == header[0]:
            raise DataError(f"{path}:{first}: no header row. Name the columns 'label' and 'value'")
        else:
            yield from ((place, *pair) for pair in zip(header, cells, strict=False))


def _find_header(path: Path, lines: list[str]) -> tuple[int, str]:
    """The first line with several names, unless a one-column list began above it."""
    usual = "\t" if path.suffix.lower() == ".tsv" else ","
    lone: list[int] = []
    for number, line in enumerate(lines[:LINES_ABOVE_HEADER]):
        splits = {
            separator: next(csv.reader([line[:10_000]], delimiter=separator), [])
            for separator in usual + SEPARATORS
        }
        separator = max(splits, key=lambda separator: len(splits[separator]))
        names = {cell.strip().lower() for cell in splits[separator]} - {""}
        if len(names) > 1:
            follows_a_list = lone and lone[-1] == number - 1 and separator not in lines[number - 1]
            if not follows_a_list or (names & _LABEL_HEADINGS and names & _VALUE_HEADINGS):
                return number, separator
            break
        if names:
            lone.append(number)
    return (lone[0] if lone else 0), usual


_READERS = {
    ".txt": _from_text,
    ".csv": _from_table,
    ".tsv": _from_table,
    ".yml": _from_yaml,
    ".yaml": _from_yaml,
    ".json": _from_json,
}
