"""CSV and TSV."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, partial
from itertools import chain
from pathlib import Path

from ...core.errors import DataError
from ...core.rows import Row
from ...core.tags import is_tag
from ...core.text_files import beginning, read_text, write_text
from ..base import Entry, Intake, Layout, table_format
from ..tagged import conll
from . import grid
from .headings import Chosen, find_columns

# A spreadsheet runs such a cell as a formula, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*\s*[=+\-@]|'*[\t\r]")
_MAY_START_FORMULA = frozenset("'=+-@\t\r\n ")
# A whole file in which every quote that opens a cell also closes it, with no %s between.
_QUOTED_TSV = r'(?:(?:"(?:[^"%s]|"")*+"|(?!")[^\t\n]*+)(?:[\t\n]|\Z))*+'
_LABEL = re.compile(r"[\w.+#/-]+")

Numbered = Iterator[tuple[int, list[str]]]


def has_header(path: Path) -> bool:
    """Whether a text file is a table with at least two known column names."""
    top = beginning(path).splitlines(keepends=True)
    header = _find_header(path, top, {})[1]
    # A spreadsheet's "Unicode text" is not UTF-8, and its reader says so.
    return bool(header and header.known > 1) or any("\t\0" in line for line in top)


def table_lines(path: Path) -> list[str]:
    # Each of several files that were joined together may start with a byte-order mark.
    text = read_text(path).replace("\n\ufeff", "\n")
    # A table that was copied from a chat has Markdown's fences around it.
    if text.startswith("```"):
        text = re.sub(r"(?m)^```\w*$", "", text)
    return re.findall(r".*\n|.+", text)


def read(path: Path, intake: Intake) -> Iterator[Entry]:
    lines = table_lines(path)
    separator, header = _find_header(path, lines, intake.columns)
    if header is None:
        # Corpora such as GermEval give the suffix .tsv to a token and its tags on each line.
        cut = [line.strip().split("\t") for line in lines[: grid.TOP] if line.strip()]
        if sum(len(row) > 1 and any(map(is_tag, row)) for row in cut) * 2 > len(cut):
            yield from conll.read(path, intake)
            return
        raise grid.no_header(path, _split(lines[: grid.TOP], separator), intake)
    start = header.position + 1
    titles = enumerate(_split(lines[: max(header.position, 0)], separator), start=1)
    # Only in a table that this package saved is a tab between quotes taken for part of a text.
    body = cells_of(path, lines, start, separator, may_hold_tabs="augmentation" in header.names)
    intent = find_columns(header.names, intake.columns).get("intent")
    rows = chain(titles, _unmerged(path, lines, header.names, intent, separator, body))
    advice = f"; put quotes around text with {separator!r}"
    yield from grid.entries(str(path), header, rows, intake, advice)
    style = grid.style_of(intake, "".join(lines[: 10 * grid.TOP]))
    intake.layout["table"] = {"separator": separator, **style}


def _split(lines: list[str], separator: str) -> list[list[str]]:
    """Each line on its own, so that a stray quote in a title does no harm."""
    return [
        next(csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True), [])
        for line in lines
    ]


def _find_header(path: Path, lines: list[str], chosen: Chosen) -> tuple[str, grid.Header | None]:
    """The separator that gives the most known column names, and the header that it gives."""
    top = lines[: grid.TOP]
    found = [(mark, grid.find_header(_split(top, mark), chosen)) for mark in separators(path, top)]
    return max(found, key=lambda pair: (pair[1].known, len(pair[1].names)) if pair[1] else (0, 0))


def separators(path: Path, lines: list[str]) -> list[str]:
    """Those that the lines may have, with the one that most of them have first."""
    usual = "," if path.suffix.lower() == ".csv" else "\t"
    counts = {mark: sum(mark in line for line in lines) for mark in usual + ",;\t|"}
    return sorted((m for m in counts if counts[m] or m == usual), key=lambda mark: -counts[mark])


def cells_of(
    path: Path, lines: list[str], start: int, separator: str, may_hold_tabs: bool = False
) -> Numbered:
    """The line number and cells of each row after the first `start` lines."""
    text = "".join(lines[start:])
    # Spreadsheets quote their TSV. Corpora do not, and there a quote is just a character.
    quoted = _QUOTED_TSV % ("" if may_hold_tabs else "\t")
    is_raw = separator == "\t" and '"' in text and not re.fullmatch(quoted, text)
    reader = csv.reader(
        lines[start:],
        delimiter=separator,
        quoting=csv.QUOTE_NONE if is_raw else csv.QUOTE_MINIMAL,
        # Only where it is needed, since a span's offsets count the spaces that start a text.
        skipinitialspace=bool(re.search(rf'{re.escape(separator)} +"(?!")|\n +"', f"\n{text}")),
        strict=True,
    )
    has_guards = bool(re.search(r"'\s*[=+\-@]|'[\t\r]", text))
    del text
    number = start + 1
    try:
        for cells in reader:
            yield number, list(map(_unguarded, cells)) if has_guards else cells
            number = start + reader.line_num + 1
    except csv.Error as error:
        is_long = "limit" in str(error)
        cause = "a cell is too long, or a quote is" if is_long else "a quote is misplaced or"
        raise DataError(f"{path}:{number}: {cause} unclosed ({error})") from None


def _unmerged(
    path: Path,
    lines: list[str],
    names: list[str],
    intent: str | None,
    separator: str,
    rows: Numbered,
) -> Numbered:
    """Two stray quotes make valid CSV, in which all the lines between them are one cell."""

    def label_in(line: str) -> str:
        # The text may have separators of its own, so a later column is counted from the end.
        cells, at = line.split(separator), names.index(str(intent))
        return cells[at and at - len(names)].strip('"\n') if len(cells) >= len(names) else ""

    labels = cache(lambda: Counter(label_in(line).strip() for line in lines))

    def is_whole_row(line: str) -> bool:
        if not intent:
            return line.count(separator) + 1 == len(names) > 1
        label = label_in(line)
        return bool(_LABEL.fullmatch(label) or (label.strip() and labels()[label.strip()] > 1))

    for number, cells in rows:
        if breaks := "".join(cells).count("\n"):
            own = [line for line in lines[number - 1 : number + breaks] if line.strip()]
            if len(own) > 1 and all(map(is_whole_row, own)):
                raise DataError(
                    f"{path}:{number}: a stray quote joins lines {number} to {number + breaks} "
                    "into one row. Put a text that has quotes in quotes, and double its own"
                )
        yield number, cells


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def as_cell(text: str) -> str:
    """The text as a cell that a spreadsheet will not run as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def write(path: Path, rows: list[Row], layout: Layout, separator: str = "\t") -> None:
    style, output = layout.get("table", {}), io.StringIO()
    if separator != "\t":
        separator = style.get("separator", separator).replace("\t", separator)
    csv.writer(output, delimiter=separator, lineterminator="\n").writerows(
        [as_cell(cell) if cell[:1] in _MAY_START_FORMULA else cell for cell in cells]
        for cells in grid.cells_to_write(rows, style)
    )
    text = output.getvalue()
    # Without the mark, Excel does not take the file for UTF-8.
    write_text(path, text if text.isascii() else f"\ufeff{text}")


CSV = table_format("csv", (".csv",), read, partial(write, separator=","))
TSV = table_format("tsv", (".tsv", ".txt"), read, write)
