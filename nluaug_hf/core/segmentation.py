"""Cut plain text into words, and put words together again with natural spacing."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from unicodedata import normalize

import regex
from icu4py.breakers import WordBreaker

Offsets = list[tuple[int, int]]

APOSTROPHES = "'’"
_UNSPACED = regex.compile(r"[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Han}\p{Hiragana}\p{Katakana}]")
_WORD_CHARACTER = regex.compile(r"[\p{L}\p{M}\p{N}]")
_PUNCTUATION = regex.compile(r"\p{P}+")
# With `re`, whose white space is that of `str.split`.
_WITHIN_SEGMENT = re.compile(rf"[{APOSTROPHES}]|[^\s{APOSTROPHES}]+")
_CHUNK = re.compile(r"\S+")
# Sentence punctuation at a chunk's edge, and a full stop that ends the text.
_PEELED = regex.compile(r"([¿¡]*)(.+?)([?!,;।؟]*|(?<!\..*)\.)", regex.DOTALL)

# In other scripts a mark is a vowel or makes another letter, and nobody leaves it out.
_ACCENTS = regex.compile(r"(?<=[\p{Latin}\p{Greek}\p{Arabic}\p{Hebrew}])\p{Mn}+")
_BARE_LETTERS = str.maketrans("ıłŁøØđĐёЁ", "ilLoOdDеЕ") | {ord("ß"): "ss"}


def icu_words(text: str) -> Offsets:
    """ICU's word breaks, with each apostrophe on its own: `dell ' Emilia`, `Ankara ' ya`."""
    offsets, start = [], 0
    # The breaker's own offsets count UTF-16 units, so lengths are added up instead.
    for segment in WordBreaker(text, "und"):
        if segment.isalnum():
            offsets.append((start, start + len(segment)))
        elif segment != " ":
            found = _WITHIN_SEGMENT.finditer(segment)
            offsets += [(start + match.start(), start + match.end()) for match in found]
        start += len(segment)
    return offsets


def spaced_words(text: str) -> Offsets:
    """Words between spaces, as pre-tokenized corpora have them: `5:30` and `dell'Emilia` are one.

    Sentence punctuation still comes off, and scripts that use no spaces go to ICU.
    """
    offsets = []
    for chunk in _CHUNK.finditer(text):
        word = chunk.group()
        if _UNSPACED.search(word):
            pieces = icu_words(word)
        elif word.endswith(".") and text[chunk.end() :].strip():
            pieces = [(0, len(word))]
        else:
            peeled = _PEELED.fullmatch(word)
            pieces = [peeled.span(group) for group in (1, 2, 3) if peeled.group(group)]
        offsets += [(chunk.start() + start, chunk.start() + end) for start, end in pieces]
    return offsets


SEGMENTERS: dict[str, Callable[[str], Offsets]] = {"icu": icu_words, "spaces": spaced_words}


def lower(text: str, language: str | None) -> str:
    if language in ("tr", "az"):
        text = text.replace("I", "ı")
    return text.replace("İ", "i").lower()


@lru_cache(maxsize=1 << 14)
def without_accents(text: str) -> str:
    """As typed on a keyboard that lacks them, or in a hurry."""
    if text.isascii():
        return text
    return normalize("NFC", _ACCENTS.sub("", normalize("NFD", text.translate(_BARE_LETTERS))))


@lru_cache(maxsize=1 << 14)
def is_punctuation(token: str) -> bool:
    return bool(_PUNCTUATION.fullmatch(token))


def is_unspaced(character: str) -> bool:
    return bool(_UNSPACED.match(character))


def is_inside_word(left: str, right: str) -> bool:
    """Whether these tokens, with no space between them, read as one word."""
    return all(
        _WORD_CHARACTER.match(edge) and not is_unspaced(edge) for edge in (left[-1], right[0])
    )


def gap_between(tokens: Sequence[str], gaps: Sequence[str], left: int, right: int) -> str:
    """The space between two tokens of an utterance that become neighbours."""
    if right == left + 1:
        return gaps[left]
    hugs_previous = right > 0 and not gaps[right - 1] and tokens[right][0] in ".,;:?!…।؟。？！、，"
    hugs_next = not gaps[left] and tokens[left][-1] in "¿¡"
    runs_on = is_unspaced(tokens[left][-1]) and is_unspaced(tokens[right][0]) and "" in gaps[:-1]
    return "" if hugs_previous or hugs_next or runs_on else " "
