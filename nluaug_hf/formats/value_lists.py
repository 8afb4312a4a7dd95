"""Files in which the user lists slot values by label."""

import os
from pathlib import Path

from yaml import MappingNode, ScalarNode, SequenceNode

from ..core.errors import DataError
from ..core.files import StrPath
from ..core.text_files import read_json, read_lines
from ..operations.listed import Entries, ValueLists, collected, entries_of
from .base import Intake
from .rasa import nlu_yaml
from .rasa.yaml_nodes import compose, fields
from .tables.table import cells_of, separators, table_lines

_LABEL_HEADINGS = {"label", "labels", "slot", "entity"}
_VALUE_HEADINGS = {"value", "values", "text", "example"}


def read_value_lists(source: StrPath) -> ValueLists:
    """The lists in a file, or in all the files of a folder."""
    path = Path(source).expanduser()
    return ValueLists(collected(_from_path(path), path), os.fspath(path))


def _from_path(path: Path) -> Entries:
    if not path.exists():
        raise DataError(f"{path}: no such file or folder of values")
    if not path.is_dir() and path.suffix.lower() not in _READERS:
        raise DataError(f"{path}: a file of values ends in one of {', '.join(_READERS)}")
    for file in sorted(path.glob("[!.]*")) if path.is_dir() else [path]:
        if read := _READERS.get(file.suffix.lower()):
            yield from read(file)


def _from_text(path: Path) -> Entries:
    for number, line in enumerate(read_lines(path), start=1):
        yield f"{path}:{number}", path.stem, line


def _from_yaml(path: Path) -> Entries:
    """As nodes, so that `no`, `007` and `5:30` stay as they were typed."""
    document = compose(path)
    if "nlu" in fields(document):
        list(nlu_yaml.read(path, intake := Intake()))
        lookups = intake.layout.get("lookup", ())
        yield from ((str(path), label, value) for label, values in lookups for value in values)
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
    separator = separators(path, lines)[0]
    rows = [(n, [cell.strip() for cell in row]) for n, row in cells_of(path, lines, 0, separator)]
    rows = [(number, cells) for number, cells in rows if any(cells)]
    # Where most rows have several cells, a row above them that has one is a title.
    wide = [at for at, (_, cells) in enumerate(rows) if sum(map(bool, cells)) > 1]
    is_wide = (
        wide and sum(len(cells) > 1 for _, cells in rows[wide[0] :]) * 2 > len(rows) - wide[0] > 1
    )
    (first, header), *body = rows[wide[0] if is_wide else 0 :] or [(1, [])]
    label_at, value_at = (
        next((at for at, heading in enumerate(header) if heading.lower() in names), None)
        for names in (_LABEL_HEADINGS, _VALUE_HEADINGS)
    )
    for number, cells in (row for row in body if row[1] != header):
        place, cells = f"{path}:{number}", [*cells, *[""] * len(header)]
        if any(cells[len(header) :]):
            raise DataError(
                f"{place}: more cells than the header's {len(header)}; quote {separator!r}"
            )
        if label_at is not None and value_at is not None:
            yield place, cells[label_at], cells[value_at]
        elif len(header) > 1 and cells[0] and cells[0] == header[0]:
            raise DataError(f"{path}:{first}: no header row. Name the columns 'label' and 'value'")
        else:
            yield from ((place, *pair) for pair in zip(header, cells, strict=False))


_READERS = {
    ".txt": _from_text,
    ".csv": _from_table,
    ".tsv": _from_table,
    ".yml": _from_yaml,
    ".yaml": _from_yaml,
    ".json": lambda path: entries_of(read_json(path), path),
}
