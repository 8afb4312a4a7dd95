"""A labelled utterance, the checks that it must pass, and the edits that keep its labels."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from operator import add
from typing import Any

from .errors import DataError
from .schema import ATTRIBUTE_NAMES
from .segmentation import SEGMENTERS, Offsets, gap_between, is_inside_word
from .tags import Span, spans_of

MAX_CHARACTERS = 10_000

Attributes = dict[str, str | None]


def check_row(tokens: Sequence[str] | None, tags: Sequence[str] | None) -> None:
    if not tokens:
        raise DataError("the utterance is empty")
    if tags is None or len(tokens) != len(tags):
        raise DataError(f"{len(tokens)} words but {len(tags or ())} tags")
    if not all(tokens):
        raise DataError("a token is empty")
    letters = "".join(tokens)
    if letters.isspace():
        raise DataError("the utterance is empty")
    check_length(len(letters))


def check_length(characters: int, limit: int = MAX_CHARACTERS) -> None:
    if characters > limit:
        raise DataError(f"the utterance has {characters:,} characters; the limit is {limit:,}")


def check_unicode(text: str) -> None:
    try:
        text.encode()
    except UnicodeEncodeError:
        raise DataError("the text is not valid Unicode: it has half of a character") from None


def check_tree(heads: Sequence[int] | None, deprels: Sequence[str] | None, length: int) -> None:
    if heads is None or deprels is None or not length == len(heads) == len(deprels):
        raise DataError("a tree needs one head and one relation for each token")
    if not all(isinstance(head, int) and 0 <= head <= length for head in heads):
        raise DataError(f"heads must be whole numbers from 0 to {length}")
    if not all(isinstance(deprel, str) for deprel in deprels):
        raise DataError("relations must be strings")
    rooted = {0}
    for word in range(1, length + 1):
        path = set()
        while word not in rooted:
            if word in path:
                raise DataError("the heads form a cycle")
            path.add(word)
            word = heads[word - 1]
        rooted |= path


def gaps_of(tokens: Sequence[str], text: str | None) -> tuple[str, ...]:
    """The white space after each token in `text`; single spaces if it does not spell them."""
    if text is not None and text != " ".join(tokens):
        gaps = []
        rest = text.lstrip()
        for token in tokens:
            if not rest.startswith(token):
                break
            after = rest[len(token) :]
            rest = after.lstrip()
            gaps.append(after[: len(after) - len(rest)])
        if len(gaps) == len(tokens) and not rest:
            return (*gaps[:-1], "")
    return _single_spaces(len(tokens))


@lru_cache(maxsize=256)
def _single_spaces(length: int) -> tuple[str, ...]:
    return (" ",) * (length - 1) + ("",)


def clean_attributes(attributes: Sequence[Attributes | None] | None) -> list[Attributes] | None:
    """One full entry per span, or None where no span has anything to say."""
    entries = [
        {name: (entry or {}).get(name) for name in ATTRIBUTE_NAMES} for entry in attributes or ()
    ]
    has_any = any(value is not None for entry in entries for value in entry.values())
    return entries if has_any else None


@dataclass(slots=True)
class Utterance:
    """A labelled utterance, or a piece of one. Methods return new ones."""

    tokens: tuple[str, ...]
    tags: tuple[str, ...]
    # The white space after each token.
    gaps: tuple[str, ...]
    intent: Any = None
    language: str | None = None
    corpus: str | None = None
    # Each slot's role, group and synonym value.
    attributes: Sequence[Attributes | None] | None = None
    # One entry per token: the cells of the user's own per-token columns.
    extras: tuple[Any, ...] | None = None
    heads: Sequence[int] | None = None
    deprels: Sequence[str] | None = None
    # The corpora that gave words to a variant, besides its own.
    lenders: tuple[str | None, ...] = ()
    _text: str | None = field(default=None, repr=False, compare=False)

    @classmethod
    def from_row(cls, row: dict[str, Any]) -> "Utterance":
        tokens = tuple(row["tokens"])
        attributes = row.get("slot_attributes")
        return cls(
            tokens,
            tuple(row["slots"]),
            gaps_of(tokens, row.get("text")),
            row.get("intent"),
            row.get("language"),
            attributes=tuple(attributes) if attributes else None,
        )

    @property
    def text(self) -> str:
        if self._text is None:
            is_plain = self.gaps.count(" ") == len(self.tokens) - 1 and not self.gaps[-1]
            pieces = self.tokens if is_plain else map(add, self.tokens, self.gaps)
            self._text = (" " if is_plain else "").join(pieces)
        return self._text

    @property
    def spans(self) -> tuple[Span, ...]:
        return spans_of(self.tags)

    @property
    def offsets(self) -> Offsets:
        offsets, start = [], 0
        for token, gap in zip(self.tokens, self.gaps, strict=True):
            offsets.append((start, start + len(token)))
            start += len(token) + len(gap)
        return offsets

    @property
    def character_spans(self) -> list[Span]:
        offsets = self.offsets
        return [
            Span(offsets[start][0], offsets[end - 1][1], name) for start, end, name in self.spans
        ]

    def value(self, number: int) -> "Utterance":
        """The span with this number, on its own."""
        start, end, _ = self.spans[number]
        return Utterance(
            self.tokens[start:end],
            self.tags[start:end],
            self.gaps[start : end - 1],
            corpus=self.corpus,
            attributes=self.attributes and self.attributes[number : number + 1],
            extras=self.extras and self.extras[start:end],
        )

    def written(self, span: Span) -> str:
        """The text of a span, with its own spacing."""
        start, end, _ = span
        if end == start + 1:
            return self.tokens[start]
        return (
            "".join(map(add, self.tokens[start:end], self.gaps[start : end - 1]))
            + self.tokens[end - 1]
        )

    def substitute(self, span: Span, value: "Utterance") -> "Utterance":
        """Put `value` in the place of `span`. Attributes are left to the caller."""
        start, end, _ = span
        tokens, gaps = self.tokens, self.gaps
        before, after = gaps[:start], gaps[end - 1 :]
        # Thai writes no space between a word and `30`, but a new value `5` would make it `530`.
        if start and not before[-1] and self._fuses(start, tokens[start - 1], value.tokens[0]):
            before = (*before[:-1], " ")
        if end < len(tokens) and not after[0] and self._fuses(end, value.tokens[-1], tokens[end]):
            after = (" ", *after[1:])
        return Utterance(
            tokens[:start] + value.tokens + tokens[end:],
            self.tags[:start] + value.tags + self.tags[end:],
            before + value.gaps + after,
            self.intent,
            self.language,
            self.corpus,
            None,
            self.extras and value.extras and self.extras[:start] + value.extras + self.extras[end:],
            lenders=self.lenders if value.corpus == self.corpus else (*self.lenders, value.corpus),
        )

    def splice(self, number: int, other: "Utterance", at: int) -> "Utterance":
        """The words before the span of this `number`, then `other`'s from its span `at` on."""
        end, start = self.spans[number].start, other.spans[at].start
        attributes = None
        if self.attributes or other.attributes:
            ours = (self.attributes or (None,) * len(self.spans))[:number]
            theirs = (other.attributes or (None,) * len(other.spans))[at:]
            attributes = clean_attributes((*ours, *theirs))
        return Utterance(
            self.tokens[:end] + other.tokens[start:],
            self.tags[:end] + other.tags[start:],
            self.gaps[:end] + other.gaps[start:],
            self.intent,
            self.language,
            self.corpus,
            attributes,
            self.extras and other.extras and self.extras[:end] + other.extras[start:],
        )

    def respelt(self, tokens: Sequence[str]) -> "Utterance":
        """The same slots and spacing around other words, one for each old word."""
        kept = (self.intent, self.language, self.corpus, self.attributes, self.extras)
        return Utterance(tuple(tokens), self.tags, self.gaps, *kept, lenders=self.lenders)

    def _fuses(self, seam: int, left: str, right: str) -> bool:
        return is_inside_word(left, right) and not is_inside_word(*self.tokens[seam - 1 : seam + 1])

    def select(self, order: Sequence[int]) -> "Utterance":
        """The tokens at these positions, which must not cut a span, with natural spacing."""
        gaps = [gap_between(self.tokens, self.gaps, left, right) for left, right in pairwise(order)]
        attributes = None
        if self.attributes:
            at = dict(zip((span.start for span in self.spans), self.attributes, strict=True))
            attributes = tuple(at[position] for position in order if position in at)
        return Utterance(
            tuple(self.tokens[position] for position in order),
            tuple(self.tags[position] for position in order),
            (*gaps, ""),
            self.intent,
            self.language,
            self.corpus,
            attributes,
            self.extras and tuple(self.extras[position] for position in order),
        )


def segmentation_of(utterances: Sequence[Utterance]) -> str:
    """The name of the segmenter that cuts the most of these texts into their own tokens."""
    cuts = [(utterance.text, utterance.offsets) for utterance in utterances]
    return max(SEGMENTERS, key=lambda name: sum(SEGMENTERS[name](t) == words for t, words in cuts))
