"""Combine: the union of Slot-Sub's and Rotate's variants."""

from dataclasses import dataclass, fields

from ..core.errors import check_integer
from .base import MAX_VARIANTS, Operation
from .rotate import Rotate
from .slot_sub import SlotSub


@dataclass(frozen=True)
class Combine(SlotSub):
    """Slot-Sub's variants and Rotate's.

    Args:
        n: The most substitutions to make of each row.
        rotations: The most rotations to make of each row.
        values, share, lookups, grammatical, keep_conflicts: As for `SlotSub`.
    """

    rotations: int = Rotate.n

    def __post_init__(self) -> None:
        super().__post_init__()
        check_integer("rotations", self.rotations, 0, MAX_VARIANTS)

    def parts(self) -> tuple[Operation, ...]:
        options = {field.name: getattr(self, field.name) for field in fields(SlotSub)}
        return SlotSub(**options), Rotate(self.rotations, keep_conflicts=self.keep_conflicts)
