"""Tables with one token on each row, put together into one record for each utterance."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise
from typing import Any, NamedTuple

from ...core.errors import DataError
from ..base import Reading
from . import cells
from .contents import Holds, held_by
from .fields import Placed, Record
from .headings import Chosen, candidates, find_columns, key_of

_UTTERANCE = re.compile(
    r"(sentence|sent|utterance|utt|query|text|example|doc|document)_?(#|id|idx|no|nr|num\w*|index)?"
)
_POSITION = re.compile(r"(word_|token_)?(id|idx|index|no|nr|number|position)")


class Shape(NamedTuple):
    words: str
    tags: list[str]
    # A new utterance starts where one of these columns takes a new value.
    markers: list[str]
    # Or else where this column, which numbers the words, starts again.
    counter: str | None
    intent: str | None


def shape_of(sample: Sequence[Record], chosen: Chosen) -> Shape | None:
    """None unless these records have a word and a tag each."""
    names = list(sample[0]) if sample else []
    columns = find_columns(names, chosen)
    words = None if "text" in chosen else columns.get("tokens")
    words = words or columns.get("text")
    if not words or "augmentation" in columns:
        return None

    def column(name: str) -> list[str]:
        return [str(cell).strip() for r in sample if not cells.is_empty(cell := r.get(name))]

    if not _are_single(column(words)):
        return None
    named = candidates("slots", names, chosen)
    tags = [
        name
        for name in names
        if name != words
        and not key_of(name).startswith("intent")
        and _are_single(column(name))
        and held_by(column(name), name in named) is Holds.TAGS
    ]
    if not tags:
        return None
    others = [name for name in names if name not in (words, *tags) and column(name)]
    markers = [name for name in others if _marks_utterances(name, [r.get(name) for r in sample])]
    counter = next((name for name in others if _counts_words(name, column(name))), None)
    intent = next(iter(candidates("intent", others, chosen)), None)
    continues = any(tag[:2] in ("I-", "E-", "L-") for tag in column(tags[0]))
    if intent and not (markers or counter or continues or key_of(words) in ("word", "token")):
        # These are utterances of one word.
        return None
    return Shape(words, tags, markers, None if markers else counter, intent)


def _are_single(column: list[str]) -> bool:
    single = sum(" " not in cell and cell[:2] not in ("['", '["') for cell in column)
    return single > 0.8 * len(column)


def _marks_utterances(name: str, ids: list[Any]) -> bool:
    repeats = sum(after == before or cells.is_empty(after) for before, after in pairwise(ids))
    is_id = key_of(name) == "id" and repeats * 3 > len(ids)
    return is_id or bool(_UTTERANCE.fullmatch(key_of(name)))


def _counts_words(name: str, column: list[str]) -> bool:
    """Whether it numbers the words from 0 or 1, and starts again."""
    if not _POSITION.fullmatch(key_of(name)) or not all(map(str.isdecimal, column)):
        return False
    first, *others = column
    steps = all(int(b) == int(a) + 1 or b == first for a, b in pairwise(column))
    return first in ("0", "1") and first in others and steps


def grouped(
    source: object, placed: Iterable[Placed], shape: Shape, reading: Reading
) -> Iterator[Placed]:
    """Columns that change within an utterance, such as parts of speech, are left unread."""
    groups = _groups(placed, shape)
    first = list(islice(groups, 200))
    if len(first) == 1 and not shape.markers and len(first[0]) > 1:
        raise DataError(
            f"{source}: each row has one word and its tag, but nothing says where an utterance "
            "ends. Add a 'sentence_id' column, or an empty row after each utterance"
        )
    per_token = {
        name for group in first for name, found in _values(group).items() if len(found) > 1
    }
    per_token -= {shape.words, *shape.tags, shape.intent}
    reading.ignored.update(per_token)
    left_out = per_token | {name for name in shape.markers if key_of(name) not in ("id", "text")}
    for group in chain(first, groups):
        try:
            yield group[0][0], _joined(group, shape, left_out)
        except DataError as error:
            yield group[0][0], error


def _groups(placed: Iterable[Placed], shape: Shape) -> Iterator[list[Placed]]:
    markers, first_number = shape.markers, None
    group: list[Placed] = []
    current: dict[str, str] = {}
    # A document's id does not part its sentences.
    ends_at_empty_row = all(key_of(name).startswith("doc") for name in markers)
    for place, record in placed:
        marks, restarts = {}, False
        if isinstance(record, dict):
            if shape.counter:
                number = str(record.get(shape.counter)).strip()
                restarts = number == (first_number := first_number or number)
            marks = {
                name: mark for name in markers if (mark := cells.string(name, record.get(name)))
            }
        is_new = marks.items() - current.items() or (record is None and ends_at_empty_row)
        if group and (is_new or restarts):
            yield group
            group = []
        current |= marks
        if record is not None:
            group.append((place, record))
    if group:
        yield group


def _values(group: list[Placed]) -> dict[str, list[str]]:
    """The different values that each column has in these rows."""
    found: dict[str, list[str]] = {}
    for _, record in group:
        for name, cell in record.items() if isinstance(record, dict) else ():
            values = found.setdefault(name, [])
            if not cells.is_empty(cell) and str(cell).strip() not in values[:2]:
                values.append(str(cell).strip())
    return found


def _joined(group: list[Placed], shape: Shape, left_out: set[str]) -> Record:
    lists: dict[str, list[str]] = {name: [] for name in (shape.words, *shape.tags)}
    for place, record in group:
        if not isinstance(record, dict):
            raise DataError(f"{place}: {record}")
        for name, column in lists.items():
            if (cell := cells.string(name, record.get(name))) is None:
                raise DataError(f"{name!r} is empty at {place}")
            column.append(cell)
    values = _values(group)
    if len(values.get(shape.intent or "", ())) > 1:
        raise DataError(
            f"the words of one utterance have several intents: {values[shape.intent or ''][:2]}"
        )
    shared = {name: next(iter(values[name]), None) for name in values if name not in left_out}
    return shared | lists
