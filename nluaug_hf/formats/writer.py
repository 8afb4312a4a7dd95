"""Write rows, read them back, and account for every difference."""

from collections.abc import Iterator
from itertools import accumulate, zip_longest
from pathlib import Path

from ..core.errors import DataError
from ..core.rows import Row
from ..core.tags import spans_of
from . import notes
from .base import NOTE, Format, Intake, Layout, cannot_hold


def write_checked(path: Path, format: Format, rows: list[Row], layout: Layout) -> None:
    """Refuse rows whose words or labels the format would change. Keep the rest in notes."""
    assert format.write is not None
    for row in rows:
        if row.get("slot_attributes") and not format.holds_attributes:
            raise cannot_hold(format.name, row, "slot_attributes (roles, groups, synonym values)")
    path.parent.mkdir(parents=True, exist_ok=True)
    written = format.write(path, rows, layout) or rows
    if format.is_whole:
        return
    is_moved = any(row is not other for row, other in zip(rows, written, strict=True))
    positions = {id(row): number for number, row in enumerate(rows)} if is_moved else {}
    found = [
        notes.note_for(row, read, positions.get(id(row)), format.lists_notes)
        for row, read in _read_back(path, format, written)
    ]
    if any(found):
        for row, note in zip(written, found, strict=True):
            row[NOTE] = note
        format.write(path, rows, layout)


def _read_back(path: Path, format: Format, written: list[Row]) -> Iterator[tuple[Row, Row]]:
    for row, entry in zip_longest(written, format.read(path, Intake())):
        if row is None or entry is None:
            raise cannot_hold(format.name, row or written[-1], "this row's text")
        try:
            read = entry.parse()
        except DataError as error:
            raise cannot_hold(format.name, row, f"this row: read again, {error}") from None
        if changed := _changed(row, read):
            raise cannot_hold(format.name, row, f"this row's {changed}: it would read back changed")
        yield row, read


def _changed(row: Row, read: Row) -> str | None:
    """Apart from spacing and from where the words were cut, which a note puts right."""
    if (read["tokens"], read["slots"]) != (row["tokens"], row["slots"]):
        if "".join(read["text"].split()) != "".join(row["text"].split()):
            return "text"
        if _slots(read) != _slots(row):
            return "slots"
    return "intent" if (read.get("intent") or "") != (row.get("intent") or "").strip() else None


def _slots(row: Row) -> list[tuple[int, int, str]]:
    """Each slot's edges, counted in characters other than spaces."""
    edges = list(accumulate((len("".join(token.split())) for token in row["tokens"]), initial=0))
    return [(edges[start], edges[end], name) for start, end, name in spans_of(tuple(row["slots"]))]
