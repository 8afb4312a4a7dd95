"""Slots as spans and as tags. This is the only module that knows the BIO tagging schemes."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from .nluaug_core_errors import DataError
from .nluaug_core_segmentation import Offsets

OUTSIDE = "O"
_CONTINUING, _CLOSING = "IEL", "ELSU"
_OPENING_FORM = {"I": "B", "E": "S", "L": "U"}


class Span(NamedTuple):
    """A slot from `start` up to, not including, `end`: in tokens, or in characters if so named."""

    start: int
    end: int
    label: str


@lru_cache(maxsize=1 << 14)
def spans_of(tags: tuple[str, ...]) -> tuple[Span, ...]:
    """Read IOB, BIOES or BILOU tags. As in conlleval, an orphan `I-` starts a span."""
    spans: list[Span] = []
    open_label = None
    for position, tag in enumerate(tags):
        if tag in (OUTSIDE, "o"):
            open_label = None
            continue
        if not is_tag(tag):
            raise DataError(f"{tag!r} is not a slot tag; expected O, B-label or I-label")
        prefix, label = tag[0].upper(), tag[2:]
        if prefix in _CONTINUING and label == open_label:
            spans[-1] = Span(spans[-1].start, position + 1, label)
        else:
            spans.append(Span(position, position + 1, label))
        open_label = None if prefix in _CLOSING else label
    return tuple(spans)


def is_tag(tag: object) -> bool:
    if not isinstance(tag, str):
        return False
    return tag in (OUTSIDE, "o") or (len(tag) > 2 and tag[1] == "-" and tag[0].upper() in "BIELSU")


def tags_of(spans: Iterable[Span], length: int) -> list[str]:
    """IOB2 tags."""
    tags = [OUTSIDE] * length
    for start, end, label in spans:
        tags[start:end] = [f"B-{label}"] + [f"I-{label}"] * (end - start - 1)
    return tags


def scheme_of(tags: Iterable[str]) -> str:
    """The prefixes of a span's first, inner, last and only word."""
    prefixes = {tag[0].upper() for tag in tags}
    return "BIES" if prefixes & set("ES") else "BILU" if prefixes & set("LU") else "BIIB"


@lru_cache(maxsize=1 << 14)
def span_tags(label: str, length: int, scheme: str) -> tuple[str, ...]:
    first, inner, last, only = (f"{prefix}-{label}" for prefix in scheme)
    return (only,) if length == 1 else (first, *[inner] * (length - 2), last)


@lru_cache(maxsize=1 << 14)
def movable(tags: tuple[str, ...]) -> tuple[str, ...]:
    """Turn an `I-` that starts a slot into `B-`, or it would join a slot moved in before it."""
    opened = list(tags)
    for span in spans_of(tags):
        first = tags[span.start]
        opened[span.start] = _OPENING_FORM.get(first[0].upper(), first[0]) + first[1:]
    return tuple(opened)


def tag_set(labels: Iterable[str]) -> list[str]:
    return [OUTSIDE, *(f"{prefix}-{label}" for label in sorted(set(labels)) for prefix in "BI")]


def may_follow(previous: str, tag: str) -> bool:
    return not tag.startswith("I-") or previous[2:] == tag[2:]


def project(spans: Sequence[Span], words: Offsets) -> list[Span]:
    """Move character spans onto words. A span takes every word that it touches.

    A word that two spans touch goes to the one that has no other word, or else to the one that
    covers more of it. A span that is left with no word is lost.
    """
    claims: dict[int, list[tuple[bool, int, int]]] = {}
    for number, span in enumerate(spans):
        overlaps = {
            position: min(end, span.end) - max(start, span.start)
            for position, (start, end) in enumerate(words)
            if start < span.end and span.start < end
        }
        for position, overlap in overlaps.items():
            claims.setdefault(position, []).append((len(overlaps) > 1, -overlap, number))
    projected: list[Span] = []
    previous = None
    for position in sorted(claims):
        owner = min(claims[position])[2]
        if owner == previous:
            projected[-1] = projected[-1]._replace(end=position + 1)
        else:
            projected.append(Span(position, position + 1, spans[owner].label))
        previous = owner
    return projected
