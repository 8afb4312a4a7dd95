"""Slots whose value is what tells one intent from another, so that a swap would mislabel the row.

`what is [Pay](product)` may be `about_pay` where `what is [Save](product)` is `about_save`.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import partial

import regex

from ..core.rows import wording_of
from ..core.utterance import Utterance

# A language and a slot label.
Slot = tuple[str | None, str]
# The values, in folded case, that a slot may take in an intent. Others may take any value.
Allowed = dict[Slot, dict[object, set[str]]]

# One value that fills a slot in this many rows of an intent, and no other, is that intent's own.
_CONSTANT = 3
# Values that fill less than this share of an intent's slots say little of that intent.
_TYPICAL = 0.2
_NAME_WORDS = regex.compile(r"\p{Lu}?[\p{Ll}\p{Lo}\p{M}]+|\p{Lu}+(?!\p{Ll})|\d+")


class TellingValues:
    def __init__(self) -> None:
        self.values: dict[Slot, dict[object, Counter[str]]] = defaultdict(
            partial(defaultdict, Counter)
        )
        # For each wording with its slots blanked out, the values that each intent puts in one.
        self.frames: dict[tuple[Slot, str], dict[object, set[str]]] = defaultdict(dict)

    def noting(self, gold: Iterable[Utterance]) -> Iterator[Utterance]:
        """Pass the rows on, so that one pass serves this and the pools."""
        for utterance in gold:
            intent, language = utterance.intent, utterance.language
            if spans := utterance.spans:
                words = list(utterance.tokens)
                for start, end, label in reversed(spans):
                    words[start:end] = (f"<{label}>",)
                frame = wording_of(words, language)
            for span in spans:
                slot, value = (language, span.label), utterance.written(span).casefold()
                self.values[slot][intent][value] += 1
                self.frames[slot, frame].setdefault(intent, set()).add(value)
            yield utterance

    def allowed(self) -> Allowed:
        """An intent with rivals keeps to the values that it has and they have not."""
        allowed: Allowed = defaultdict(dict)
        for slot, rivals in self._rivalries():
            claims = Counter(value for values in rivals.values() for value in values)
            # Intents that have the same values differ in something else, or are mislabelled.
            apart = {i: own for i, own in rivals.items() if any(claims[v] == 1 for v in own)}
            for intent, own in apart.items() if len(apart) > 1 else ():
                values = allowed[slot].setdefault(intent, set(self.values[slot][intent]))
                values -= {value for value in values if claims[value] > (value in own)}
        return allowed

    def _rivalries(self) -> Iterator[tuple[Slot, dict[object, set[str]]]]:
        """Groups of intents that only a slot's value seems to tell apart, with those values."""
        for (slot, _), by_intent in self.frames.items():
            if len(by_intent) > 1 and not self._is_slip(slot, by_intent):
                yield slot, by_intent
        for slot, counts in self.values.items():
            marks = {intent: _marks(intent, values) for intent, values in counts.items()}
            if len(marked := {intent: own for intent, own in marks.items() if own}) > 1:
                yield slot, marked

    def _is_slip(self, slot: Slot, rivals: dict[object, set[str]]) -> bool:
        """Whether one wording under several intents is only a mislabelled row.

        It is if the intents have values in common, and its values are typical of none of them.
        """
        uses = {intent: self.values[slot][intent] for intent in rivals}
        return all(
            sum(own[value] for value in rivals[intent]) < _TYPICAL * own.total()
            and any(not own.keys().isdisjoint(other) for other in uses.values() if other is not own)
            for intent, own in uses.items()
        )


def _marks(intent: object, values: Counter[str]) -> set[str]:
    """The values that stand for this intent: its only one, or those that its name has."""
    if len(values) == 1 and values.total() >= _CONSTANT:
        return set(values)
    name = f" {' '.join(_NAME_WORDS.findall(str(intent))).casefold()} "
    return {value for value in values if f" {value} " in name}
