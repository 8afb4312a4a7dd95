"""JSON Lines: one record on each line."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from pathlib import Path
from typing import Any

from ...core.errors import DataError
from ...core.text_files import beginning, json_or_none, lines_of, parse_json, to_json, write_lines
from ..base import Entry, Intake, Layout, Placed, numbered, table_format
from . import records
from .examples import as_record


def read(path: Path, intake: Intake) -> Iterator[Entry]:
    # A whole JSON list is often given this suffix too.
    is_list = re.match(r"\s*\[\s*[\[{]", beginning(path))
    items = json_or_none(path) if is_list else None
    placed = numbered(path, map(as_record, items)) if items else _records(path)
    return records.entries(path, placed, intake)


def _records(path: Path) -> Iterator[Placed]:
    name = str(path)
    for number, line in enumerate(lines_of(path), start=1):
        # Each of several files that were joined together may start with a byte-order mark.
        if (line := line.strip().lstrip("\ufeff")) and not line.startswith("```"):
            try:
                item = parse_json(line)
            except DataError as error:
                item = error
            yield f"{name}:{number}", item if type(item) is dict else as_record(item)


def write(path: Path, items: Iterable[Any], layout: Layout | None = None) -> None:
    """An item on each line. A `.json` file gets a list around them."""
    lines: Iterable[str] = map(to_json, items)
    if path.suffix.lower() == ".json":
        listed = (f"{line}," if after else line for line, after in pairwise(chain(lines, [""])))
        lines = chain("[", listed, "]")
    write_lines(path, lines)


FORMAT = table_format("jsonl", (".jsonl", ".ndjson"), read, write, is_whole=True)
