"""CSV and TSV, with slots as tokens and tags or as markup in the text."""

import csv
import io
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from ..core.errors import DataError
from ..core.rows import Row
from . import fields, markup
from .base import Entry, Format, Layout, Reading, read_text, split_words, to_json, write_text

SEPARATORS = ",;\t|"
LINES_ABOVE_HEADER = 20
# A spreadsheet runs such a cell as a formula, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_QUOTED_TSV = re.compile(r'(?:(?:"(?:[^"\t]|"")*+"|(?!")[^\t\n]*+)(?:[\t\n]|\Z))*+')


def has_header(path: Path) -> bool:
    return len(fields.find_columns(read_text(path).partition("\n")[0].split("\t"), {})) > 1


def read(path: Path, reading: Reading) -> Iterator[Entry]:
    lines = io.StringIO(read_text(path)).readlines()
    above, separator, header = _find_header(path, lines, reading)
    try:
        columns = fields.columns_of(header, reading)
    except DataError as error:
        raise DataError(f"{path}:{above + 1}: {error}") from None
    for name in columns.values():
        if [cell.lower() for cell in header].count(name.lower()) > 1:
            raise DataError(f"{path}:{above + 1}: two columns are called {name!r}")
    uses_colons = any(re.search(r"\[[\w./-]+ : ", line) for line in lines)
    notation = "tags" if "slots" in columns else "colon" if uses_colons else "link"
    reading.layout["table"] = {"separator": separator, "notation": notation, "columns": columns}

    def parse(cells: list[str]) -> Row:
        named = len(header)
        while not header[named - 1]:
            named -= 1
        if any(cells[named:]):
            raise DataError(
                f"more cells than the header's {named}; put quotes around text with {separator!r}"
            )
        record = dict(zip(header, map(unguarded, cells), strict=False))
        row = fields.parse(record, columns)
        if "intent" in columns and not row["intent"]:
            raise DataError("the intent is empty")
        return row

    for number, cells in cells_of(path, lines, above + 1, separator):
        # Files that were joined together repeat their header.
        if any(cells) and cells != header:
            yield Entry(f"{path}:{number}", partial(parse, cells))


def _find_header(path: Path, lines: list[str], reading: Reading) -> tuple[int, str, list[str]]:
    """The line near the top, and the separator, that give the most known column names."""
    usual = "\t" if path.suffix.lower() == ".tsv" else ","
    best, most = None, 0
    for number, line in enumerate(lines[:LINES_ABOVE_HEADER]):
        for separator in usual + SEPARATORS:
            cells = next(
                csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True), []
            )
            header = [cell.strip() for cell in cells]
            known = fields.find_columns(header, reading.columns)
            if len(known) > most:
                best, most = (number, separator, header), len(known)
    if best is None:
        raise DataError(
            f"{path}:1: no header row. Name the columns 'text' and 'intent' (or 'tokens', 'slots' "
            "and 'intent'), or give yours with columns={'text': ...} (--columns text=...)"
        )
    return best


def cells_of(
    path: Path, lines: list[str], start: int, separator: str
) -> Iterator[tuple[int, list[str]]]:
    # Spreadsheets quote their TSV. Corpora do not, and there a quote is just a character.
    is_raw = separator == "\t" and not _QUOTED_TSV.fullmatch("".join(lines[start:]))
    reader = csv.reader(
        lines[start:],
        delimiter=separator,
        quoting=csv.QUOTE_NONE if is_raw else csv.QUOTE_MINIMAL,
        skipinitialspace=True,
        strict=True,
    )
    number = start + 1
    try:
        for cells in reader:
            yield number, [cell.strip() for cell in cells]
            number = start + reader.line_num + 1
    except csv.Error as error:
        cause = (
            "a cell is too long" if "limit" in str(error) else "a quote is misplaced or unclosed"
        )
        raise DataError(f"{path}:{number}: {cause} ({error})") from None


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def write(path: Path, rows: list[Row], layout: Layout) -> list[Row]:
    style = layout.get("table", {})
    separator = style.get("separator", ",")
    if path.suffix.lower() == ".tsv":
        separator = "\t"
    elif separator == "\t":
        separator = ","
    table = [_record(row, style) for row in rows]
    names = [name for name in table[0] if any(record[name] is not None for record in table)]
    # The user's own headings come back where a reader finds them unaided.
    own = {
        field: name
        for field, name in style.get("columns", {}).items()
        if field in fields.find_columns([name], {})
    }
    output = io.StringIO()
    writer = csv.writer(output, delimiter=separator, lineterminator="\n")
    writer.writerow(_cell(own.get(name, name)) for name in names)
    writer.writerows([_cell(record[name]) for name in names] for record in table)
    # Without the mark, Excel does not take the file for UTF-8.
    write_text(path, ("" if output.getvalue().isascii() else "\ufeff") + output.getvalue())
    return rows


def _record(row: Row, style: dict[str, Any]) -> dict[str, Any]:
    notation = style.get("notation", "link")
    record = {"text": row["text"], "tokens": None, "slots": None, "intent": None} | row
    if notation == "tags":
        for name in ("tokens", "slots"):
            joined = " ".join(row[name])
            is_plain = split_words(joined) == row[name] and not joined.startswith("[")
            record[name] = joined if is_plain else row[name]
        return record
    slot = (
        markup.as_colon
        if notation == "colon" and not row.get("slot_attributes")
        else markup.as_link
    )
    # Trees are over tokens, which markup does not keep, so they go beside the file.
    dropped = dict.fromkeys(("tokens", "slots", "slot_attributes", "heads", "deprels"))
    return record | dropped | {"text": markup.render(row, slot, markup.escape_brackets)}


def _cell(value: Any) -> str:
    if not isinstance(value, str):
        return "" if value is None else to_json(value)
    return f"'{value}" if _FORMULA.match(value) else value


_HOLDS: dict[str, Any] = {
    "holds_splits": True,
    "holds_attributes": True,
    "holds_other_columns": True,
}
CSV = Format("csv", (".csv",), read, write, **_HOLDS)
TSV = Format("tsv", (".tsv",), read, write, **_HOLDS)
