"""Files in which the user lists slot values by label."""

import csv
import os
from pathlib import Path

from yaml import MappingNode, ScalarNode, SequenceNode

from ..core.errors import DataError
from ..core.files import StrPath
from ..operations.listed import Entries, ValueLists, collected, entries_of
from .base import read_json, read_lines
from .rasa import nlu_yaml
from .rasa.yaml_nodes import compose
from .tables.grid import LINES_ABOVE_HEADER
from .tables.table import SEPARATORS, cells_of, table_lines

_LABEL_HEADINGS = {"label", "labels", "slot", "entity"}
_VALUE_HEADINGS = {"value", "values", "text", "example"}


def read_value_lists(source: StrPath) -> ValueLists:
    """The lists in a file, or in all the files of a folder."""
    path = Path(source).expanduser()
    return ValueLists(collected(_from_path(path), path), os.fspath(path))


def _from_path(path: Path) -> Entries:
    if not path.exists():
        raise DataError(f"{path}: no such file or folder of values")
    if path.is_dir():
        for file in sorted(path.iterdir()):
            if file.suffix.lower() in _READERS and not file.name.startswith("."):
                yield from _READERS[file.suffix.lower()](file)
    elif path.suffix.lower() in _READERS:
        yield from _READERS[path.suffix.lower()](path)
    else:
        raise DataError(f"{path}: a file of values ends in one of {', '.join(_READERS)}")


def _from_text(path: Path) -> Entries:
    for number, line in enumerate(read_lines(path), start=1):
        yield f"{path}:{number}", path.stem, line


def _from_json(path: Path) -> Entries:
    return entries_of(read_json(path), path)


def _from_yaml(path: Path) -> Entries:
    """As nodes, so that `no`, `007` and `5:30` stay as they were typed."""
    document = compose(path)
    if nlu_yaml.has_nlu(document):
        for label, values in nlu_yaml.listed(document, "lookup"):
            yield from ((str(path), label, value) for value in values)
        return
    if not isinstance(document, MappingNode):
        raise DataError(f"{path}:1: expected each label with its list, as in `city: [Roma, Bari]`")
    for key, listing in document.value:
        place = f"{path}:{key.start_mark.line + 1}"
        if isinstance(listing, ScalarNode) and (listing.style == "|" or not listing.value):
            values = [line.strip().removeprefix("- ") for line in listing.value.split("\n")]
        elif isinstance(listing, SequenceNode) and all(
            isinstance(item, ScalarNode) for item in listing.value
        ):
            values = [item.value for item in listing.value]
        else:
            raise DataError(f"{place}: expected a list of values, as in `city: [Roma, Bari]`")
        yield from ((place, key.value, value) for value in values)


def _from_table(path: Path) -> Entries:
    """A `label` and a `value` column, or one column for each label."""
    lines = table_lines(path)
    above, separator = _find_header(path, lines)
    numbered = cells_of(path, lines, above, separator)
    stripped = ((number, [cell.strip() for cell in cells]) for number, cells in numbered)
    rows = [row for row in stripped if any(row[1])]
    if not rows:
        return
    (first, header), *body = rows
    headings = [heading.lower() for heading in header]
    label_at, value_at = (
        next((at for at, heading in enumerate(headings) if heading in names), None)
        for names in (_LABEL_HEADINGS, _VALUE_HEADINGS)
    )
    for number, cells in body:
        place = f"{path}:{number}"
        if cells == header:
            continue
        if any(cells[len(header) :]):
            raise DataError(
                f"{place}: more cells than the header's {len(header)}; put quotes around text "
                f"with {separator!r}"
            )
        cells = [*cells, *[""] * len(header)]
        if label_at is not None and value_at is not None:
            yield place, cells[label_at], cells[value_at]
        elif len(header) > 1 and cells[0] and cells[0] == header[0]:
            raise DataError(f"{path}:{first}: no header row. Name the columns 'label' and 'value'")
        else:
            yield from ((place, *pair) for pair in zip(header, cells, strict=False))


def _find_header(path: Path, lines: list[str]) -> tuple[int, str]:
    """The first line with several names, unless a one-column list began above it."""
    usual = "\t" if path.suffix.lower() == ".tsv" else ","
    lone: list[int] = []
    for number, line in enumerate(lines[:LINES_ABOVE_HEADER]):
        splits = {
            separator: next(csv.reader([line[:10_000]], delimiter=separator), [])
            for separator in usual + SEPARATORS
        }
        separator = max(splits, key=lambda separator: len(splits[separator]))
        names = {cell.strip().lower() for cell in splits[separator]} - {""}
        if len(names) > 1:
            follows_a_list = lone and lone[-1] == number - 1 and separator not in lines[number - 1]
            if not follows_a_list or (names & _LABEL_HEADINGS and names & _VALUE_HEADINGS):
                return number, separator
            break
        if names:
            lone.append(number)
    return (lone[0] if lone else 0), usual


_READERS = {
    ".txt": _from_text,
    ".csv": _from_table,
    ".tsv": _from_table,
    ".yml": _from_yaml,
    ".yaml": _from_yaml,
    ".json": _from_json,
}
