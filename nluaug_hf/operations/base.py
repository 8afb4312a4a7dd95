"""What every operation is. Subclass `Operation` to write your own."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields
from random import Random
from typing import Any, ClassVar

from ..core.errors import check_boolean, check_integer
from ..core.files import code_digest
from ..core.utterance import Utterance
from .listed import Lookups, ValueLists

MAX_VARIANTS = 1_000


@dataclass(frozen=True)
class Operation:
    """Makes variants of the gold training rows.

    A subclass overrides `candidates`, or `batch_candidates` if it works best on many rows at once.
    Its options are dataclass fields. Its `name`, which its variants carry and recipes can use, is
    by default the class's name in snake case.

    Args:
        n: The most variants to make of each row.
        keep_conflicts: Keep even the variants that belong to another intent, as the paper does.
    """

    name: ClassVar[str]
    # Whether its utterances need `heads` and `deprels`.
    needs_tree: ClassVar[bool] = False

    n: int = 5
    keep_conflicts: bool = field(default=False, kw_only=True)

    def __init_subclass__(cls) -> None:
        if "name" not in vars(cls):
            cls.name = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", cls.__name__).lower()

    def __post_init__(self) -> None:
        check_integer("n", self.n, 0, MAX_VARIANTS)
        check_boolean("keep_conflicts", self.keep_conflicts)

    def prepare(self, gold: Iterable[Utterance], lookups: Sequence[Lookups]) -> Any:
        """Look at all `gold` training rows and the bot's `lookups`, once, before any is varied.

        The other methods get the result as `prepared`.
        """
        return None

    def candidates(self, utterance: Utterance, prepared: Any, rng: Random) -> Iterator[Utterance]:
        """Yield variants in random order, drawing only from `rng`. The caller stops at `n`.

        The caller also drops repeats, and variants that spell a row of another intent. To make a
        deliberate copy, yield `utterance` itself.
        """
        raise NotImplementedError

    def batch_candidates(
        self, utterances: Sequence[Utterance], prepared: Any, rngs: Iterable[Random]
    ) -> Iterable[Iterable[Utterance]]:
        """The candidates of each of a few hundred `utterances`, each with its own of the `rngs`."""
        return (self.candidates(u, prepared, rng) for u, rng in zip(utterances, rngs, strict=True))

    def applies_to(self, utterance: Utterance) -> bool:
        """False spares the work on a row that can have no variant."""
        return True

    def remarks(self, prepared: Any) -> list[str]:
        """Warnings for the user about what `prepare` found."""
        return []

    def parts(self) -> tuple["Operation", ...]:
        """The operations that do the work: more than one for a mix."""
        return (self,)

    def cache_key(self) -> object:
        """All that its variants depend on besides the rows and the seed, or None to cache nothing.

        Your own class may depend on anything, so it is cached only if it overrides this.
        """
        is_built_in = type(self).__module__.startswith(f"{__package__}.")
        return (self.as_dict(), code_digest("operations")) if is_built_in else None

    def as_dict(self) -> dict[str, Any]:
        """Its name and options, for records. Listed values appear as a count and a digest."""
        options = {
            option.name: repr(value) if isinstance(value, ValueLists) else value
            for option in fields(self)
            # Leaving out the untouched ones lets a new option keep old records valid.
            if (value := getattr(self, option.name)) != option.default or not option.kw_only
        }
        return {"name": self.name, **options}
