"""Tables with one token on each row, put together into one record for each utterance."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise
from typing import NamedTuple

from ..core.errors import DataError
from ..core.tags import is_tag
from . import cells
from .base import Reading
from .contents import Holds, held_by
from .fields import Record
from .headings import Chosen, candidates, find_columns, key_of

Placed = tuple[str, Record | DataError | None]

_UTTERANCE = re.compile(
    r"(sentence|sent|utterance|utt|query|text|example|doc|document)_?(#|id|idx|no|nr|num\w*|index)?"
)


class Shape(NamedTuple):
    words: str
    tags: list[str]
    # A new utterance starts where one of these columns takes a new value.
    markers: list[str]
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

    def is_single(name: str) -> bool:
        found = column(name)
        return sum(" " not in cell and cell[:2] not in ("['", '["') for cell in found) > 0.8 * len(
            found
        )

    if not is_single(words):
        return None
    named = candidates("slots", names, chosen)
    tags = [
        name
        for name in names
        if name != words
        and not key_of(name).startswith("intent")
        and held_by(column(name), name in named) is Holds.TAGS
        and sum(map(is_tag, column(name))) > 0.8 * len(column(name))
    ]
    if not tags or not all(len(cell.split()) == 1 for cell in column(tags[0])[:1]):
        return None

    def marks_utterances(name: str) -> bool:
        if not column(name) or _UTTERANCE.fullmatch(key_of(name)):
            return bool(column(name))
        ids = [record.get(name) for record in sample]
        repeats = sum(after == before or cells.is_empty(after) for before, after in pairwise(ids))
        return key_of(name) == "id" and repeats * 3 > len(ids)

    markers = [name for name in names if name not in (words, *tags) and marks_utterances(name)]
    intent = next(iter(candidates("intent", set(names) - set(tags), chosen)), None)
    is_named_for_a_word = key_of(words) in ("word", "token")
    continues = any(tag[0] in "IEL" for tag in column(tags[0]))
    if intent and not (markers or is_named_for_a_word or continues):
        # These are utterances of one word.
        return None
    return Shape(words, tags, markers, intent)


def grouped(
    source: object, placed: Iterable[Placed], shape: Shape, reading: Reading
) -> Iterator[Placed]:
    """Columns that change within an utterance, such as parts of speech, are left unread."""
    groups = _groups(placed, shape.markers)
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


def _groups(placed: Iterable[Placed], markers: list[str]) -> Iterator[list[Placed]]:
    group: list[Placed] = []
    current: dict[str, str] = {}
    # A document's id does not part its sentences.
    ends_at_empty_row = all(key_of(name).startswith("doc") for name in markers)
    for place, record in placed:
        marks = {}
        if isinstance(record, dict):
            marks = {
                name: mark for name in markers if (mark := cells.string(name, record.get(name)))
            }
        is_new = marks.items() - current.items() or (record is None and ends_at_empty_row)
        if group and is_new:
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
