"""Plain copies: the control that has an augmentation's size and none of its variety."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import repeat
from random import Random
from typing import ClassVar

from ..utterance import Utterance
from .base import Operation


@dataclass(frozen=True)
class Repeat(Operation):
    name: ClassVar[str] = "repeat"

    n: int = 5

    def candidates(self, utterance: Utterance, resources: None, rng: Random) -> Iterator[Utterance]:
        return repeat(utterance, self.n)
