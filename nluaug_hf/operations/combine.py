"""Combine: the union of Slot-Sub's and Rotate's variants."""

from dataclasses import dataclass
from typing import ClassVar

from ..errors import check_integer
from .base import MAX_VARIANTS, Operation
from .rotate import Rotate
from .slot_sub import SlotSub


@dataclass(frozen=True)
class Combine(Operation):
    """`n` substitutions and `rotations` rotations."""

    name: ClassVar[str] = "combine"

    n: int = SlotSub.n
    rotations: int = Rotate.n

    def __post_init__(self) -> None:
        super().__post_init__()
        check_integer("rotations", self.rotations, 0, MAX_VARIANTS)

    def parts(self) -> tuple[Operation, ...]:
        return SlotSub(self.n), Rotate(self.rotations)
