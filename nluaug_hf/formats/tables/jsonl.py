"""JSON Lines: one record on each line."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from pathlib import Path
from typing import Any

from pydantic_core import from_json

from ...core.errors import DataError
from ...core.rows import Row
from ..assistants import label_studio
from ..assistants.exports import record_or_error
from ..base import (
    Entry,
    Format,
    Layout,
    Reading,
    beginning,
    json_or_none,
    lines_of,
    parse_json,
    to_json,
    write_lines,
)
from . import records


def read(path: Path, reading: Reading) -> Iterator[Entry]:
    # A whole JSON list is often given this suffix too.
    is_list = re.match(r"\s*\[\s*[\[{]", beginning(path))
    if is_list and isinstance(items := json_or_none(path), list):
        return entries(path, numbered(path, items), reading)
    return entries(path, _items(path), reading)


def _items(path: Path) -> Iterator[records.Placed]:
    name = str(path)
    for number, line in enumerate(lines_of(path), start=1):
        try:
            # This is twice as quick as `parse_json`, which is left to explain a bad line.
            item = from_json(line)
        except ValueError:
            # Each of several files that were joined together may start with a byte-order mark.
            line = line.strip().lstrip("\ufeff")
            if not line or line.startswith("```"):
                continue
            item = record_or_error("JSON", parse_json, line)
        yield f"{name}:{number}", item


def numbered(source: object, items: Iterable[Any]) -> Iterator[records.Placed]:
    name = str(source)
    return ((f"{name}: row {number}", item) for number, item in enumerate(items, start=1))


def entries(path: Path, items: Iterable[records.Placed], reading: Reading) -> Iterator[Entry]:
    """An entry for each JSON value that stands for an utterance."""
    unlabelled = 0

    def as_records() -> Iterator[records.Placed]:
        nonlocal unlabelled
        for place, item in items:
            if type(item) is dict and "data" not in item:
                yield place, item
            elif (record := as_record(item, reading.labels_unread)) is not None:
                yield place, record
            else:
                unlabelled += 1

    yield from records.entries(path, as_records(), reading)
    if unlabelled:
        reading.warnings.append(f"{path}: left out {unlabelled} tasks that nobody has labelled.")


def as_record(item: Any, labels_unread: bool = False) -> dict[str, Any] | DataError | None:
    """The named fields of an object or of a `[text, labels]` pair. None for an unlabelled task."""
    if label_studio.is_task(item):
        try:
            return label_studio.flattened(item, labels_unread)
        except DataError as error:
            return error
    if isinstance(item, dict | DataError | None):
        return item
    if isinstance(item, str):
        return {"text": item}
    if isinstance(item, list) and len(item) == 2 and isinstance(item[0], str | list):
        text, labels = item
        return (
            {"text": text, **labels}
            if isinstance(labels, dict)
            else {"text": text, "label": labels}
        )
    return DataError(f"expected an object or a [text, labels] pair, not {to_json(item)[:60]}")


def write(path: Path, rows: list[Row], layout: Layout) -> list[Row]:
    write_items(path, rows)
    return rows


def write_items(path: Path, items: Iterable[Any]) -> None:
    """An item on each line. A `.json` file gets a list around them."""
    lines = map(to_json, items)
    if path.suffix.lower() == ".json":
        listed = (f"{line}," if after else line for line, after in pairwise(chain(lines, [""])))
        write_lines(path, chain("[", listed, "]"))
    else:
        write_lines(path, lines)


FORMAT = Format(
    "jsonl",
    (".jsonl", ".ndjson"),
    read,
    write,
    holds_splits=True,
    holds_attributes=True,
    holds_other_columns=True,
    is_whole=True,
)
