"""Plain copies: the control that has an augmentation's size and none of its variety."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat
from random import Random
from typing import Any

from ..core.errors import check_boolean
from ..core.utterance import Utterance
from .base import Operation
from .listed import Lookups
from .slot_sub import SlotSub


@dataclass(frozen=True)
class Repeat(Operation):
    """Plain copies, to tell the gain of new variants from the gain of more rows.

    Args:
        n: The copies to make of each row.
        like_slot_sub: Whether a row gets only as many copies as Slot-Sub would give it variants.
    """

    like_slot_sub: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        check_boolean("like_slot_sub", self.like_slot_sub)

    def prepare(self, gold: Iterable[Utterance], lookups: Sequence[Lookups]) -> Any:
        return SlotSub().prepare(gold, lookups) if self.like_slot_sub else None

    def candidates(self, utterance: Utterance, prepared: Any, rng: Random) -> Iterator[Utterance]:
        if not self.like_slot_sub:
            yield from repeat(utterance, self.n)
            return
        seen = {utterance.tokens, utterance.text}
        for variant in SlotSub().candidates(utterance, prepared, rng):
            if seen.isdisjoint(spellings := (variant.tokens, variant.text)):
                seen.update(spellings)
                yield utterance
