"""Tables with one token on each row, put together into one record for each utterance."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise

from ...core.errors import DataError
from ..base import Placed, Record, record_or_error
from . import cells
from .contents import Holds, held_by
from .headings import candidates, key_of
from .stream import RecordStream

_UTTERANCE = re.compile(
    r"(sentence|sent|utterance|utt|query|text|example|doc|document)_?(#|id|idx|no|nr|num\w*|index)?"
)
_POSITION = re.compile(r"(word_|token_)?(id|idx|index|no|nr|number|position)")


def reshape(stream: RecordStream) -> None:
    """Columns that change within an utterance, such as parts of speech, are left unread."""
    words = ("text" not in stream.chosen and stream.named("tokens")) or stream.named("text")
    if not words or "augmentation" in stream.names or not _are_single(stream.texts(words)):
        return
    columns = {name: texts for name in stream.names if (texts := stream.texts(name))}
    named = candidates("slots", columns, stream.chosen)
    tags = [
        name
        for name, texts in columns.items()
        if name != words and not key_of(name).startswith("intent")
        if _are_single(texts) and held_by(texts, name in named) is Holds.TAGS
    ]
    others = [name for name in columns if name not in (words, *tags)]
    markers = [name for name in others if _marks_utterances(name, stream.sample)]
    counters = [name for name in others if not markers and _counts_words(name, columns[name])]
    intent = next(iter(candidates("intent", others, stream.chosen)), None)
    continues = any(tag[:2] in ("I-", "E-", "L-") for name in tags[:1] for tag in columns[name])
    # Otherwise these are utterances of one word.
    are_tokens = (
        not intent or markers or counters or continues or key_of(words) in ("word", "token")
    )
    if not (tags and are_tokens):
        return
    groups = _groups(stream.placed, markers, {name: columns[name][0] for name in counters[:1]})
    first = list(islice(groups, 200))
    if len(first) == 1 and not markers and len(first[0]) > 1:
        raise DataError(
            f"{stream.source}: each row has one word and its tag, but nothing says where an "
            "utterance ends. Add a 'sentence_id' column, or an empty row after each utterance"
        )
    per_token = {n for n in others if n != intent and any(len(_values(g, n)) > 1 for g in first)}
    stream.intake.ignored.update(per_token)
    left_out = {words, *tags, *per_token, *(n for n in markers if key_of(n) not in ("id", "text"))}

    def joined(group: list[Placed]) -> Record:
        if len(intents := _values(group, intent or "")) > 1:
            raise DataError(f"the words of one utterance have several intents: {intents[:2]}")
        shared = {n: next(iter(_values(group, n)), None) for n in stream.names if n not in left_out}
        return shared | {name: [_cell(name, *row) for row in group] for name in (words, *tags)}

    stream.replace((g[0][0], record_or_error("a row", joined, g)) for g in chain(first, groups))


def _are_single(column: list[str]) -> bool:
    single = sum(" " not in cell and cell[:2] not in ("['", '["') for cell in column)
    return single > 0.8 * len(column)


def _marks_utterances(name: str, sample: Iterable[Record]) -> bool:
    ids = [record.get(name) for record in sample]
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


def _groups(
    placed: Iterable[Placed], markers: list[str], starts: dict[str, str]
) -> Iterator[list[Placed]]:
    """An utterance starts where a marker takes a new value, or a counter has its first again."""
    group: list[Placed] = []
    current: dict[str, str] = {}
    # A document's id does not part its sentences.
    ends_at_empty_row = all(key_of(name).startswith("doc") for name in markers)
    for row in placed:
        marks = {name: value for name in markers for value in _values([row], name)}
        restarts = any(_values([row], name) == [first] for name, first in starts.items())
        is_new = marks.items() - current.items() or (row[1] is None and ends_at_empty_row)
        if group and (is_new or restarts):
            yield group
            group = []
        current |= marks
        if row[1] is not None:
            group.append(row)
    if group:
        yield group


def _values(group: list[Placed], name: str) -> list[str]:
    """The different values that a column has in these rows."""
    found = cells.filled((record for _, record in group if type(record) is dict), name)
    return list(dict.fromkeys(str(cell).strip() for cell in found))


def _cell(name: str, place: str, record: Record | DataError) -> str:
    if isinstance(record, DataError):
        raise DataError(f"{place}: {record}")
    if (cell := cells.string(name, record.get(name))) is None:
        raise DataError(f"{name!r} is empty at {place}")
    return cell
