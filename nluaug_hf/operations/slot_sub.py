"""Slot-Sub: swap one slot's value for another that the training rows give the same label."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from random import Random
from typing import ClassVar

from ..corpora import RESTRICTED
from ..schema import ATTRIBUTE_NAMES
from ..utterance import Attributes, Utterance
from .base import Operation

Kind = tuple[str | None, ...]
Pool = dict[Kind, list[Utterance]]


@dataclass(frozen=True)
class SlotSub(Operation):
    name: ClassVar[str] = "slot_sub"

    n: int = 5

    def resources(self, originals: Iterable[Utterance]) -> Pool:
        values: dict[Kind, dict[tuple[str, ...], Utterance]] = {}
        for utterance in originals:
            for number, (start, end, label) in enumerate(utterance.spans):
                known = values.setdefault(_kind(utterance, number, label), {})
                tokens = utterance.tokens[start:end]
                if tokens not in known:
                    known[tokens] = utterance.value(number)
        return {kind: list(known.values()) for kind, known in values.items()}

    def applies_to(self, utterance: Utterance) -> bool:
        return bool(utterance.spans)

    def candidates(self, utterance: Utterance, resources: Pool, rng: Random) -> Iterator[Utterance]:
        spans = utterance.spans
        draws = [
            (number, _shuffled(resources.get(_kind(utterance, number, span.label), []), rng))
            for number, span in enumerate(spans)
        ]
        while draws:
            chosen = int(rng.random() * len(draws))
            number, values = draws[chosen]
            value = next(values, None)
            if value is None:
                del draws[chosen]
                continue
            variant = utterance.substitute(spans[number], value)
            if utterance.attributes or value.attributes:
                variant.attributes = _attributes(utterance, number, value)
            if value.corpus in RESTRICTED:
                variant.corpus = value.corpus
            yield variant


def _kind(utterance: Utterance, number: int, label: str) -> Kind:
    """Values are interchangeable within a language, a label and a role."""
    attributes = utterance.attributes and utterance.attributes[number]
    if not attributes:
        return utterance.language, label, None, None
    return utterance.language, label, attributes.get("role"), attributes.get("extra")


def _shuffled(values: list[Utterance], rng: Random) -> Iterator[Utterance]:
    """Fisher-Yates that pays only for what is drawn."""
    moved: dict[int, int] = {}
    for last in range(len(values) - 1, -1, -1):
        drawn = int(rng.random() * (last + 1))
        yield values[moved.get(drawn, drawn)]
        moved[drawn] = moved.get(last, last)


def _attributes(
    utterance: Utterance, number: int, value: Utterance
) -> tuple[Attributes | None, ...] | None:
    """The synonym comes with the words; the group belongs to the place in the sentence."""
    empty: Attributes = dict.fromkeys(ATTRIBUTE_NAMES)
    attributes = list(utterance.attributes or [empty] * len(utterance.spans))
    donor = (value.attributes and value.attributes[0]) or empty
    attributes[number] = {**(attributes[number] or empty), "value": donor.get("value")}
    return tuple(attributes) if any(entry and any(entry.values()) for entry in attributes) else None
