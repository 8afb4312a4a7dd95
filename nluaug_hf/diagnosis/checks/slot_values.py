"""Words that are a slot in some rows, and plain text or another slot in rows much like them."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ...core.segmentation import is_punctuation
from ...core.tags import OUTSIDE, Span
from ...core.utterance import Utterance
from ..examples import Example, Words
from ..findings import CheckSettings, Finding, Severity, counted

KINDS = ("inconsistent_slot",)
_LONGEST_VALUE = 8


class Use(NamedTuple):
    """One occurrence of a value. Its label is empty where it is plain text."""

    example: Example
    span: Span

    @property
    def neighbours(self) -> tuple[str, str]:
        """The words before and after it. Punctuation counts as the end of the text."""
        words, (start, end, _) = self.example.words, self.span
        before, after = words[start - 1] if start else "", words[end] if end < len(words) else ""
        return "" if is_punctuation(before) else before, "" if is_punctuation(after) else after


def find(examples: list[Example], settings: CheckSettings) -> Iterator[Finding]:
    labels_of_intent = {(e.intent, span.label) for e in examples for span in e.spans}
    for uses in _uses_of_values(examples):
        by_label: dict[str, list[Use]] = {}
        for use in uses:
            by_label.setdefault(use.span.label, []).append(use)
        # On a tie, a label wins over plain text.
        usual = max(by_label, key=lambda label: (len(by_label[label]), bool(label)))
        if len(by_label) == 1:
            continue
        votes = _Votes(by_label[usual])
        for label, theirs in by_label.items():
            if label == usual:
                continue
            own = _Votes(theirs)
            odd = [
                use
                for use in theirs
                if (not usual or (use.example.intent, usual) in labels_of_intent)
                and votes.outweigh(own, use)
            ]
            if odd:
                yield _finding(odd, by_label[usual], len(theirs))


class _Votes:
    """How many different texts use a value in one way, by intent and by neighbouring word."""

    def __init__(self, uses: list[Use]) -> None:
        seen = {(use.example.wording, c) for use in uses for c in self.contexts(use).items()}
        self.counts = Counter(context for _, context in seen)
        self.label = uses[0].span.label

    @staticmethod
    def contexts(use: Use) -> dict[str, object]:
        before, after = use.neighbours
        intent = use.example.intent
        return {
            "any": None,
            "intent": intent,
            "before": before,
            "after": after,
            "all": (intent, before, after),
        }

    def outweigh(self, own: "_Votes", use: Use) -> bool:
        contexts = self.contexts(use).items()
        pro = {context[0]: self.counts[context] for context in contexts}
        con = {context[0]: own.counts[context] for context in contexts}
        if not self.label:
            return pro["all"] >= 3 * con["all"]
        if not use.span.label:
            shares_word = any(
                word and pro[side] >= con[side]
                for side, word in zip(("before", "after"), use.neighbours, strict=True)
            )
            return pro["all"] >= con["all"] or shares_word or pro["any"] >= 3 * con["any"]
        return pro["all"] >= 2 * con["all"]


def _uses_of_values(examples: list[Example]) -> list[list[Use]]:
    """For each value, where it is a slot and where it stands outside every slot."""
    uses: dict[tuple[str, Words], list[Use]] = {}
    for example in examples:
        for span in example.spans:
            value = example.words[span.start : span.end]
            if len(value) <= _LONGEST_VALUE:
                uses.setdefault((example.language, value), []).append(Use(example, span))
    beginnings = {value[:length] for _, value in uses for length in range(1, len(value) + 1)}
    for example in examples:
        words, tags, start = example.words, example.row["slots"], 0
        while start < len(words):
            # Only the longest value counts: `new york`, and not `york` too.
            longest, end = None, start + 1
            while end <= len(words) and tags[end - 1] == OUTSIDE and words[start:end] in beginnings:
                if (example.language, words[start:end]) in uses:
                    longest = end
                end += 1
            if longest:
                use = Use(example, Span(start, longest, ""))
                uses[example.language, words[start:longest]].append(use)
            start = longest or start + 1
    return list(uses.values())


def _finding(odd: list[Use], usual: list[Use], all_odd: int) -> Finding:
    def labelled(use: Use) -> str:
        return f"labelled {use.span.label}" if use.span.label else "not labelled"

    first = odd[0]
    value = Utterance.from_row(first.example.row).written(first.span)
    message = (
        f"{value!r} is {labelled(first)} here, but {labelled(usual[0])} in "
        f"{counted(len(usual), 'other place')}."
    )
    contexts = _Votes.contexts(first).items()
    likest = max(usual, key=lambda use: len(contexts & _Votes.contexts(use).items()))
    rows = list(dict.fromkeys(use.example for use in odd))
    return Finding(
        KINDS[0], Severity.WARNING, message, rows, [likest.example], len(usual) / all_odd
    )
