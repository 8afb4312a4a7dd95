"""A bot's lookups and regexes, weighed against what the model makes of a text.

A match becomes a slot if the model's objection to it, in log probability, is smaller than the
match's allowance. A long value is unlikely to be in a text by chance, so its allowance is large.
"""

import logging
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from hashlib import blake2b
from itertools import accumulate, pairwise
from time import thread_time
from typing import Any

import numpy as np
import regex

from ..core.segmentation import Offsets
from ..core.tags import OUTSIDE, Span
from .composing import spelling
from .encoding import Encoded
from .spec import ModelSpec

logger = logging.getLogger(__name__)

# Chosen on MASSIVE's validation rows. Stored models depend on them.
_FOR_A_LETTER = 6.0
# A word that the tokenizer has whole, such as `may` or `apple`, is common and has other meanings.
# So has whatever a regex matches: five digits may be an order's number, or an amount.
_FOR_AN_AMBIGUOUS_WORD = 7.0
# About this share of the matches that overrule the model are right.
MATCH_CONFIDENCE = 0.7
# Most wrong matches are a part of a longer slot, so dropping the rest of one weighs this much.
_WEIGHT_OF_A_CUT = 6.0
# Between matches that overlap, such as `by Madonna` and `Madonna`, an objection weighs this much.
_AMONG_RIVALS = 2.0
_MOST_WORDS = 12
# A pattern such as `(a|aa)+b` could otherwise take years.
_SECONDS_FOR_A_PATTERN = 0.02
_BETWEEN_WORDS = regex.compile(r"[\s\p{Terminal_Punctuation}\p{Quotation_Mark}\p{Pd}\p{Ps}\p{Pe}]")


def letters(text: str) -> str:
    """Equal for `Dialog-Flow` and `dialogflow`."""
    return _BETWEEN_WORDS.sub("", spelling(text))


def value_digest(letters: str) -> str:
    """A model keeps these in place of a bot's lists, which may hold its customers' names."""
    return blake2b(letters.encode(), digest_size=6).hexdigest()


def stretches(text: str, words: Offsets) -> Iterator[tuple[int, int, str]]:
    """The first word, the end and the digest of each run of words that could be a value."""
    spelt = [letters(text[start:end]) for start, end in words]
    for first in range(len(words)):
        for end, joined in enumerate(accumulate(spelt[first : first + _MOST_WORDS]), first + 1):
            yield first, end, value_digest(joined)


class Pattern:
    """A user's regex. It ignores case, and never runs for long."""

    def __init__(self, source: str) -> None:
        # In `^\d{5}$` the anchors mean the value's edges, and not the message's.
        self.compiled = regex.compile(regex.sub(r"^\^|(?<!\\)\$$", "", source), regex.IGNORECASE)
        self.has_timed_out = False

    def fits(self, value: str) -> bool:
        return bool(self._bounded(lambda **limit: self.compiled.fullmatch(value, **limit)))

    def matches(self, text: str, words: Offsets) -> Iterator[tuple[int, int]]:
        """The first word and the end of each match that cuts no word."""
        starts, ends = [start for start, _ in words], [end for _, end in words]
        for match in self._bounded(lambda **limit: list(self.compiled.finditer(text, **limit))):
            first, end = bisect_right(ends, match.start()), bisect_left(starts, match.end())
            if first < end and match.start() <= starts[first] and ends[end - 1] <= match.end():
                yield first, end

    def _bounded(self, search: Callable[..., Any]) -> Any:
        # The library's limit is on the clock, which also runs while a busy machine does other work.
        end = thread_time() + _SECONDS_FOR_A_PATTERN
        while thread_time() < end:
            with suppress(TimeoutError):
                return search(timeout=_SECONDS_FOR_A_PATTERN)
        if not self.has_timed_out:
            logger.warning("The regex %r took too long on a text.", self.compiled.pattern)
        self.has_timed_out = True
        return ()


