"""Excel workbooks. Each sheet with a header is a table, and a sheet's name may give its split."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from ...core.errors import DataError
from ...core.rows import Row
from .. import archives
from ..base import Entry, Format, Layout, Reading, cannot_hold
from ..splits import split_named
from . import grid
from .headings import find_columns
from .survey import MAX_COLUMNS

_MAX_ROWS, _MAX_CELL = 1_048_576, 32_767
# openpyxl gives merged cells only if it holds the whole sheet, which takes far more memory.
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,2})(\d{1,7}):[A-Z]+(\d{1,7})"')
_ERRORS = frozenset(("#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#N/A", "#NUM!", "#NULL!"))


def read(path: Path, reading: Reading) -> Iterator[Entry]:
    # Imported here, since it is slow to load and few files need it.
    from openpyxl.reader.excel import ExcelReader

    with archives.opened(path) as archive:
        # Reading every member also checks its stated size, on which openpyxl then relies.
        merged = {n: _MERGED.findall(archives.read_member(archive, n)) for n in archive.namelist()}
    with path.open("rb") as file:
        reader = _guarded(path, partial(ExcelReader, file, read_only=True, data_only=True))
        _guarded(path, reader.read)
        parts = {sheet.name: part.target for sheet, part in reader.parser.find_sheets()}
        sheets = [(s, _rows(path, s, merged[parts[s.title]])) for s in reader.wb.worksheets]
        with closing(reader.wb):
            yield from _read_sheets(path, sheets, reading)
    reading.layout["table"] = grid.style_of(reading)


def _guarded(path: Path, call: Any) -> Any:
    try:
        # Its warnings are about styles and other things that are not read.
        with warnings.catch_warnings(action="ignore"):
            return call()
    # What openpyxl raises for a damaged file has no common base class.
    except Exception as error:
        raise DataError(f"{path}: not a workbook that can be read ({error})") from None


def _rows(path: Path, sheet: Any, merged: list[tuple[bytes, bytes, bytes]]) -> Iterator[list[Any]]:
    """A cell that is merged over several rows, as an intent often is, counts in each of them."""
    from openpyxl.utils import column_index_from_string

    starting = defaultdict(list)
    for letters, first, last in merged:
        starting[int(first)].append((column_index_from_string(letters.decode()) - 1, int(last)))
    # Some programs state a wrong size for the sheet.
    sheet.reset_dimensions()
    values = enumerate(islice(sheet.iter_rows(values_only=True), _MAX_ROWS), start=1)
    carried: dict[int, tuple[int, Any]] = {}
    while batch := _guarded(path, lambda: list(islice(values, grid.TOP))):
        for number, given in batch:
            # A formatted row has empty cells up to the sheet's far edge.
            row = list(map(_value, given[: MAX_COLUMNS + 1]))
            carried = {column: held for column, held in carried.items() if held[0] >= number}
            for column, (_, value) in carried.items() if any(row) else ():
                row += [""] * (column + 1 - len(row))
                row[column] = value
            carried |= {
                at: (last, row[at]) for at, last in starting.get(number, ()) if at < len(row)
            }
            yield row


def _value(cell: Any) -> Any:
    if isinstance(cell, str):
        # Excel's own escape for the first half of a Windows line break.
        return cell.replace("_x000D_", "")
    return "" if cell is None else str(cell).upper() if isinstance(cell, bool) else cell


def _read_sheets(
    path: Path, sheets: list[tuple[Any, Iterator[list[Any]]]], reading: Reading
) -> Iterator[Entry]:
    tables, others = [], {}
    for sheet, rows in sheets:
        top = list(islice(rows, grid.TOP))
        texts = [list(map(str, row)) for row in top] if sheet.sheet_state == "visible" else []
        header = grid.find_header(texts, reading.columns)
        columns = find_columns(header.names if header else (), reading.columns)
        if header and columns.keys() & {"text", "tokens"}:
            tables.append((sheet.title, header, chain(top, rows), "intent" in columns))
        if any(map(any, top)):
            others[sheet.title] = texts
    if any(has_intent for *_, has_intent in tables):
        # Beside labelled sheets, one with no intents lists values or rows that are yet to be done.
        tables = [table for table in tables if table[-1] or split_named(table[0])]
    for title, *_ in tables:
        del others[title]
    if not tables:
        raise DataError(f"{path}:1: {grid.NO_HEADER}")
    intents: set[str | None] = set()
    for title, header, rows, has_intent in tables:
        split = split_named(title)
        numbered = ((n, row) for n, row in enumerate(rows, start=1) if n != header.position + 1)
        if len(tables) > 1 and not split and not has_intent:
            # With a sheet for each intent, the sheets' names are a column like any other.
            header = header._replace(names=["sheet", *header.names])
            numbered = ((n, [title, *row] if any(row) else row) for n, row in numbered)
        source = f"{path}[{title}]" if len(sheets) > 1 else str(path)
        for place, parse in grid.entries(source, header, numbered, reading):
            yield Entry(place, partial(_parse, parse, split, intents))
    for title, texts in others.items():
        sentences = [row for row in texts if any(len(cell.split()) > 1 for cell in row)]
        labelled = [row for row in sentences if intents & {cell.strip() for cell in row}]
        if (
            (split_named(title) or len(labelled) * 2 > len(sentences))
            and labelled
            and not any(find_columns(row, {}) for row in texts[:1])
        ):
            raise DataError(f"{path}[{title}]:1: {grid.NO_HEADER}")
        reading.warnings.append(
            f"{path}: the sheet {title!r} is hidden or has no labelled rows; not read."
        )


def _parse(parse: Any, split: str | None, intents: set[str | None]) -> Row:
    row: Row = parse()
    if errors := _ERRORS & {row["text"], row.get("intent")}:
        raise DataError(f"Excel took a cell for a formula ({min(errors)}); format it as text")
    intents.add(row.get("intent"))
    row["split"] = row.get("split") or split
    return row


def write(path: Path, rows: list[Row], layout: Layout) -> list[Row]:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell

    if len(rows) >= _MAX_ROWS:
        raise cannot_hold("xlsx", rows[-1], f"more than {_MAX_ROWS - 1:,} rows")
    table = list(grid.cells_to_write(rows, layout.get("table", {})))
    for row, cells in zip([rows[0], *rows], table, strict=True):
        if ILLEGAL_CHARACTERS_RE.search("".join(cells)) or max(map(len, cells)) > _MAX_CELL:
            raise cannot_hold(
                "xlsx", row, f"control characters, or more than {_MAX_CELL:,} in a cell"
            )
    book = Workbook(write_only=True)
    sheet = book.create_sheet("utterances")
    sheet.freeze_panes = "A2"
    sheet.column_dimensions["A"].width = 70

    def as_text(value: str) -> Any:
        if value[:1] not in "=+-@#":
            return value
        cell = WriteOnlyCell(sheet, value or None)
        if value:
            # The prefix keeps it text even after the user has edited it.
            cell.data_type, cell.quotePrefix = "s", True
        return cell

    for cells in table:
        sheet.append([as_text(value) for value in cells])
    book.save(path)
    return rows


FORMAT = Format(
    "xlsx",
    (".xlsx", ".xlsm"),
    read,
    write,
    holds_splits=True,
    holds_attributes=True,
    holds_other_columns=True,
)
