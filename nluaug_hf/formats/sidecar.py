"""The file beside an export that keeps what its format has no place for, such as provenance.

Entries are matched to rows by content, not position, so the export can be edited freely.
"""

from collections import deque
from collections.abc import Sequence
from pathlib import Path

from ..core.errors import DataError
from ..core.files import digest
from ..core.rows import Row
from ..core.schema import PROVENANCE
from .base import Format, parse_json, read_text, to_json, write_text
from .features import ALL_FEATURES

VERSION = 1
_SUFFIX = "provenance.json"
_SHARED = ("corpus", "language")
_CONTENT = ("tokens", "slots", "intent", "slot_attributes")


def path_for(path: Path, format: Format) -> Path:
    return path.with_name(f"{path.name}.{_SUFFIX}") if format.suffixes else path / _SUFFIX


def _words(row: Row) -> str:
    return digest("".join(row["text"].split()))[:12]


def _content(row: Row) -> str:
    return digest([row.get(name) for name in _CONTENT])[:12]


def write(
    path: Path, wanted: Sequence[Row], read_back: Sequence[Row], order: Sequence[int]
) -> None:
    """Record how each row differs from what a reader gets. Writes nothing if none does."""
    entries = []
    for row, read, position in zip(wanted, read_back, order, strict=True):
        names = [name for name in (*ALL_FEATURES, "split") if name in row]
        fields = {name: row[name] for name in names if row[name] != read.get(name)}
        entries.append({"words": _words(read), "content": _content(read), "at": position, **fields})
    if all(len(entry) == 3 for entry in entries) and list(order) == sorted(order):
        return
    shared = {name: wanted[0][name] for name in _SHARED if len({row[name] for row in wanted}) == 1}
    lines = ",\n".join(
        to_json({name: value for name, value in entry.items() if name not in shared})
        for entry in entries
    )
    write_text(
        path, f'{{"version": {VERSION}, "shared": {to_json(shared)}, "rows": [\n{lines}\n]}}\n'
    )


def restore(path: Path, rows: list[Row]) -> list[Row]:
    """A relabelled row keeps its provenance. A row with new words is the user's own original."""
    try:
        stored = parse_json(read_text(path))
        if stored["version"] > VERSION:
            raise DataError("written by a newer nluaug-hf; upgrade to read it")
        unused = {entry["at"]: entry for entry in stored["rows"]}
        matched: dict[int, Row] = {}
        for name, key in (("content", _content), ("words", _words)):
            waiting: dict[str, deque[int]] = {}
            for position, entry in unused.items():
                waiting.setdefault(entry[name], deque()).append(position)
            for number, row in enumerate(rows):
                if number not in matched and waiting.get(key(row)):
                    entry = unused.pop(waiting[key(row)].popleft())
                    kept = (*ALL_FEATURES,) if name == "content" else (*PROVENANCE, *_SHARED)
                    row |= {field: entry[field] for field in (*kept, "split") if field in entry}
                    matched[number] = entry
        for row in rows:
            row |= {name: value for name, value in stored["shared"].items() if not row.get(name)}
    except (KeyError, TypeError, DataError) as error:
        raise DataError(f"{path}: the provenance file is damaged: {error}") from None
    last = len(stored["rows"])
    order = sorted(range(len(rows)), key=lambda number: matched.get(number, {}).get("at", last))
    return [rows[number] for number in order]
