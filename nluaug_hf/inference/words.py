"""Plain words: those of a text, without the punctuation and emoji that carry no meaning.

A mark is loose unless it is part of something, as in `7:30`, `e-mail` and `-5`. A model reads only
the loose marks that its training rows showed to matter, and never the punctuation that ends a text.
"""

from collections.abc import Container, Iterator
from typing import NamedTuple

import regex

from ..core.segmentation import Offsets, icu_words
from .composing import composed_words, plain

_STOPS = r"\p{Terminal_Punctuation}…¿¡"
_STOP = regex.compile(rf"[{_STOPS}]+")
_EMOJI = regex.compile(r"[\p{Extended_Pictographic}\p{Regional_Indicator}]+")
_MARK = regex.compile(rf"[{_STOPS}\p{{Quotation_Mark}}\p{{Pd}}\p{{Ps}}\p{{Pe}}~*^]+")
_LETTER = regex.compile(r"[\p{L}\p{M}]")
_UP_TO_A_COLON = regex.compile(r"[^:]+|:")


class LooseMark(NamedTuple):
    position: int
    # The mark with the word that it touches on its left, as in `p.m.`, or else None.
    abbreviation: str | None
    # Whether it is sentence punctuation that no word follows.
    is_closing: bool


def all_words(text: str) -> tuple[list[str], Offsets]:
    """The words and marks in their plain spelling, and where each stands in the text."""
    return composed_words(text, _cut, plain)


def plain_words(text: str, marks: Container[str]) -> tuple[list[str], Offsets]:
    """Without the loose marks that are not among `marks`, unless the text has nothing else."""
    words, offsets = all_words(text)
    unread = {
        position
        for position, abbreviation, is_closing in loose_marks(words, offsets)
        if abbreviation not in marks and (is_closing or words[position] not in marks)
    }
    if len(unread) == len(words):
        unread = {position for position in unread if not _EMOJI.match(words[position])}
    if not 0 < len(unread) < len(words):
        return words, offsets
    kept = [position for position in range(len(words)) if position not in unread]
    return [words[position] for position in kept], [offsets[position] for position in kept]


def loose_marks(words: list[str], offsets: Offsets) -> Iterator[LooseMark]:
    """From the last to the first."""
    is_last = True
    for position in reversed(range(len(words))):
        word = words[position]
        is_mark = not word.isalnum() and _MARK.fullmatch(word)
        if not is_mark and (word.isalnum() or not _EMOJI.match(word)):
            is_last = False
            continue
        start, end = offsets[position]
        left = words[position - 1] if position and offsets[position - 1][1] == start else " "
        touches = position + 1 < len(words) and offsets[position + 1][0] == end
        right = words[position + 1] if touches else " "
        if not (is_mark and _joins(left[-1], word, right[0])):
            abbreviation = left.lower() + word if _LETTER.match(left[-1]) else None
            yield LooseMark(position, abbreviation, is_last and is_stop(word))


def is_stop(word: str) -> bool:
    """Whether it is punctuation that ends a sentence or a clause."""
    return bool(_STOP.match(word))


def _joins(left: str, mark: str, right: str) -> bool:
    if is_stop(mark):
        return left.isdigit() and right.isdigit()
    return (left.isalnum() and right.isalnum()) or (mark == "-" and right.isdigit())


def _cut(text: str) -> Offsets:
    """ICU's words, which would keep `meteo:Roma` in one piece."""
    if ":" not in text:
        return icu_words(text)
    return [
        part.span()
        for start, end in icu_words(text)
        for part in _UP_TO_A_COLON.finditer(text, start, end)
    ]
