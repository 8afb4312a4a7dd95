"""What every operation is."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar

from ..core.errors import check_integer
from ..core.utterance import Utterance
from .listed import Lookups

MAX_VARIANTS = 1_000


@dataclass(frozen=True)
class Operation:
    """Makes up to `n` variants of each utterance."""

    name: ClassVar[str]
    needs_tree: ClassVar[bool] = False

    n: int

    def __post_init__(self) -> None:
        check_integer("n", self.n, 0, MAX_VARIANTS)

    def parts(self) -> tuple["Operation", ...]:
        """The operations that do the work: more than one for a mix."""
        return (self,)

    def resources(self, originals: Iterable[Utterance], lookups: Sequence[Lookups]) -> Any:
        """What `candidates` needs to know about the training rows as a whole."""
        return None

    def remarks(self, resources: Any) -> list[str]:
        """What the user should hear about the resources."""
        return []

    def applies_to(self, utterance: Utterance) -> bool:
        """A quick way out for rows that can have no variant."""
        return True

    def candidates(self, utterance: Utterance, resources: Any, rng: Random) -> Iterator[Utterance]:
        """Variants in random order, lazily. The caller stops at `n`.

        It drops repeats too, except `utterance` itself, which stands for a deliberate copy.
        """
        raise NotImplementedError
