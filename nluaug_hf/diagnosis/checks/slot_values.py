"""Words that are a slot in some rows, and plain text or another slot in rows much like them."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ...core.grouping import grouped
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

    @property
    def is_capitalised(self) -> bool:
        return self.example.row["tokens"][self.span.start][0].isupper()

    @property
    def contexts(self) -> list[tuple[object, ...]]:
        """Anywhere, after this word, before that word, and between them in this intent."""
        before, after = self.neighbours
        return [(), ("after", before), ("before", after), (self.example.intent, before, after)]


def find(examples: list[Example], settings: CheckSettings) -> Iterator[Finding]:
    labels_of_intent = {(e.intent, span.label) for e in examples for span in e.spans}
    for uses in _uses_of_values(examples):
        by_label = grouped(uses, lambda use: use.span.label)
        if len(by_label) == 1:
            continue
        is_name = _is_name(uses)
        # On a tie, a label wins over plain text. For a name it always does.
        rivals = [label for label in by_label if label or not is_name]
        usual = max(rivals, key=lambda label: (len(by_label[label]), bool(label)))
        votes = {label: _votes(theirs) for label, theirs in by_label.items()}
        for label in [label for label in by_label if label != usual]:
            odd = [
                use
                for use in by_label[label]
                # An intent that never has this slot may have no use for it.
                if not usual or (use.example.intent, usual) in labels_of_intent
                if (is_name and not label and use.is_capitalised)
                or _is_outvoted(use, votes[label], usual, votes[usual])
            ]
            if odd:
                yield _finding(odd, by_label[usual], len(by_label[label]))


def _is_name(uses: list[Use]) -> bool:
    """A slot that has a capital in mid-sentence, unless it is mostly plain, as German nouns are."""
    slots = [use for use in uses if use.span.label]
    is_capitalised = all(use.is_capitalised for use in slots) and any(u.span.start for u in slots)
    return is_capitalised and len(uses) <= 6 * len(slots)


def _votes(uses: list[Use]) -> Counter[object]:
    """How many different texts have the value in each context."""
    seen = {(use.example.wording, context) for use in uses for context in use.contexts}
    return Counter(context for _, context in seen)


def _is_outvoted(use: Use, own: Counter[object], usual: str, theirs: Counter[object]) -> bool:
    """A label needs more votes against it than plain text does, since somebody chose it."""
    anywhere, *beside, in_place = (theirs[context] / own[context] for context in use.contexts)
    if use.span.label:
        return in_place >= (2 if usual else 3)
    shares_a_word = any(
        word and votes >= 1 for word, votes in zip(use.neighbours, beside, strict=True)
    )
    return in_place >= 1 or shares_a_word or anywhere >= 3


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
    contexts = set(first.contexts)
    likest = max(usual, key=lambda use: len(contexts.intersection(use.contexts)))
    rows = list(dict.fromkeys(use.example for use in odd))
    return Finding(
        KINDS[0], Severity.WARNING, message, rows, [likest.example], len(usual) / all_odd
    )
