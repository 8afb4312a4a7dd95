"""What every format is, and what its reader gives."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ..core.errors import DataError
from ..core.rows import Row
from ..core.text_files import lines_of

# What a file holds besides its rows, so that it can be written back in the same form.
Layout = dict[str, Any]
# The key of a row's note: what the row has and its format has no place for. See `notes.py`.
NOTE = "nluaug"
# The key of the text that a variant was made from, in formats that quote it.
MADE_FROM = "made_from"
# The column of a translation's source. It stands beside the text for a reviewer, and is not read.
SOURCE_TEXT = "translated_from"
Record = Mapping[str, Any]
# A place and its record. The record is None for an empty row, and an error for a damaged one.
Placed = tuple[str, Any]


class Entry(NamedTuple):
    """A row that is yet to be parsed, so that one bad row does not hide the next."""

    place: str
    parse: Callable[[], Row]


@dataclass
class Intake:
    """What a reader is told about a file, and what it finds there besides the rows.

    Args:
        columns: The user's own column names, by the schema's.
        layout: Filled with what is needed to write the file back in the same form.
        ignored: Filled with the names of the columns that were not read.
        warnings: Filled with sentences to show to the user.
        labels_unread: Whether only the texts are wanted, so that labels may go unread.
        notes: Filled, before the first entry, with the notes that the file lists, or their JSON.
    """

    columns: Mapping[str, str | None] = field(default_factory=dict)
    layout: Layout = field(default_factory=dict)
    ignored: set[str] = field(default_factory=set)
    warnings: list[str] = field(default_factory=list)
    notes: list[Any] = field(default_factory=list)
    labels_unread: bool = False

    def __post_init__(self) -> None:
        if listing := self.columns.get("examples"):
            self.columns = {**self.columns, "text": listing}


@dataclass(frozen=True)
class Format:
    """A kind of file or folder.

    Args:
        name: What `format=` calls it.
        suffixes: The endings of its files. The first is used for writing.
        read: Gives an entry for each row.
        write: Writes rows, and returns them if it has moved any. None if the format is only read.
        recognizes: Whether a file with one of the suffixes holds rows of this format.
        members: For a format that is a folder, the files that it owns there; none if the folder
            is not of this format.
        holds_splits: Whether one file can hold several splits.
        holds_attributes: Whether it can hold a slot's role, group and value.
        holds_other_columns: Whether it can hold columns outside the schema.
        is_whole: Whether it holds every row exactly, and so needs no notes.
        lists_notes: Whether it keeps the rows' notes in one list, and not each with its row.
    """

    name: str
    suffixes: tuple[str, ...]
    read: Callable[[Path, Intake], Iterator[Entry]]
    write: Callable[[Path, list[Row], Layout], list[Row] | None] | None = None
    recognizes: Callable[[Path], bool] | None = None
    members: Callable[[Path], list[Path]] | None = None
    holds_splits: bool = False
    holds_attributes: bool = False
    holds_other_columns: bool = False
    is_whole: bool = False
    lists_notes: bool = False


table_format = partial(Format, holds_splits=True, holds_attributes=True, holds_other_columns=True)


def has_keys(document: Any, *keys: str) -> bool:
    return isinstance(document, dict) and all(key in document for key in keys)


def numbered(source: object, items: Iterable[Any]) -> Iterator[Placed]:
    name = str(source)
    return ((f"{name}: row {number}", item) for number, item in enumerate(items, start=1))


def line_entries(path: Path, parse: Callable[[str], Row]) -> Iterator[Entry]:
    """For a format with a row on each line."""
    numbered = enumerate(lines_of(path), start=1)
    return (Entry(f"{path}:{n}", partial(parse, line)) for n, line in numbered if line.strip())


@contextmanager
def expecting(what: str, source: object = None) -> Iterator[None]:
    """Report a missing key or a value of the wrong type as bad data, and name its source."""
    place = f"{source}: " if source else ""
    try:
        yield
    except (LookupError, TypeError, AttributeError, RecursionError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else str(error)
        raise DataError(f"{place}not {what} that can be read: {cause}") from None
    except DataError as error:
        raise DataError(f"{place}{error}") from None


def record_or_error(what: str, convert: Callable[[Any], Any], item: Any) -> Any:
    """One damaged item is a bad row, and does not hide the others."""
    try:
        with expecting(what):
            return convert(item)
    except DataError as error:
        return error


def cannot_hold(format_name: str, row: Row, what: str) -> DataError:
    return DataError(
        f"The {format_name} format cannot hold {what} (row {row['id']}: {row['text'][:80]!r}). "
        "JSONL and Parquet hold everything."
    )
