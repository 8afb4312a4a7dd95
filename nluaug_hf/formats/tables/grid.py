"""Rows of cells under a header, as CSV, TSV and Excel have them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from ...core.errors import DataError
from ...core.rows import Row
from .. import markup
from ..base import NOTE, Entry, Layout, Reading, to_json
from ..features import ALL_FEATURES
from ..tagging import split_words
from . import records
from .headings import Chosen, candidates, find_columns

LINES_ABOVE_HEADER = 20
# So many rows from the top are enough to tell a header from a row of data.
TOP = 200
NO_HEADER = (
    "no header row. Name the columns 'text' and 'intent' (or 'tokens', 'slots' and 'intent'), or "
    "give yours by name or number, as in columns={'text': '1', 'intent': '2'} "
    "(--columns text=1,intent=2)"
)
COLON_MARKUP = re.compile(r"\[[\w./-]+ : ")


class Header(NamedTuple):
    """`position` counts rows from 0. It is -1 for a table that has no header."""

    position: int
    names: list[str]
    known: int = 0


def find_header(top: Sequence[Sequence[str]], chosen: Chosen) -> Header | None:
    """The row near the top with the most known names, unless it is more likely to be data."""
    rows = [[cell.strip() for cell in row] for row in top]
    numbers = {name for name in chosen.values() if name and name.isdecimal()}
    words = chosen.get("text") or chosen.get("tokens")
    # pandas calls its columns 0, 1, ..., and then the numbers are names.
    if words in numbers and rows and not numbers <= set(rows[0]):
        return _by_position(rows)
    best, most = None, (0, False)
    for position, row in enumerate(rows[:LINES_ABOVE_HEADER]):
        known = find_columns(filter(None, row), chosen)
        if known and (len(known), _filled(row) > 1) > most:
            best, most = Header(position, _named(row), len(known)), (len(known), _filled(row) > 1)
    return None if best is None or _is_data(best, rows, chosen) else best


def _by_position(rows: list[list[str]]) -> Header | None:
    named = find_header(rows, {})
    for width, _ in Counter(map(len, filter(any, rows))).most_common(1):
        numbers = [str(number) for number in range(1, width + 1)]
        return Header(named.position if named and named.known > 1 else -1, numbers, width)
    return None


def _filled(row: Sequence[str]) -> int:
    return sum(map(bool, row))


def _named(row: Sequence[str]) -> list[str]:
    """A column with no name is known by its number."""
    width = max(at for at, cell in enumerate(row, start=1) if cell)
    return [cell or str(number) for number, cell in enumerate(row[:width], start=1)]


def _is_data(header: Header, rows: list[list[str]], chosen: Chosen) -> bool:
    """An utterance or a label can be a usual name too, as in `I have a question,query`."""
    own = rows[header.position]
    if header.known > 1 or any(chosen.values()):
        return False
    above = [row for row in rows[: header.position] if _filled(row) >= _filled(own)]
    if _filled(own) == 1:
        return len(above) > 2
    below = [row for row in rows[header.position + 1 :] if row != own]
    recurs = any(
        cell and cell == name for row in below for cell, name in zip(row, own, strict=False)
    )
    return bool(above) or recurs or any(len(name.split()) > 3 for name in own)


def entries(
    source: str,
    header: Header,
    rows: Iterable[tuple[int, Sequence[Any]]],
    reading: Reading,
    advice: str = "",
) -> Iterator[Entry]:
    """An entry for each utterance.

    Args:
        source: The file or sheet.
        header: What `find_header` gave.
        rows: Each row's number and cells, without the header's. Those above it are titles.
        reading: As for any reader.
        advice: What to do about a row with too many cells.
    """
    place = f"{source}:{max(header.position, 0) + 1}"
    for name in find_columns(header.names, reading.columns).values():
        if [cell.lower() for cell in header.names].count(name.lower()) > 1:
            raise DataError(f"{place}: two columns are called {name!r}")
    placed = _records(source, header, rows, reading, advice)
    return records.entries(place, placed, reading, is_table=True)


def _records(
    source: str,
    header: Header,
    rows: Iterable[tuple[int, Sequence[Any]]],
    reading: Reading,
    advice: str,
) -> Iterator[records.Placed]:
    names, width = header.names, len(header.names)
    headings = {name.lower() for name in names} if header.position >= 0 else set()
    intent = next(iter(candidates("intent", names, reading.columns)), None)
    titles, labels = [], set()
    for number, cells in rows:
        place = f"{source}:{number}"
        if number <= header.position:
            titles.append((place, dict(zip(names, cells, strict=False))))
        elif not "".join(map(str, cells)).strip():
            yield place, None
        elif str(cells[0]).strip().lower() in headings and _lowered(cells) == headings:
            # Files that were joined together repeat their header, perhaps in another order.
            spelling = {name.lower(): name for name in names}
            names = [spelling.get(str(cell).strip().lower(), "") for cell in cells[:width]]
        elif len(cells) > width and "".join(map(str, cells[width:])).strip():
            yield place, DataError(f"more cells than the header's {width}{advice}")
        else:
            record = dict(zip(names, cells, strict=False))
            if len(cells) < width:
                record = dict.fromkeys(names, "") | record
            if titles and intent:
                labels.add(str(record[intent]).strip())
            yield place, record
    for place, record in titles:
        if (label := str(record.get(intent or "", "")).strip()) and label in labels:
            yield place, DataError("this row of data is above the header; move the header up")


def _lowered(cells: Sequence[Any]) -> set[str]:
    return {str(cell).strip().lower() for cell in cells} - {""}


def style_of(reading: Reading, text: str = "") -> Layout:
    """How the table that was just read, with this `text`, spells its slots and headings."""
    read = reading.layout.get("records", {"columns": {}, "notation": "markup"})
    in_text = "colon" if COLON_MARKUP.search(text) else "link"
    return {
        "notation": "tags" if read["notation"] == "tags" else in_text,
        "columns": read["columns"],
    }


def cells_to_write(rows: list[Row], style: Layout) -> Iterator[list[str]]:
    """The header, and then each row. Columns that would be empty are left out."""
    notation = style.get("notation", "link")
    first = ["text", "tokens", "slots", "intent"]
    names = [*first, *(name for name in rows[0] if name not in first)]
    if notation != "tags":
        # Markup keeps the attributes. Trees are over tokens, which it does not keep.
        in_markup = ("tokens", "slots", "slot_attributes", "heads", "deprels")
        names = [name for name in names if name not in in_markup]
    # An empty `intent` keeps a reader from taking one of the user's own columns for it.
    always = {"intent"} if set(names) - {*ALL_FEATURES, "split", NOTE} else set()
    names = [n for n in names if n in always or any(row.get(n) is not None for row in rows)]
    # The user's own headings come back where a reader finds them unaided.
    own = style.get("columns", {})
    header = [own.get(name, name) if "intent" not in always else name for name in names]
    found = find_columns(header, {})
    yield [
        mine if found.get(name) == mine else name for name, mine in zip(names, header, strict=True)
    ]
    for row in rows:
        record = row | (_with_tags(row) if notation == "tags" else _with_markup(row, notation))
        yield [
            cell if type(cell) is str else "" if cell is None else to_json(cell)
            for cell in map(record.get, names)
        ]


def _with_tags(row: Row) -> Row:
    record = {}
    for name in ("tokens", "slots"):
        joined = " ".join(row[name])
        is_plain = joined.split() == split_words(joined) == row[name] and joined[0] not in "[{"
        record[name] = joined if is_plain else row[name]
    return record


def _with_markup(row: Row, notation: str) -> Row:
    uses_colons = notation == "colon" and not row.get("slot_attributes")
    slot = markup.as_colon if uses_colons else markup.as_link
    return {"text": markup.render(row, slot, markup.escape_brackets)}
