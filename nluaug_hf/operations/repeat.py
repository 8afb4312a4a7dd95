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
from .screening import Seen, Wordings, acceptable
from .slot_sub import SlotSub


@dataclass(frozen=True)
class Repeat(Operation):
    """Plain copies, to tell the gain of new variants from the gain of more rows.

    Args:
        n: The copies to make of each row.
        like_slot_sub: Whether a row gets only as many copies as Slot-Sub would give it variants.
        keep_conflicts: As for `SlotSub`, when counting those variants.
    """

    like_slot_sub: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        check_boolean("like_slot_sub", self.like_slot_sub)

    def prepare(self, gold: Iterable[Utterance], lookups: Sequence[Lookups]) -> Any:
        if not self.like_slot_sub:
            return None
        slot_sub, rows = SlotSub(keep_conflicts=self.keep_conflicts), list(gold)
        return (
            slot_sub,
            slot_sub.prepare(rows, lookups),
            None if self.keep_conflicts else Wordings(rows),
        )

    def candidates(self, utterance: Utterance, prepared: Any, rng: Random) -> Iterator[Utterance]:
        if not self.like_slot_sub:
            return repeat(utterance)
        slot_sub, pools, wordings = prepared
        variants = slot_sub.candidates(utterance, pools, rng)
        seen: Seen = {utterance.tokens, utterance.text}
        return (utterance for _ in acceptable(variants, utterance, seen, wordings))
