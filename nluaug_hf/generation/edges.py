"""The same slot edges for the same kind of value, across replies that never saw each other."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..core.rows import Row
from ..core.segmentation import is_punctuation
from ..core.tags import OUTSIDE, Span, spans_of, tags_of

# A model's rows have a habit when one side has over this many times the votes of the other.
_CLEAR = 3


class _Seam(NamedTuple):
    """A word that is a slot's first or last, or that stands just outside it."""

    # The slot's label, its side, and the word.
    place: tuple[str, str, str]
    is_inside: bool
    # The slot as it would be with the word on the other side.
    moved: Span


def _seams(row: Row, span: Span) -> Iterator[_Seam]:
    (start, end, label), tokens = span, row["tokens"]
    for side, at, is_inside, moved in (
        ("start", start - 1, False, Span(start - 1, end, label)),
        ("end", end, False, Span(start, end + 1, label)),
        ("start", start, True, Span(start + 1, end, label)),
        ("end", end - 1, True, Span(start, end - 1, label)),
    ):
        is_free = 0 <= at < len(tokens) and row["slots"][at] == OUTSIDE
        if (end - start > 1 if is_inside else is_free) and not is_punctuation(tokens[at]):
            yield _Seam((label, side, tokens[at].casefold()), is_inside, moved)


def _spans(row: Row) -> tuple[Span, ...]:
    return spans_of(tuple(row["slots"]))


def _value(row: Row, span: Span) -> tuple[str, ...]:
    return span.label, *map(str.casefold, row["tokens"][span.start : span.end])


def _votes(rows: Sequence[Row]) -> dict[tuple[str, str, str], Counter[bool]]:
    votes: dict[tuple[str, str, str], Counter[bool]] = defaultdict(Counter)
    for seam in (seam for row in rows for span in _spans(row) for seam in _seams(row, span)):
        votes[seam.place][seam.is_inside] += 1
    return votes


def with_even_edges(rows: Sequence[Row], gold: Sequence[Row]) -> list[Row]:
    """The `rows`, with a word such as `at` on its usual side of each slot's edge.

    The `gold` rows decide where they have the word, and elsewhere a clear majority does.
    """
    by_gold, by_rows = _votes(gold), _votes(rows)
    values = {_value(row, span) for row in (*gold, *rows) for span in _spans(row)}

    def is_unusual(row: Row, seam: _Seam) -> bool:
        if votes := by_gold.get(seam.place):
            return votes[not seam.is_inside] > votes[seam.is_inside]
        votes = by_rows[seam.place]
        # `The Wall` keeps its `The`, unless `Wall` is a value too.
        is_value = _value(row, seam.moved) in values
        return is_value and votes[not seam.is_inside] > _CLEAR * votes[seam.is_inside]

    def evened(row: Row) -> Row:
        spans = list(_spans(row))
        for number, span in enumerate(spans):
            unusual = (seam.moved for seam in _seams(row, span) if is_unusual(row, seam))
            spans[number] = next(unusual, span)
            row = row | {"slots": tags_of(spans, len(row["tokens"]))}
        return row

    return list(map(evened, rows))
