"""What every format is, and the pieces that readers share."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from ..core.errors import DataError
from ..core.rows import Row
from ..core.tags import spans_of, tags_of
from ..core.utterance import Utterance, check_length, check_row, check_unicode, gaps_of

# What a file holds besides its rows, so that it can be written back in the same form.
Layout = dict[str, Any]


class Entry(NamedTuple):
    """A row that is yet to be parsed, so that one bad row does not hide the next."""

    place: str
    parse: Callable[[], Row]


@dataclass
class Reading:
    """The user's column names going in; the file's layout and unread columns coming out."""

    columns: Mapping[str, str] = field(default_factory=dict)
    layout: Layout = field(default_factory=dict)
    ignored: set[str] = field(default_factory=set)


@dataclass(frozen=True)
class Format:
    """`write` returns the rows in the order in which it wrote them.

    Without `holds_splits`, each split needs its own file.
    """

    name: str
    suffixes: tuple[str, ...]
    read: Callable[[Path, Reading], Iterator[Entry]]
    write: Callable[[Path, list[Row], Layout], list[Row]]
    holds_splits: bool = False
    holds_attributes: bool = False
    holds_other_columns: bool = False
    # It holds every row as it is, so it needs no file beside it.
    is_whole: bool = False


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise DataError(f"{path}:{line}: not UTF-8 text; save the file as UTF-8") from None


def read_lines(path: Path) -> list[str]:
    # Not splitlines(), which also breaks at characters that an utterance may hold.
    return read_text(path).split("\n")


def write_text(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="")


def split_words(line: str, tags: int | None = None) -> list[str]:
    """A no-break space stays inside its token, unless the number of `tags` says otherwise."""
    if len(words := line.split()) == tags:
        return words
    return [word for word in line.strip().replace("\t", " ").split(" ") if word]


def tagged(tokens: Sequence[str], tags: Sequence[str], text: str | None = None) -> Row:
    """A row from tokens and their tags in any scheme."""
    check_row(tokens, tags)
    check_length(len(text or ""))
    spans = spans_of(tuple(tags))
    utterance = Utterance(tuple(tokens), (), gaps_of(tokens, text))
    return {"text": utterance.text, "tokens": list(tokens), "slots": tags_of(spans, len(tokens))}


def parse_json(text: str) -> Any:
    try:
        value = json.loads(text)
    except json.JSONDecodeError as error:
        raise DataError(f"not valid JSON ({error.msg} at column {error.colno})") from None
    except RecursionError:
        raise DataError("the JSON is nested too deeply") from None
    if "\\ud" in text.lower():
        check_unicode(to_json(value))
    return value


def to_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)


def cannot_hold(format_name: str, row: Row, what: str) -> DataError:
    return DataError(
        f"The {format_name} format cannot hold {what} (row {row['id']}: {row['text'][:80]!r}). "
        "JSONL and Parquet hold everything."
    )
