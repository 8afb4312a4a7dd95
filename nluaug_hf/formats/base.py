"""What every format is, and the pieces that readers share."""

import json
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate, chain, pairwise
from operator import add
from pathlib import Path
from typing import Any, NamedTuple

from ..core.errors import DataError
from ..core.rows import Row
from ..core.segmentation import Offsets, icu_words, is_unspaced
from ..core.tags import OUTSIDE, Span, span_tags, spans_of, tags_of
from ..core.utterance import (
    Attributes,
    check_length,
    check_row,
    check_unicode,
    clean_attributes,
    gaps_of,
)

# What a file holds besides its rows, so that it can be written back in the same form.
Layout = dict[str, Any]
# The key of a row's note: what the row has and its format has no place for. See `notes.py`.
NOTE = "nluaug"
# The key of the text that a variant was made from, in formats that quote it.
MADE_FROM = "made_from"


class Entry(NamedTuple):
    """A row that is yet to be parsed, so that one bad row does not hide the next."""

    place: str
    parse: Callable[[], Row]


@dataclass
class Reading:
    """What a reader is told about a file, and what it finds there besides the rows.

    Args:
        columns: The user's own column names, by the schema's.
        layout: Filled with what is needed to write the file back in the same form.
        ignored: Filled with the names of the columns that were not read.
        warnings: Filled with sentences to show to the user.
        language: The language that the user named, if any.
        labels_unread: Whether only the texts are wanted, so that labels may go unread.
        notes: Filled, before the first entry, with the notes that the file lists, or their JSON.
    """

    columns: Mapping[str, str | None] = field(default_factory=dict)
    layout: Layout = field(default_factory=dict)
    ignored: set[str] = field(default_factory=set)
    warnings: list[str] = field(default_factory=list)
    language: str | None = None
    notes: list[Any] = field(default_factory=list)
    labels_unread: bool = False


@dataclass(frozen=True)
class Format:
    """A kind of file or folder.

    Args:
        name: What `format=` calls it.
        suffixes: The endings of its files. The first is used for writing.
        read: Gives an entry for each row.
        write: Writes rows and returns them in the order written. None if it is only read.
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
    read: Callable[[Path, Reading], Iterator[Entry]]
    write: Callable[[Path, list[Row], Layout], list[Row]] | None = None
    recognizes: Callable[[Path], bool] | None = None
    members: Callable[[Path], list[Path]] | None = None
    holds_splits: bool = False
    holds_attributes: bool = False
    holds_other_columns: bool = False
    is_whole: bool = False
    lists_notes: bool = False


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise DataError(f"{path}:{line}: not UTF-8 text; save the file as UTF-8") from None


def read_lines(path: Path) -> list[str]:
    # Not splitlines(), which also breaks at characters that an utterance may hold.
    return read_text(path).split("\n")


def lines_of(path: Path) -> Iterator[str]:
    """The lines with their ends, without holding the whole file."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            yield from file
    except UnicodeDecodeError:
        # This raises the error that names the line.
        read_text(path)


def beginning(path: Path) -> str:
    """Enough of a file to tell its format, whatever its encoding."""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return file.read(1 << 16)


