"""Write rows, read them back, and account for every difference."""

from pathlib import Path

from ..core.errors import DataError
from ..core.rows import Row
from ..core.utterance import Utterance
from . import sidecar
from .base import Format, Layout, Reading, cannot_hold


def write_checked(path: Path, format: Format, rows: list[Row], layout: Layout) -> None:
    """What the words or labels would lose is refused. The rest goes in a file beside the output."""
    for row in rows:
        if row.get("slot_attributes") and not format.holds_attributes:
            raise cannot_hold(format.name, row, "slot_attributes (roles, groups, synonym values)")
    path.parent.mkdir(parents=True, exist_ok=True)
    written = format.write(path, rows, layout)
    entries = list(format.read(path, Reading()))
    read_back = []
    for row, entry in zip(written, entries, strict=False):
        try:
            read = entry.parse()
        except DataError as error:
            raise cannot_hold(format.name, row, f"this row: read again, {error}") from None
        for name, meaning in (("text", _words), ("slots", _slots), ("intent", _intent)):
            if meaning(read) != meaning(row):
                raise cannot_hold(
                    format.name, row, f"this row's {name}: it would read back changed"
                )
        read_back.append(read)
    if len(entries) != len(written):
        raise cannot_hold(format.name, written[-1], "this row's text")
    if not format.is_whole:
        position = {id(row): number for number, row in enumerate(rows)}
        order = [position[id(row)] for row in written]
        sidecar.write(sidecar.path_for(path, format), written, read_back, order)


def _words(row: Row) -> str:
    return "".join(row["text"].split())


def _intent(row: Row) -> str | None:
    return (row.get("intent") or "").strip() or None


def _slots(row: Row) -> list[tuple[int, str, str]]:
    """Apart from spacing and from where the words were cut."""
    utterance = Utterance.from_row(row)
    text = utterance.text
    return [
        (len("".join(text[:start].split())), "".join(text[start:end].split()), label)
        for start, end, label in utterance.character_spans
    ]
