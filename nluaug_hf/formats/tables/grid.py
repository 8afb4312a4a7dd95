"""Rows of cells under a header, as CSV, TSV and Excel have them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from ...core.errors import DataError
from ...core.rows import Row
from ...core.text_files import to_json
from .. import markup
from ..base import NOTE, SOURCE_TEXT, Entry, Intake, Layout, Placed
from ..features import ALL_FEATURES
from ..tagging import split_words
from . import records
from .headings import Chosen, candidates, find_columns, log_option, option

_LINES_ABOVE_HEADER = 20
# So many rows from the top are enough to tell a header from a row of data.
TOP = 200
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
    # pandas calls its columns 0, 1, ..., and then the numbers are names.
    if (
        (chosen.get("text") or chosen.get("tokens")) in numbers
        and rows
        and not numbers <= {*rows[0]}
    ):
        named, width = find_header(rows, {}), _usual_width(rows)
        return Header(
            named.position if named and named.known > 1 else -1, _named([""] * width), width
        )
    found = [
        Header(
            position, _named(row[: max(at for at, cell in enumerate(row, 1) if cell)]), len(known)
        )
        for position, row in enumerate(rows[:_LINES_ABOVE_HEADER])
        if (known := find_columns(filter(None, row), chosen))
    ]
    best = max(found, key=lambda h: (h.known, _filled(rows[h.position]) > 1), default=None)
    is_sure = best and (best.known > 1 or any(chosen.values()))
    return best if is_sure or (best and not _is_data(best.position, rows)) else None


def _usual_width(rows: Sequence[Sequence[str]]) -> int:
    return max((widths := Counter(map(len, filter(any, rows)))), key=widths.__getitem__, default=0)


def _filled(row: Sequence[str]) -> int:
    return sum(map(bool, row))


def _named(row: Sequence[str]) -> list[str]:
    """A column with no name is known by its number."""
    return [cell or str(number) for number, cell in enumerate(row, start=1)]


def _is_data(position: int, rows: Sequence[Sequence[str]], most_words: int = 3) -> bool:
    """An utterance or a label can be a usual name too, as in `I have a question,query`."""
    own = rows[position]
    above = [row for row in rows[:position] if _filled(row) >= _filled(own)]
    if _filled(own) == 1:
        return len(above) > 2
    below = (zip(row, own, strict=False) for row in rows[position + 1 :] if row != own)
    recurs = any(cell and cell == name for pairs in below for cell, name in pairs)
    return bool(above) or recurs or any(len(name.split()) > most_words for name in own)


def no_header(source: object, top: Sequence[Sequence[str]], intake: Intake) -> DataError:
    """For a table in which no row has a known name. It offers the likeliest columns."""
    width = max(map(_filled, top), default=0)
    rows = [[cell.strip() for cell in row] for row in top if _filled(row) == width > 0]
    if not rows:
        return DataError(f"{source}:1: the table is empty")
    first, columns = rows[0], list(zip_longest(*rows, fillvalue=""))
    places = [at for at, name in enumerate(first) if name]
    words = {at: sum(len(cell.split()) for cell in columns[at] if cell[:1] != "[") for at in places}
    text = max(places, key=words.__getitem__)
    others = sorted(
        set(places) - {text}, key=lambda at: (len(set(columns[at])), len(str(columns[at])))
    )
    found = dict(zip(("text", "intent"), [text, *others], strict=False))
    by_name = option(**{field: first[at] for field, at in found.items()})
    by_number = option(**{field: str(at + 1) for field, at in found.items()})
    if intake.labels_unread:
        by_name, by_number = log_option(first[text]), log_option(str(text + 1))
    if len(rows) == 1 or _is_data(0, rows, most_words=2):
        return DataError(
            f"{source}:1: no header row, it seems. Give the columns by number, as in {by_number}. "
            f"If {first!r:.80} are their names, give those in place of the numbers"
        )
    return DataError(
        f"{source}:1: no column is called {intake.columns.get('text') or 'text'!r} among "
        f"{first!r:.200}. Give yours, as in {by_name}. Only if that row is an example, and not the "
        f"header, give the columns by number: {by_number}"
    )


def entries(
    source: str,
    header: Header,
    rows: Iterable[tuple[int, Sequence[Any]]],
    intake: Intake,
    advice: str,
) -> Iterator[Entry]:
    """An entry for each utterance.

    Args:
        source: The file or sheet.
        header: What `find_header` gave.
        rows: Each row's number and cells, without the header's. Those above it are titles.
        intake: As for any reader.
        advice: What to do about a row with too many cells.
    """
    place = f"{source}:{max(header.position, 0) + 1}"
    for name in find_columns(header.names, intake.columns).values():
        if [cell.lower() for cell in header.names].count(name.lower()) > 1:
            raise DataError(f"{place}: two columns are called {name!r}; rename one")
    intent = next(iter(candidates("intent", header.names, intake.columns)), "")
    placed = _records(source, header, rows, intent, advice)
    return records.entries(place, placed, intake, is_table=True)


def _records(
    source: str, header: Header, rows: Iterable[tuple[int, Sequence[Any]]], intent: str, advice: str
) -> Iterator[Placed]:
    names, width = header.names, len(header.names)
    spelling = {name.lower(): name for name in names} if header.position >= 0 else {}
    titles, labels = [], set()
    for number, cells in rows:
        place, record = f"{source}:{number}", dict(zip(names, cells, strict=False))
        if number <= header.position:
            titles.append((place, str(record.get(intent, "")).strip()))
        elif not any(map(str.strip, map(str, cells))):
            yield place, None
        elif str(cells[0]).strip().lower() in spelling and {*_lowered(cells)} - {""} == {*spelling}:
            # Files that were joined together repeat their header, perhaps in another order.
            names = [spelling.get(cell, "") for cell in _lowered(cells[:width])]
        elif len(cells) > width and "".join(map(str, cells[width:])).strip():
            yield place, DataError(f"more cells than the header's {width}{advice}")
        else:
            if titles:
                labels.add(str(record.get(intent, "")).strip())
            yield place, record if len(cells) >= width else dict.fromkeys(names, "") | record
    for place, label in titles:
        if label and label in labels:
            yield place, DataError("this row of data is above the header; move the header up")


def _lowered(cells: Sequence[Any]) -> list[str]:
    return [str(cell).strip().lower() for cell in cells]


def style_of(intake: Intake, text: str = "") -> Layout:
    """How the table that was just read, with this `text`, spells its slots and headings."""
    read = intake.layout.get("records", {"columns": {}, "notation": "markup"})
    in_text = "colon" if COLON_MARKUP.search(text) else "link"
    return read | {"notation": "tags" if read["notation"] == "tags" else in_text}


def cells_to_write(rows: list[Row], style: Layout) -> Iterator[list[str]]:
    """The header, and then each row. Columns that would be empty are left out."""
    notation = style.get("notation", "link")
    names = list(dict.fromkeys([SOURCE_TEXT, "text", "tokens", "slots", "intent", *rows[0]]))
    if notation != "tags":
        # Markup keeps the attributes. Trees are over tokens, which it does not keep.
        in_markup = ("tokens", "slots", "slot_attributes", "heads", "deprels")
        names = [name for name in names if name not in in_markup]
    # An empty `intent` keeps a reader from taking one of the user's own columns for it.
    always = {"intent"} if set(rows[0]) - {*ALL_FEATURES, "split", NOTE} else set()
    names = [n for n in names if n in always or any(row.get(n) is not None for row in rows)]
    # The user's own headings come back where a reader finds them unaided.
    own = {} if always else style.get("columns", {})
    found = find_columns([own.get(name, name) for name in names], {})
    yield [own[name] if name in own and found.get(name) == own[name] else name for name in names]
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
