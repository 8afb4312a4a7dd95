"""Slips of one letter. They cut a word into other subwords, as an unseen word would be."""

from collections.abc import Container
from functools import lru_cache
from random import Random

import regex

from ..core.segmentation import APOSTROPHES, is_inside_word
from ..core.utterance import Utterance
from .function_words import NEGATIONS

_WORD = regex.compile(r"[\p{L}\p{M}]+")
# A letter with its marks, so that no Thai or Hindi vowel sign is left on its own.
_LETTER = regex.compile(r"\X")
_SHORTEST = 3


def typo_at(utterance: Utterance, position: int, known: Container[str], rng: Random) -> str:
    """The word there with a slip, or as it is where a slip could change the meaning."""
    word = utterance.tokens[position]
    own = _letters(word, utterance.language)
    if len(own) < _SHORTEST or _is_joined(utterance, position):
        return word
    letters = list(own)
    # The first letter stays, since an article may depend on it.
    at, other = rng.randrange(1, len(letters)), rng.choice(letters[1:])
    slips = [[], [other], [letters[at], other]]
    if at + 1 < len(letters) and rng.random() < 1 / 4:
        letters[at : at + 2] = letters[at + 1], letters[at]
    else:
        letters[at : at + 1] = rng.choice(slips)
    slipped = "".join(letters)
    return word if slipped.casefold() in known else slipped


@lru_cache(maxsize=1 << 14)
def _letters(word: str, language: str | None) -> tuple[str, ...]:
    """Empty for a number or a negation, where a slip would change the meaning."""
    # Rows often come without a language, and may then be in any.
    languages = [language] if language else NEGATIONS.by_language
    is_free = _WORD.fullmatch(word) and not any(NEGATIONS.has(word, name) for name in languages)
    return tuple(_LETTER.findall(word)) if is_free else ()


def _is_joined(utterance: Utterance, position: int) -> bool:
    """Whether the token is a stem or its suffix. A typo could break their vowel harmony."""
    tokens, gaps = utterance.tokens, utterance.gaps
    for left in range(max(position - 1, 0), min(position + 1, len(tokens) - 1)):
        before, after = tokens[left], tokens[left + 1]
        if before[-1] in APOSTROPHES or after[0] in APOSTROPHES:
            return True
        if not gaps[left] and is_inside_word(before, after):
            return True
    return False
