"""What the words on either side of a slot ask of the value between them."""

import unicodedata
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

import regex

from ..core.segmentation import APOSTROPHES, is_inside_word, lower
from ..core.tags import Span
from ..core.utterance import Utterance
from . import turkish
from .function_words import BEFORE_CONSONANTS, BEFORE_VOWELS

_MARK = f"[{APOSTROPHES}]"
# An elision is typed as `l'ora`, `l' ora` or `l ' ora`. In `play 'Help'` the mark is a quote.
_ELISION = regex.compile(rf"\p{{L}}(?:{_MARK} ?| {_MARK} )$")
_SUFFIX = regex.compile(rf"(?:{_MARK}| {_MARK} ?)([\p{{L}}\p{{M}}]++)(?!{_MARK})")
_OWN_SUFFIX = regex.compile(rf"(?<=[\w.]) ?{_MARK} ?([\p{{L}}\p{{M}}]+)$")
_LETTERS = regex.compile(r"[\p{L}\p{M}]+")
_VOWEL = regex.compile(r"[aeiouyı]\p{M}*")
_ORDINALS = ("st", "nd", "rd", "th")


class Seams(NamedTuple):
    """What the neighbours of one slot in one row demand of its value."""

    # What the word before wants the value to begin with: "vowel", "consonant" or "".
    onset: str = ""
    # The letters that are written on to the value's end.
    suffix: str = ""
    has_apostrophe: bool = False


FREE = Seams()


def seams_of(utterance: Utterance, span: Span) -> Seams:
    tokens, gaps, language = utterance.tokens, utterance.gaps, utterance.language
    start, end, _ = span
    onset = _onset_after(tokens[start - 1], language) if start else ""
    if onset == "consonant" and _onset(tokens[start]) != onset:
        onset = ""
    elif start and tokens[start - 1][-1] in APOSTROPHES:
        is_elision = _ELISION.search(_written(utterance, max(0, start - 2), start))
        onset = "vowel" if is_elision and _onset(tokens[start]) != "consonant" else ""
    if end < len(tokens) and tokens[end][0] in APOSTROPHES:
        if found := _SUFFIX.match(gaps[end - 1] + _written(utterance, end, end + 3)):
            return Seams(onset, lower(found[1], language), True)
    elif end < len(tokens) and not gaps[end - 1] and is_inside_word(*tokens[end - 1 : end + 1]):
        found = _LETTERS.match(tokens[end])
        return Seams(onset, lower(found[0], language) if found else "")
    return Seams(onset) if onset else FREE


def suffix_after(
    new: str, known: Collection[Seams], old: str, seams: Seams, language: str | None
) -> str | None:
    """The suffix to write when `new` takes the place of `old`: "" for none, None if it cannot.

    `known` are the seams that the training rows give `new`. They outrank its spelling.
    """
    if seams.onset and _onset(new) != seams.onset and all(s.onset != seams.onset for s in known):
        return None
    if language == "tr" and _own_case(new) != _own_case(old):
        return None
    if not seams.suffix:
        return ""
    suffixes = [each.suffix for each in known if each.suffix]
    if seams.suffix in suffixes:
        return seams.suffix
    if seams.has_apostrophe and _OWN_SUFFIX.search(new):
        return None
    if language == "tr" and seams.has_apostrophe and (case := turkish.case_of(seams.suffix)):
        return _turkish_suffix(new, suffixes, case)
    if seams.has_apostrophe and seams.suffix == "s":
        return seams.suffix
    if old[-1].isdigit() and not seams.has_apostrophe and seams.suffix not in _ORDINALS:
        # A unit, as in `5pm`.
        return seams.suffix if new[-1].isdigit() else None
    return seams.suffix if _ending(new, language) == _ending(old, language) else None


def with_suffix(utterance: Utterance, span: Span, suffix: str) -> Utterance:
    """Respell the Turkish suffix that follows this slot."""
    tokens = list(utterance.tokens)
    at = span.end + (tokens[span.end] in APOSTROPHES)
    written = _LETTERS.search(tokens[at])[0]
    spelt = suffix.replace("i", "İ").upper() if written.isupper() else suffix
    tokens[at] = tokens[at].replace(written, spelt, 1)
    return utterance.respelt(tokens)


def referent(value: str, language: str | None) -> str:
    """Equal for two mentions of one thing: `Ankara'dan` and `ankara'ya`."""
    return lower(_OWN_SUFFIX.sub("", value) if _own_case(value) else value, language)


def _written(utterance: Utterance, start: int, end: int) -> str:
    pairs = zip(utterance.tokens[start:end], utterance.gaps[start:end], strict=True)
    return "".join(token + gap for token, gap in pairs)


@lru_cache(maxsize=1 << 14)
def _onset_after(word: str, language: str | None) -> str:
    if BEFORE_CONSONANTS.has(word, language):
        return "consonant"
    return "vowel" if BEFORE_VOWELS.has(word, language) else ""


@lru_cache(maxsize=1 << 14)
def _onset(value: str) -> str:
    """Empty where the first letter does not tell: `hotel`, `8`, `yogurt`."""
    letter = unicodedata.normalize("NFD", value[0].lower())[0]
    if letter in "aeiouœæ":
        return "vowel"
    return "consonant" if letter.isalpha() and letter not in "hy" else ""


def _own_case(value: str) -> str | None:
    """Some Turkish corpora keep the suffix inside the slot."""
    found = ("'" in value or "’" in value) and _OWN_SUFFIX.search(value)
    return turkish.case_of(lower(found[1], "tr")) if found else None


def _turkish_suffix(value: str, known: list[str], case: str) -> str | None:
    cases = {turkish.case_of(suffix): suffix for suffix in known}
    if case in cases:
        return cases[case]
    # Other suffixes show whether the value is spoken as it is spelt.
    is_regular = all(turkish.suffix_for(value, c) == suffix for c, suffix in cases.items() if c)
    return turkish.suffix_for(value, case) if is_regular else None


def _ending(value: str, language: str | None) -> tuple[list[str], str]:
    """The last vowel and the last letter, on which harmony and linking sounds depend."""
    if value[-1].isdigit():
        # The teens are words of their own, and so are the tens.
        return [], value[-2:] if value[-1] == "0" or value[-2:-1] == "1" else value[-1]
    letters = unicodedata.normalize("NFD", lower(value, language))
    return _VOWEL.findall(letters)[-1:], letters[-1]