def write_lines(path: Path, lines: Iterable[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(f"{line}\n" for line in lines)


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
    spaced = " ".join(tokens)
    if text is not None and text != spaced:
        spaced = "".join(map(add, tokens, gaps_of(tokens, text)))
    return {"text": spaced, "tokens": list(tokens), "slots": list(_in_iob2(tuple(tags)))}


@lru_cache(maxsize=1 << 14)
def _in_iob2(tags: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(tags_of(spans_of(tags), len(tags)))


def tagged_with_blanks(tokens: Sequence[str], tags: Sequence[str], text: str | None) -> Row:
    """As `tagged`, but tokens that are empty or a space are left out, and slots close up."""
    if len(tokens) == len(tags) and not all(map(str.strip, tokens)):
        kept = list(accumulate((bool(token.strip()) for token in tokens), initial=0))
        spans = [Span(kept[start], kept[end], name) for start, end, name in spans_of(tuple(tags))]
        tokens = [token for token in tokens if token.strip()]
        tags = tags_of((span for span in spans if span.start < span.end), len(tokens))
    return tagged(tokens, tags, text)


def is_by_character(tokens: Sequence[str]) -> bool:
    """Whether these tokens are the single characters of a script that is written unspaced."""
    unspaced = [token for token in tokens if token and is_unspaced(token[0])]
    return len(unspaced) * 2 > len(tokens) and all(len(token) == 1 for token in unspaced)


def spanned(
    text: str,
    spans: Sequence[Span],
    attributes: Sequence[Attributes | None] | None = None,
    cut: Callable[[str], Offsets] = icu_words,
) -> Row:
    """A row from a text and its slots. A word is cut again at a slot's edge inside it.

    Args:
        text: The utterance.
        spans: In characters and in order. None overlaps another, or has a space at either end.
        attributes: The role, group and value of each span.
        cut: Finds the words of a text.
    """
    check_length(len(text))
    quick = _between_spaces(text, spans) if cut is icu_words else None
    tokens, tags, is_cut_again = quick or _at_edges(text, spans, cut(text))
    if not tokens:
        raise DataError("the utterance is empty")
    return {
        "text": text.strip(),
        "tokens": tokens,
        "slots": tags,
        "slot_attributes": clean_attributes(attributes) if any(attributes or ()) else None,
        "has_edge_inside_word": is_cut_again,
    }


def _at_edges(
    text: str, spans: Sequence[Span], whole: Offsets
) -> tuple[list[str], list[str], bool]:
    edges = {edge for span in spans for edge in span[:2]}
    cuts = ([a, *sorted(edges.intersection(range(a + 1, b))), b] for a, b in whole)
    words = [word for cut in cuts for word in pairwise(cut)]
    starts = [start for start, _ in words]
    in_words = [Span(bisect_left(starts, a), bisect_left(starts, b), name) for a, b, name in spans]
    tokens = [text[start:end] for start, end in words]
    return tokens, tags_of(in_words, len(words)), len(words) > len(whole)


def _between_spaces(text: str, spans: Sequence[Span]) -> tuple[list[str], list[str], bool] | None:
    """The same as `_at_edges` and several times as fast, if every edge is at a space.

    ICU always breaks at a space, so it need see each string between two spaces only once.
    """
    tokens: list[str] = []
    tags: list[str] = []
    position = 0
    for start, end, label in spans:
        if (start and text[start - 1] != " ") or text[end : end + 1] not in " ":
            return None
        tokens += chain.from_iterable(map(_words_in, text[position:start].split(" ")))
        tags += [OUTSIDE] * (len(tokens) - len(tags))
        tokens += chain.from_iterable(map(_words_in, text[start:end].split(" ")))
        tags += span_tags(label, len(tokens) - len(tags), "BIIB")
        position = end
    tokens += chain.from_iterable(map(_words_in, text[position:].split(" ")))
    return tokens, tags + [OUTSIDE] * (len(tokens) - len(tags)), False


@lru_cache(maxsize=1 << 14)
def _words_in(chunk: str) -> tuple[str, ...]:
    return tuple(chunk[start:end] for start, end in icu_words(chunk))


def read_json(path: Path) -> Any:
    """A whole JSON file. The value is shared between callers, so it must not be changed."""
    status = path.stat()
    return _json_in(path.resolve(), path, status.st_mtime_ns, status.st_size)


# A file is parsed to recognize its format, and then again to read it.
@lru_cache(maxsize=1)
def _json_in(resolved: Path, path: Path, *version: int) -> Any:
    text = read_text(path)
    try:
        return parse_json(text)
    except DataError as error:
        raise DataError(f"{path}:{getattr(error.__context__, 'lineno', 1)}: {error}") from None


def json_or_none(path: Path) -> Any:
    try:
        return read_json(path)
    except DataError:
        return None


def parse_json(text: str) -> Any:
    try:
        value = json.loads(text)
    except json.JSONDecodeError as error:
        raise DataError(f"not valid JSON ({error.msg} at column {error.colno})") from None
    except RecursionError:
        raise DataError("the JSON is nested too deeply") from None
    if "\\ud" in text or "\\uD" in text:
        check_unicode(to_json(value))
    return value


to_json = json.JSONEncoder(ensure_ascii=False, default=str).encode


def cannot_hold(format_name: str, row: Row, what: str) -> DataError:
    return DataError(
        f"The {format_name} format cannot hold {what} (row {row['id']}: {row['text'][:80]!r}). "
        "JSONL and Parquet hold everything."
    )
