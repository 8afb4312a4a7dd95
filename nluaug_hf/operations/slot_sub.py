"""Slot-Sub: swap one slot's value for another of the same label."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from os import PathLike
from random import Random
from typing import Any

from ..core.errors import UsageError, check_boolean
from ..core.tags import Span
from ..core.utterance import Attributes, Utterance, clean_attributes
from .base import Operation
from .listed import Lookups, ValueLists, collected, entries_of
from .pools import Pools, Value, build_pools, kind_of, referents_at, synonym_of
from .seams import FREE, seams_of, suffix_after, with_suffix
from .telling_values import TellingValues

# So that a slot which nothing fits does not go through a million listed values.
_MAX_MISFITS = 1_000
# For each thing that an utterance names, the numbers of the slots that name it.
Names = dict[str, set[int]]


@dataclass(frozen=True)
class SlotSub(Operation):
    """Swaps one slot's value for another with the same label.

    Args:
        n: The most variants to make of each row.
        values: Your own values, besides the rows': a dict of lists by label, a file or a folder.
        share: Lists of labels that draw on each other's values. True joins a label's roles, and
            labels that end alike (`from.city`, `to.city`).
        lookups: Whether a bot's lookup tables and synonyms give values too.
        grammatical: Whether a value must fit the article or suffix beside it.
        keep_conflicts: Keep even the variants that belong to another intent, as the paper does.
    """

    _: KW_ONLY
    values: Any = None
    share: Any = False
    lookups: bool = True
    grammatical: bool = True

    def __post_init__(self) -> None:
        super().__post_init__()
        check_boolean("lookups", self.lookups)
        check_boolean("grammatical", self.grammatical)
        if isinstance(self.values, Mapping):
            lists = ValueLists(collected(entries_of(self.values, "values"), "values"))
            object.__setattr__(self, "values", lists)
        # A path stays as it is, until the data layer reads it.
        if not isinstance(self.values, ValueLists | str | PathLike | None):
            raise UsageError(
                "values must be a file, a folder or a dict such as {'city': ['Roma', 'Bari']}, "
                f"not {type(self.values).__name__}."
            )
        if not isinstance(self.share, bool):
            object.__setattr__(self, "share", _groups(self.share))

    def prepare(self, gold: Iterable[Utterance], lookups: Sequence[Lookups]) -> Any:
        telling = TellingValues()
        gold = gold if self.keep_conflicts else telling.noting(gold)
        pools = build_pools(gold, lookups if self.lookups else (), self.values, self.share)
        pools.narrow(telling.allowed())
        return pools

    def remarks(self, prepared: Any) -> list[str]:
        return prepared.remarks

    def applies_to(self, utterance: Utterance) -> bool:
        return bool(utterance.spans)

    def candidates(self, utterance: Utterance, prepared: Any, rng: Random) -> Iterator[Utterance]:
        names = self.names_in(utterance)
        draws = [
            self.substitutions(utterance, number, span, names, prepared, rng)
            for number, span in enumerate(utterance.spans)
        ]
        while draws:
            chosen = int(rng.random() * len(draws))
            variant = next(draws[chosen], None)
            if variant is None:
                del draws[chosen]
            else:
                yield variant

    def names_in(self, utterance: Utterance) -> Names:
        """What the utterance's slots name, if another slot could clash with that."""
        names: Names = {}
        if self.grammatical and len(spans := utterance.spans) > 1:
            for number, span in enumerate(spans):
                for name in referents_at(utterance, number, span):
                    names.setdefault(name, set()).add(number)
        return names

    def substitutions(
        self,
        utterance: Utterance,
        number: int,
        span: Span,
        names: Names,
        pools: Pools,
        rng: Random,
        suits: Callable[[Value], bool] | None = None,
    ) -> Iterator[Utterance]:
        """The utterance with each value that fits the slot of this number, in random order."""
        language, own = utterance.language, {number}
        seams = seams_of(utterance, span) if self.grammatical else FREE
        is_bound = self.grammatical and (seams is not FREE or language == "tr")
        old = utterance.written(span) if is_bound else ""
        values = pools.values(kind_of(utterance, number, span.label), utterance.intent)
        misfits = 0
        for value in _shuffled(values, rng):
            suffix = "" if not suits or suits(value) else None
            if is_bound and suffix is not None:
                suffix = suffix_after(value.text, value.seams, old, seams, language)
            for name in value.referents if names else ():
                if not names.get(name, own) <= own:
                    suffix = None
            if suffix is None:
                misfits += 1
                if misfits == _MAX_MISFITS:
                    return
                continue
            if suffix != seams.suffix and value.text == old:
                continue
            source = utterance if suffix == seams.suffix else with_suffix(utterance, span, suffix)
            piece = value.piece
            variant = source.substitute(span, piece)
            if utterance.attributes or piece.attributes:
                variant.attributes = _attributes(utterance, number, piece)
            yield variant


def _groups(share: object) -> tuple[tuple[str, ...], ...]:
    def is_names(names: Any) -> bool:
        return isinstance(names, list | tuple) and all(isinstance(name, str) for name in names)

    if isinstance(share, list | tuple):
        groups = [share] if is_names(share) else share
        if all(map(is_names, groups)):
            return tuple(map(tuple, groups))
    raise UsageError(
        f"share must be true, false or lists of labels such as [['from', 'to']], not {share!r}."
    )


def _shuffled(values: list[Value], rng: Random) -> Iterator[Value]:
    """A lazy Fisher-Yates shuffle, so that drawing five of a million values takes five steps."""
    moved: dict[int, int] = {}
    for last in range(len(values) - 1, -1, -1):
        drawn = int(rng.random() * (last + 1))
        yield values[moved.get(drawn, drawn)]
        moved[drawn] = moved.get(last, last)


def _attributes(utterance: Utterance, number: int, value: Utterance) -> list[Attributes] | None:
    """The new value brings its own synonym, and takes over the old one's role and group."""
    attributes = list(utterance.attributes or [None] * len(utterance.spans))
    attributes[number] = {**(attributes[number] or {}), "value": synonym_of(value, 0)}
    return clean_attributes(attributes)
