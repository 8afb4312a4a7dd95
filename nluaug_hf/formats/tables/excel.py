"""Excel workbooks. Each sheet with a header is a table, and a sheet's name may give its split."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial
from itertools import islice
from operator import call
from pathlib import Path
from typing import Any

from ...core.errors import DataError
from ...core.rows import Row
from .. import archives
from ..base import SOURCE_TEXT, Entry, Intake, Layout, cannot_hold, record_or_error, table_format
from ..splits import plain_split, settled, split_in
from . import grid
from .headings import find_columns
from .survey import MAX_COLUMNS

_MAX_ROWS, _MAX_CELL = 1_048_576, 32_767
# openpyxl gives merged cells only if it holds the whole sheet, which takes far more memory.
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,2})(\d{1,7}):[A-Z]+(\d{1,7})"')
_ERRORS = frozenset(("#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#N/A", "#NUM!", "#NULL!"))
_REPLIES = re.compile(r"(bot.?)?(responses|replies|answers)$", re.IGNORECASE)
_NOT_READ = "is hidden or has no labelled rows; not read."
_NAME_THEM = "; name each column, as in 'utterance 2'"

Cells = list[list[Any]]


def read(path: Path, intake: Intake) -> Iterator[Entry]:
    # Imported here, since it is slow to load and few files need it.
    from openpyxl.reader.excel import ExcelReader

    with archives.opened(path) as archive:
        # Reading every member also checks its stated size, on which openpyxl then relies.
        merged = {n: _MERGED.findall(archives.read_member(archive, n)) for n in archive.namelist()}
    try:
        # Its warnings are about styles and other things that are not read.
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
            book = ExcelReader(file, read_only=True, data_only=True)
            book.read()
            parts = {sheet.name: part.target for sheet, part in book.parser.find_sheets()}
            sheets = {s.title: list(_rows(s, merged[parts[s.title]])) for s in book.wb.worksheets}
    # What openpyxl raises for a damaged file has no common base class.
    except Exception as error:
        raise DataError(f"{path}: not a workbook that can be read ({error})") from None
    for title in (sheet.title for sheet in book.wb.worksheets if sheet.sheet_state != "visible"):
        intake.warnings.append(f"{path}: the sheet {title!r} {_NOT_READ}")
        del sheets[title]
    yield from _read_sheets(path, {t: rows for t, rows in sheets.items() if any(rows)}, intake)
    intake.layout["table"] = grid.style_of(intake)


def _rows(sheet: Any, merged: list[tuple[bytes, bytes, bytes]]) -> Iterator[list[Any]]:
    """A cell that is merged over several rows, as an intent often is, counts in each of them."""
    from openpyxl.utils import column_index_from_string

    starting = defaultdict(list)
    for letters, first, last in merged:
        starting[int(first)].append((column_index_from_string(letters.decode()) - 1, int(last)))
    # Some programs state a wrong size for the sheet.
    sheet.reset_dimensions()
    carried: dict[int, tuple[int, Any]] = {}
    for number, given in enumerate(islice(sheet.iter_rows(values_only=True), _MAX_ROWS), start=1):
        row = list(map(_value, given[: MAX_COLUMNS + 1]))
        # A formatted row has empty cells up to the sheet's far edge.
        while row and row[-1] == "":
            row.pop()
        carried = {column: held for column, held in carried.items() if held[0] >= number}
        for column, (_, value) in carried.items() if row else ():
            row += [""] * (column + 1 - len(row))
            row[column] = value
        carried |= {at: (last, row[at]) for at, last in starting.get(number, ()) if at < len(row)}
        yield row


def _value(cell: Any) -> Any:
    if isinstance(cell, str):
        # Excel's own escape for the first half of a Windows line break.
        return cell.replace("_x000D_", "")
    return "" if cell is None else str(cell).upper() if isinstance(cell, bool) else cell


def _headers(path: Path, sheets: dict[str, Cells], intake: Intake) -> dict[str, grid.Header]:
    """Those of the sheets that hold utterances."""
    found = {title: grid.find_header(_top(sheets[title]), intake.columns) for title in sheets}
    known = {t: find_columns(h.names, intake.columns).keys() for t, h in found.items() if h}
    texts = [title for title in known if known[title] & {"text", "tokens"}]
    labelled = [title for title in known if "intent" in known[title] and not _REPLIES.match(title)]
    if set(texts) & set(labelled):
        # Beside labelled sheets, another lists values, replies or rows that are yet to be done.
        texts = [title for title in texts if title in labelled or plain_split(title)]
    if not (texts or labelled):
        raise grid.no_header(path, _top(max(sheets.values(), key=len, default=[])), intake)
    return {t: header for t, header in found.items() if header and t in (texts or labelled)}


def _top(rows: Cells) -> list[list[str]]:
    return [list(map(str, row)) for row in rows[: grid.TOP]]


def _read_sheets(path: Path, sheets: dict[str, Cells], intake: Intake) -> Iterator[Entry]:
    headers = _headers(path, sheets, intake)

    def entries(title: str, intake: Intake) -> Iterator[Entry]:
        header, rows = headers[title], sheets[title]
        has_intents = "intent" in find_columns(header.names, intake.columns)
        if len(headers) > 1 and not (has_intents or plain_split(title)):
            # With a sheet for each intent, the sheets' names are a column like any other.
            header = header._replace(names=["sheet", *header.names])
            rows = [row and [title, *row] for row in rows]
        numbered = ((n, row) for n, row in enumerate(rows, start=1) if n != header.position + 1)
        return grid.entries(f"{path}[{title}]", header, numbered, intake, _NAME_THEM)

    @cache
    def intents_in(title: str) -> set[str | None]:
        aside = Intake(intake.columns, labels_unread=intake.labels_unread)
        rows = (record_or_error("a row", call, parse) for _, parse in entries(title, aside))
        return {row.get("intent") for row in rows if isinstance(row, dict)}

    for title, split in settled({t: split_in(t, headers) for t in headers}, intents_in).items():
        for place, parse in entries(title, intake):
            yield Entry(place, partial(_parse, parse, split))
    for title, top in ((t, _top(rows)) for t, rows in sheets.items() if t not in headers):
        intake.warnings.append(f"{path}: the sheet {title!r} {_NOT_READ}")
        sentences = [row for row in top if any(len(cell.split()) > 1 for cell in row)]
        intents = set().union(*map(intents_in, headers)) if sentences else set()
        examples = [row for row in sentences if intents & {cell.strip() for cell in row}]
        is_data = examples and (split_in(title) or len(examples) * 2 > len(sentences))
        if is_data and not grid.find_header(top, {}):
            raise DataError(f"{path}[{title}]:1: no header row like the other sheets'; add one")


def _parse(parse: Any, split: str | None) -> Row:
    row: Row = parse()
    if errors := _ERRORS & {row["text"], row.get("intent")}:
        raise DataError(f"Excel took a cell for a formula ({min(errors)}); format it as text")
    row["split"] = row.get("split") or split
    return row


def write(path: Path, rows: list[Row], layout: Layout) -> None:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell

    if len(rows) >= _MAX_ROWS:
        raise cannot_hold("xlsx", rows[-1], f"more than {_MAX_ROWS - 1:,} rows")
    table = list(grid.cells_to_write(rows, layout.get("table", {})))
    for row, cells in zip([rows[0], *rows], table, strict=True):
        if ILLEGAL_CHARACTERS_RE.search("".join(cells)) or max(map(len, cells)) > _MAX_CELL:
            raise cannot_hold("xlsx", row, f"control characters, or over {_MAX_CELL:,} in a cell")
    book = Workbook(write_only=True)
    sheet = book.create_sheet("utterances")
    sheet.freeze_panes = "A2"
    for letter in "AB" if table[0][0] == SOURCE_TEXT else "A":
        sheet.column_dimensions[letter].width = 70

    def as_text(value: str) -> Any:
        if not value.startswith(tuple("=+-@#")):
            return value or None
        cell = WriteOnlyCell(sheet, value)
        # The prefix keeps it text even after the user has edited it.
        cell.data_type, cell.quotePrefix = "s", True
        return cell

    for cells in table:
        sheet.append(list(map(as_text, cells)))
    book.save(path)


FORMAT = table_format("xlsx", (".xlsx", ".xlsm"), read, write)
