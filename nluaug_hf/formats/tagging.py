"""The words and tags of one row, from tokens with tags or from a text with spans."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate, chain, pairwise
from operator import add

from ..core.errors import DataError
from ..core.rows import Row
from ..core.segmentation import Offsets, icu_words, is_unspaced
from ..core.tags import OUTSIDE, Span, span_tags, spans_of, tags_of
from ..core.utterance import (
    Attributes,
    check_length,
    check_row,
    clean_attributes,
    gaps_of,
)


def split_words(line: str, tags: int | None = None) -> list[str]:
    """A no-break space stays inside its token, unless the number of `tags` says otherwise."""
    if len(words := line.split()) == tags:
        return words
    return [word for word in line.strip().replace("\t", " ").split(" ") if word]


def tagged(tokens: Sequence[str], tags: Sequence[str], text: str | None = None) -> Row:
    """A row from tokens and their tags in any scheme."""
    check_row(tokens, tags)
    spaced = " ".join(tokens)
    check_length(len(spaced if text is None else text))
    if text is not None and text != spaced:
        spaced = (
            text.strip()
            if _spells(text, tokens)
            else "".join(map(add, tokens, gaps_of(tokens, text)))
        )
    return {"text": spaced, "tokens": list(tokens), "slots": list(_in_iob2(tuple(tags)))}


def _spells(text: str, tokens: Sequence[str]) -> bool:
    """Whether it is these tokens with space only between them. Far quicker than `gaps_of`."""
    chunks = text.split()
    ends = set(accumulate(map(len, tokens)))
    return "".join(chunks) == "".join(tokens) and ends.issuperset(accumulate(map(len, chunks)))


@lru_cache(maxsize=1 << 14)
def _in_iob2(tags: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(tags_of(spans_of(tags), len(tags)))


def tagged_with_blanks(tokens: Sequence[str], tags: Sequence[str], text: str | None) -> Row:
    """As `tagged`, but tokens that are empty or a space are left out, and slots close up."""
    if len(tokens) == len(tags) and not all(map(str.strip, tokens)):
        kept = list(accumulate((bool(token.strip()) for token in tokens), initial=0))
        spans = [Span(kept[start], kept[end], name) for start, end, name in spans_of(tuple(tags))]
        tokens = [token for token in tokens if token.strip()]
        tags = tags_of((span for span in spans if span.start < span.end), len(tokens))
    return tagged(tokens, tags, text)


def tagged_by_character(text: str, tags: Sequence[str]) -> Row:
    """Unspaced text may have a tag for each character, with or without one for each space."""
    words = split_words(text)
    letters = list(text if len(text) == len(tags) else "".join(words))
    fits = len(letters) == len(tags) and any(map(is_unspaced, text))
    return tagged_with_blanks(letters if fits else words, tags, text)


def is_by_character(tokens: Sequence[str]) -> bool:
    """Whether these tokens are the single characters of a script that is written unspaced."""
    unspaced = [token for token in tokens if token and is_unspaced(token[0])]
    return len(unspaced) * 2 > len(tokens) and all(len(token) == 1 for token in unspaced)


def spanned(
    text: str,
    spans: Sequence[Span],
    attributes: Sequence[Attributes | None] | None = None,
    cut: Callable[[str], Offsets] = icu_words,
) -> Row:
    """A row from a text and its slots. A word is cut again at a slot's edge inside it.

    Args:
        text: The utterance.
        spans: In characters and in order. None overlaps another, or has a space at either end.
        attributes: The role, group and value of each span.
        cut: Finds the words of a text.
    """
    check_length(len(text))
    quick = _between_spaces(text, spans) if cut is icu_words else None
    tokens, tags, is_cut_again = quick or _at_edges(text, spans, cut(text))
    if not tokens:
        raise DataError("the utterance is empty")
    return {
        "text": text.strip(),
        "tokens": tokens,
        "slots": tags,
        "slot_attributes": clean_attributes(attributes) if any(attributes or ()) else None,
        "has_edge_inside_word": is_cut_again,
    }


def _at_edges(
    text: str, spans: Sequence[Span], whole: Offsets
) -> tuple[list[str], list[str], bool]:
    edges = {edge for span in spans for edge in span[:2]}
    cuts = ([a, *sorted(edges.intersection(range(a + 1, b))), b] for a, b in whole)
    words = [word for cut in cuts for word in pairwise(cut)]
    starts = [start for start, _ in words]
    in_words = [Span(bisect_left(starts, a), bisect_left(starts, b), name) for a, b, name in spans]
    tokens = [text[start:end] for start, end in words]
    return tokens, tags_of(in_words, len(words)), len(words) > len(whole)


def _between_spaces(text: str, spans: Sequence[Span]) -> tuple[list[str], list[str], bool] | None:
    """The same as `_at_edges` and several times as fast, if every edge is at a space.

    ICU always breaks at a space, so it need see each string between two spaces only once.
    """
    tokens: list[str] = []
    tags: list[str] = []
    position = 0
    for start, end, label in spans:
        if (start and text[start - 1] != " ") or text[end : end + 1] not in " ":
            return None
        tokens += chain.from_iterable(map(_words_in, text[position:start].split(" ")))
        tags += [OUTSIDE] * (len(tokens) - len(tags))
        tokens += chain.from_iterable(map(_words_in, text[start:end].split(" ")))
        tags += span_tags(label, len(tokens) - len(tags), "BIIB")
        position = end
    tokens += chain.from_iterable(map(_words_in, text[position:].split(" ")))
    return tokens, tags + [OUTSIDE] * (len(tokens) - len(tags)), False


@lru_cache(maxsize=1 << 14)
def _words_in(chunk: str) -> tuple[str, ...]:
    return tuple(chunk[start:end] for start, end in icu_words(chunk))
