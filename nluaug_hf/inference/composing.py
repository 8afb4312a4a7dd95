"""One spelling for text that can be typed in several ways, such as `è` in one character or two."""

from collections.abc import Callable
from functools import lru_cache
from unicodedata import normalize

import regex

from ..core.segmentation import Offsets, without_accents

_GRAPHEME = regex.compile(r"\X")
_UNSEEN = r"[\p{Default_Ignorable_Code_Point}\p{Emoji_Modifier}]"
_STYLED = r"[\p{Decomposition_Type=Font}\p{Decomposition_Type=Wide}](?<=[\p{L}\p{N}])"
_HABITS = regex.compile(rf"(?P<apostrophe>[’‘ʼ´`])|(?P<styled>{_STYLED})|{_UNSEEN}")
_SEPARATORS = regex.compile(r"[\s\p{Terminal_Punctuation}\p{Quotation_Mark}\p{Pd}¿¡…]+")


def composed(text: str) -> str:
    return normalize("NFC", text)


def plain(text: str) -> str:
    """Composed, with straight apostrophes, `A` for `𝓐`, and no invisible mark or skin tone."""
    return composed(_HABITS.sub(_without_habit, text))


def _without_habit(found: regex.Match[str]) -> str:
    return "'" if found["apostrophe"] else normalize("NFKC", found["styled"] or "")


def composed_words(
    text: str, segment: Callable[[str], Offsets], respell: Callable[[str], str] = composed
) -> tuple[list[str], Offsets]:
    """The words of the respelt text, and where each stands in `text` itself."""
    respelt = respell(text)
    if respelt == text or not respelt.strip():
        offsets = segment(text)
        return [text[start:end] for start, end in offsets], offsets
    # Characters change only within a grapheme, so the two texts line up at each grapheme's start.
    starts: list[int] = []
    ends: list[int] = []
    parts = []
    for grapheme in _GRAPHEME.finditer(text):
        start, end = grapheme.span()
        parts.append(respell(grapheme[0]))
        if inner := [min(start + n, end - 1) for n in range(len(parts[-1]))]:
            starts += inner
            ends += [*inner[1:], end]
    respelt = "".join(parts)
    offsets = segment(respelt)
    words = [respelt[start:end] for start, end in offsets]
    return words, [(starts[start], ends[end - 1]) for start, end in offsets]


def exact_spelling(text: str) -> str:
    """A key that is equal for slot texts that differ only in case, spacing or composition."""
    return " ".join(composed(text).replace("İ", "i").casefold().split())


@lru_cache(maxsize=1 << 14)
def spelling(text: str) -> str:
    """A key that also ignores accents, invisible marks and the punctuation around words."""
    folded = without_accents(exact_spelling(plain(text)))
    return _SEPARATORS.sub(_space_unless_in_a_number, folded).strip() or folded


def _space_unless_in_a_number(found: regex.Match[str]) -> str:
    """`1.5` is not `1,5`, nor `-5` `5`."""
    is_numeric = found.string[found.end() : found.end() + 1].isdigit()
    return found[0] if is_numeric else " "
