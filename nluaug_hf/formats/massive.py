"""MASSIVE's JSON Lines, with slots as `[time : cinque]`."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from ..core.errors import DataError
from ..core.rows import Row
from ..core.schema import UNKNOWN_LANGUAGE
from . import markup
from .base import Entry, Format, Layout, Reading, parse_json, read_lines, to_json, write_text

_OWN = ("id", "locale", "partition", "scenario", "intent", "utt", "annot_utt")
_ADDED = ("corpus", "source_id", "augmentation")


def read(path: Path, reading: Reading) -> Iterator[Entry]:
    def parse_line(line: str) -> Row:
        return parse(parse_json(line), reading)

    for number, line in enumerate(read_lines(path), start=1):
        if line.strip():
            yield Entry(f"{path}:{number}", partial(parse_line, line))


def parse(record: Any, reading: Reading) -> Row:
    if not isinstance(record, dict) or not isinstance(record.get("annot_utt"), str):
        raise DataError("expected an object with the text in 'annot_utt'")
    if not isinstance(record.get("intent", None), str | None):
        raise DataError("'intent' must be a name")
    row = markup.parse(record["annot_utt"], markup.MASSIVE)
    # A mistyped slot would otherwise pass as words.
    if "[" in row["text"] and "[" not in str(record.get("utt", "[")):
        raise DataError(f"'annot_utt' has a malformed slot: {record['annot_utt'][:80]!r}")
    reading.ignored.update(record.keys() - {*_OWN, *_ADDED})
    names = {"split": "partition", "language": "locale"}
    for field in ("id", "intent", "split", "language", *_ADDED):
        value = record.get(names.get(field, field))
        row[field] = None if value is None else str(value).strip() or None
    if row["language"]:
        language = row["language"].partition("-")[0]
        reading.layout.setdefault("locales", {})[language] = row["language"]
    return row


def write(path: Path, rows: list[Row], layout: Layout) -> list[Row]:
    lines = []
    for row in rows:
        language = row["language"] or UNKNOWN_LANGUAGE
        record = {
            "id": row["id"],
            "locale": layout.get("locales", {}).get(language, language),
            "partition": row.get("split"),
            "scenario": row["intent"] and row["intent"].partition("_")[0],
            "intent": row["intent"],
            "utt": row["text"],
            "annot_utt": markup.render(row, markup.as_colon),
            **{name: row[name] for name in _ADDED},
        }
        lines.append(to_json({k: v for k, v in record.items() if v is not None}) + "\n")
    write_text(path, "".join(lines))
    return rows


FORMAT = Format("massive", (".jsonl",), read, write, holds_splits=True)
