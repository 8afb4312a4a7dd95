"""Notes keep, inside a saved file, what its format has no place for: above all, provenance.

A note is a dict of the fields in which a row differs from what a reader gets without it. It also
has `at`, the row's position if the format moved it, and two digests of what the reader gets:
`words` of the text, and `content` of the tokens and labels. The digests find the row of a note
that is kept in a list, and tell whether the user has edited the row since.
"""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from hashlib import blake2b
from operator import eq
from typing import Any, cast

from ..core.errors import DataError
from ..core.rows import ORIGINAL, Row
from ..core.schema import PROVENANCE
from ..core.tags import spans_of
from ..core.text_files import parse_json
from ..core.utterance import check_row, check_tree
from .features import ALL_FEATURES

# The key of a row's position, in a note and in the row that it is applied to.
AT = "at"
# These stay true of a row that the user has edited. The other fields describe its very words.
_LASTING = (*PROVENANCE, "corpus", "language", "split")
_FIELDS = (*ALL_FEATURES, "split")
_WORDING = frozenset(_FIELDS).difference(_LASTING)
_ALWAYS, _ALL = {*_LASTING, AT}, {*_FIELDS, AT}
_NOTED = "is_noted"
_TEXT_TYPES = frozenset({str, type(None)})

Key = Callable[[Row], str]


def words_key(row: Row) -> str:
    return _short_digest("".join(row["text"].split()))


def content_key(row: Row) -> str:
    return _short_digest("\t".join([*row["tokens"], *row["slots"], row.get("intent") or ""]))


def _short_digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=5).hexdigest()


def note_for(row: Row, read: Row, at: int | None, is_listed: bool) -> Row | None:
    """What must be added to `read` to give `row`.

    Args:
        row: The row that was written.
        read: What a reader got for it.
        at: Its position before the format put the rows in another order, if it did.
        is_listed: Whether the note is kept in a list, away from its row.
    """
    note = {name: row[name] for name in _FIELDS if name in row and row[name] != read.get(name)}
    # A reader fills these in by itself.
    if note.get("augmentation") == ORIGINAL:
        del note["augmentation"]
        if note.get("source_id") == row["id"]:
            del note["source_id"]
    if is_listed:
        note["words"] = words_key(read)
    if is_listed or not _WORDING.isdisjoint(note):
        note["content"] = content_key(read)
    if at is not None:
        note[AT] = at
    return note or None


def apply(note: Any, row: Row, content: Key = content_key) -> None:
    """Add a note, or its JSON, to its row. An edited row takes only the provenance."""
    _add(_checked(note), row, content)


def _add(note: Row, row: Row, content: Key) -> None:
    is_unedited = not _WORDING.isdisjoint(note) and note.get("content") == content(row)
    for name in note.keys() & (_ALL if is_unedited else _ALWAYS):
        row[name] = note[name]
    row[_NOTED] = True
    if is_unedited:
        try:
            check_row(row["tokens"], row["slots"])
            spans_of(tuple(row["slots"]))
            if row.get("heads") is not None:
                check_tree(row["heads"], row.get("deprels"), len(row["tokens"]))
        except (DataError, TypeError) as error:
            raise DataError(f"the nluaug note is damaged: {error}") from None


def is_noted(row: Row) -> bool:
    return _NOTED in row


def _checked(note: Any) -> Row:
    try:
        if isinstance(note, str):
            # Parsed one by one, each note would have its own copy of the same keys.
            note = parse_json(note)
            note = dict(zip(map(sys.intern, note), note.values(), strict=True))
        is_sound = isinstance(note.get(AT, 0), int) and _TEXT_TYPES.issuperset(
            map(type, map(note.get, (*_LASTING, "words", "content")))
        )
    except (DataError, TypeError, AttributeError):
        is_sound = False
    if not is_sound:
        raise DataError(f"the nluaug note is damaged: {str(note)[:60]}")
    return cast(Row, note)


def apply_listed(
    notes: Sequence[Any], rows: Sequence[Row], content: Key = content_key, words: Key = words_key
) -> None:
    """Give each row its note from a list, in a file that the user may have edited or reordered."""
    notes = [_checked(note) for note in notes if note]
    found = _matched(notes, rows, content, words)
    # A row that the user added belongs to the same corpus and language as all the others.
    names = ("corpus", "language", "split") if None in found else ()
    shared = {name: {note.get(name) for note in notes} for name in names}
    for row, number in zip(rows, found, strict=True):
        if number is not None:
            _add(notes[number], row, content)
        else:
            row |= {n: min(v) for n, v in shared.items() if len(v) == 1 and not row.get(n)}


def corpus_cells(notes: Sequence[Any]) -> set[str]:
    """The values of `corpus` in a list of notes."""
    return {_checked(note).get("corpus") or "" for note in notes if note}


def _matched(notes: list[Row], rows: Sequence[Row], content: Key, words: Key) -> list[int | None]:
    """The position of each row's note."""
    if len(notes) == len(rows) and all(
        map(eq, map(content, rows), (n.get("content") for n in notes))
    ):
        # Nobody has edited the file.
        return list(range(len(rows)))
    found: list[int | None] = [None] * len(rows)
    unused = dict(enumerate(notes))
    for name, key in (("content", content), ("words", words)):
        waiting: dict[str | None, list[int]] = {}
        for number, note in reversed(unused.items()):
            waiting.setdefault(note.get(name), []).append(number)
        for position, row in enumerate(rows):
            if found[position] is None and (numbers := waiting.get(key(row))):
                found[position] = number = numbers.pop()
                del unused[number]
    # A row that was reworded stands where its note's row stood: after the same neighbour.
    previous: int | None = -1
    for position in range(len(rows)):
        if found[position] is None and previous is not None and previous + 1 in unused:
            found[position] = previous + 1
            del unused[previous + 1]
        previous = found[position]
    return found


def in_order(rows: Iterable[Row]) -> Iterator[Row]:
    """The rows as they were before their format moved them. Added rows may come last."""
    rest = iter(rows)
    for row in rest:
        if AT in row:
            yield from sorted([row, *rest], key=lambda row: row.get(AT, sys.maxsize))
        else:
            yield row
