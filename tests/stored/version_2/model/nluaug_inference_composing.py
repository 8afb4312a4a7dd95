"""Unicode can write `è` as one character or as two. The model always reads the composed form."""

from collections.abc import Callable
from unicodedata import normalize

import regex

from .nluaug_core_segmentation import Offsets

_GRAPHEME = regex.compile(r"\X")


def composed_words(text: str, segment: Callable[[str], Offsets]) -> tuple[list[str], Offsets]:
    """The words of the text's composed form (NFC), and where each stands in `text` itself."""
    composed = normalize("NFC", text)
    offsets = segment(composed)
    words = [composed[start:end] for start, end in offsets]
    if composed == text:
        return words, offsets
    # Characters compose only within a grapheme, so the two texts line up at each grapheme's start.
    places: list[int] = []
    for grapheme in _GRAPHEME.finditer(text):
        start, end = grapheme.span()
        places += [min(start + n, end - 1) for n in range(len(normalize("NFC", grapheme[0])))]
    places.append(len(text))
    return words, [(places[start], places[end]) for start, end in offsets]


def spelling(text: str) -> str:
    """A key that is equal for slot texts that differ only in case, spacing or composition."""
    return " ".join(normalize("NFC", text).replace("İ", "i").casefold().split())
