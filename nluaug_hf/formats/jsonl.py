"""JSON Lines: one row of the schema on each line."""

from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

from ..core.errors import DataError
from ..core.rows import Row
from . import fields, massive
from .base import Entry, Format, Layout, Reading, parse_json, read_lines, to_json, write_text


def read(path: Path, reading: Reading) -> Iterator[Entry]:
    columns_of = cache(partial(fields.columns_of, reading=reading))

    def parse(line: str) -> Row:
        record = None if line.lstrip().startswith("[") else parse_json(line)
        if not isinstance(record, dict):
            raise DataError("expected one JSON object on each line, with no list around them")
        # MASSIVE's files have the same suffix.
        if "annot_utt" in record and "tokens" not in record:
            return massive.parse(record, reading)
        return fields.parse(record, columns_of(tuple(record)))

    for number, line in enumerate(read_lines(path), start=1):
        if line.strip():
            yield Entry(f"{path}:{number}", partial(parse, line))


def write(path: Path, rows: list[Row], layout: Layout) -> list[Row]:
    write_text(path, "".join(to_json(row) + "\n" for row in rows))
    return rows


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