class Rules:
    def __init__(self, spec: ModelSpec) -> None:
        self.tags = {tag: number for number, tag in enumerate(spec.slot_labels)}
        self.listed, self.whole = _by_digest(spec.slot_lookups), _by_digest(spec.whole_values)
        self.patterns, self.shapes = (
            {label: [Pattern(source) for source in sources] for label, sources in each.items()}
            for each in (spec.slot_patterns, spec.slot_shapes)
        )

    def revised(
        self, encoded: Encoded, scores: np.ndarray, slots: Sequence[Span]
    ) -> tuple[list[Span], list[Span]]:
        """The model's slots that stand, and the matches that become slots, all in words.

        `scores` has each word's logit for each tag.
        """
        allowances = dict(sorted([*self._matched(encoded), *self._known(encoded, slots)]))
        slots = [slot for slot in slots if self._has_its_shape(encoded, slot)]
        if not allowances:
            return slots, []
        slot_at = {word: slot for slot in slots for word in range(slot.start, slot.end)}
        objections = {match: self._objection(match, scores, slot_at) for match in allowances}
        chosen, taken = [], set[int]()
        for match in sorted(
            allowances, key=lambda m: _AMONG_RIVALS * objections[m] - allowances[m]
        ):
            words = range(match.start, match.end)
            if objections[match] < allowances[match] and taken.isdisjoint(words):
                chosen.append(match)
                taken.update(words)
        return [slot for slot in slots if taken.isdisjoint(range(slot.start, slot.end))], chosen

    def _matched(self, encoded: Encoded) -> Iterator[tuple[Span, float]]:
        """What the regexes match, each with its allowance."""
        for label, patterns in self.patterns.items():
            for pattern in patterns:
                for first, end in pattern.matches(encoded.text, encoded.words):
                    yield Span(first, end, label), _FOR_AN_AMBIGUOUS_WORD * (end - first)

    def _known(self, encoded: Encoded, slots: Sequence[Span]) -> Iterator[tuple[Span, float]]:
        """Listed values, and those of the training rows that the model has cut into two slots."""
        found = []
        for first, end, digest in stretches(encoded.text, encoded.words) if self.listed else ():
            found += [Span(first, end, label) for label in self.listed.get(digest, ())]
        for left, right in pairwise(slots) if self.whole else ():
            digest = value_digest(letters(_text(encoded, left._replace(end=right.end))))
            found += [Span(left.start, right.end, label) for label in self.whole.get(digest, ())]
        pieces = _pieces_by_word(encoded) if found else []
        for match in found:
            is_common = sum(pieces[match.start : match.end]) == 1
            size = len(letters(_text(encoded, match)))
            yield match, _FOR_AN_AMBIGUOUS_WORD if is_common else _FOR_A_LETTER * size

    def _objection(self, match: Span, scores: np.ndarray, slot_at: dict[int, Span]) -> float:
        own = scores[match.start : match.end]
        as_label = own[:, [self.tags[f"B-{match.label}"], self.tags[f"I-{match.label}"]]].max(1)
        first, end = slot_at.get(match.start, match).start, slot_at.get(match.end - 1, match).end
        dropped = scores[[*range(first, match.start), *range(match.end, end)]]
        cut = dropped.max(1) - dropped[:, self.tags[OUTSIDE]]
        return float((own.max(1) - as_label).sum() + _WEIGHT_OF_A_CUT * cut.sum())

    def _has_its_shape(self, encoded: Encoded, slot: Span) -> bool:
        shapes = self.shapes.get(slot.label)
        return not shapes or any(shape.fits(_text(encoded, slot)) for shape in shapes)


def _pieces_by_word(encoded: Encoded) -> list[int]:
    edges = ((*window.word_starts, len(window.input_ids) - 1) for window in encoded.windows)
    return [end - start for each in edges for start, end in pairwise(each)]


def _text(encoded: Encoded, span: Span) -> str:
    return encoded.text[encoded.words[span.start][0] : encoded.words[span.end - 1][1]]


def _by_digest(lists: dict[str, list[str]]) -> dict[str, list[str]]:
    labels: dict[str, list[str]] = {}
    for label, digests in lists.items():
        for digest in digests:
            labels.setdefault(digest, []).append(label)
    return labels
