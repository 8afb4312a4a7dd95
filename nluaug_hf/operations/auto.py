"""Auto: the changes that did best on validation data, mixed anew for each variant."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from random import Random

from ..core.errors import check_boolean
from ..core.tags import Span
from ..core.utterance import Utterance
from .habits import with_habits
from .listed import Lookups
from .pools import Kind, Pools, Value, kind_of, referents_at
from .slot_sub import SlotSub
from .splicing import Phrasings, Tried
from .typos import typo_at

# The chances of a change for a row, a slot whose values never repeat, and a word that occurs once.
# What the rows say often will be said again just so, and is changed less.
_SPLICE, _SUBSTITUTE, _TYPO = 0.4, 0.6, 0.35
_TRIES_PER_VARIANT = 10


@dataclass
class Material:
    pools: Pools = field(default_factory=Pools)
    phrasings: Phrasings = field(default_factory=Phrasings)
    words: Counter[str] = field(default_factory=Counter)
    uses: Counter[tuple[Kind, tuple[str, ...]]] = field(default_factory=Counter)
    novelty: dict[Kind, float] = field(default_factory=dict)
    # The intents of the rows in which each value occurs.
    intents: dict[tuple[str, ...], set[str]] = field(default_factory=dict)

    def noting(self, gold: Iterable[Utterance]) -> Iterator[Utterance]:
        for utterance in gold:
            self.phrasings.add(utterance)
            self.words.update(token.casefold() for token in utterance.tokens)
            for number, (start, end, label) in enumerate(utterance.spans):
                value = utterance.tokens[start:end]
                self.uses[kind_of(utterance, number, label), value] += 1
                self.intents.setdefault(value, set()).add(str(utterance.intent))
            yield utterance

    def suits(self, intent: str, value: Value) -> bool:
        """A value may imply its intent, so it stays in it. One that no row has suits any."""
        return intent in self.intents.get(value.piece.tokens, (intent,))

    def swap_chances(self, utterance: Utterance) -> list[float]:
        return [
            _SUBSTITUTE * self.novelty[kind_of(utterance, number, span.label)]
            for number, span in enumerate(utterance.spans)
        ]

    def novelty_of(self, kind: Kind) -> float:
        """The share of this slot's uses whose value occurs once, where a listed value is one use.

        That is Good-Turing's estimate of the chance that a user says a value that no row has.
        """
        uses = [self.uses[kind, value.piece.tokens] or 1 for value in self.pools.by_kind[kind]]
        return uses.count(1) / sum(uses)


@dataclass(frozen=True)
class Auto(SlotSub):
    """Splices rows of one intent, swaps values, and adds typos and typing habits.

    Args:
        n: The most variants to make of each row.
        habits: Add greetings, thanks and commas, and leave out accents and commas.
        values, share, lookups, grammatical, keep_conflicts: As for `SlotSub`.
    """

    # Enough for a new one in each epoch of a run.
    n: int = 20
    habits: bool = field(default=True, kw_only=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        check_boolean("habits", self.habits)

    def prepare(self, gold: Iterable[Utterance], lookups: Sequence[Lookups]) -> Material:
        material = Material()
        material.pools = super().prepare(material.noting(gold), lookups)
        material.novelty = {kind: material.novelty_of(kind) for kind in material.pools.by_kind}
        return material

    def remarks(self, prepared: Material) -> list[str]:
        return prepared.pools.remarks

    def applies_to(self, utterance: Utterance) -> bool:
        return True

    def candidates(
        self, utterance: Utterance, prepared: Material, rng: Random
    ) -> Iterator[Utterance]:
        # Words from other rows get no typo, so that a later hold-out can still recognise them.
        chances = {token: _TYPO / prepared.words[token.casefold()] for token in utterance.tokens}
        spliced: Tried = {}
        suits, draw = partial(prepared.suits, str(utterance.intent)), rng.random
        # Most tries start from the row itself, so its chances are worked out once.
        own = prepared.swap_chances(utterance)
        for _ in range(_TRIES_PER_VARIANT * self.n):
            variant = utterance
            if draw() < _SPLICE and own:
                variant = prepared.phrasings.splice(variant, rng, spliced)
            swaps = own if variant is utterance else prepared.swap_chances(variant)
            if swaps:
                variant = self._with_values(variant, swaps, prepared.pools, suits, rng)
            variant = _with_typos(variant, chances, prepared, rng)
            if self.habits:
                variant = with_habits(variant, rng)
            if variant is not utterance:
                yield variant

    def _with_values(
        self,
        first: Utterance,
        chances: list[float],
        pools: Pools,
        suits: Callable[[Value], bool],
        rng: Random,
    ) -> Utterance:
        """The spans and names are kept up to date, so that a long row is not read at each swap."""
        utterance, names = first, None
        for number, chance in enumerate(chances):
            if rng.random() >= chance:
                continue
            if names is None:
                names, spans = self.names_in(first), first.spans
            old = spans[number]
            if shift := len(utterance.tokens) - len(first.tokens):
                old = Span(old.start + shift, old.end + shift, old.label)
            others = self.substitutions(utterance, number, old, names, pools, rng, suits)
            variant = next(others, utterance)
            if self.grammatical and number + 1 < len(chances):
                for name in referents_at(utterance, number, old):
                    names.get(name, set()).discard(number)
                new = old._replace(end=old.end + len(variant.tokens) - len(utterance.tokens))
                for name in referents_at(variant, number, new):
                    names.setdefault(name, set()).add(number)
            utterance = variant
        return utterance


def _with_typos(
    variant: Utterance, chances: dict[str, float], material: Material, rng: Random
) -> Utterance:
    tokens, draw = None, rng.random
    for position, token in enumerate(variant.tokens):
        if token in chances and draw() < chances[token]:
            slipped = typo_at(variant, position, material.words, rng)
            if slipped != token:
                tokens = tokens or list(variant.tokens)
                tokens[position] = slipped
    return variant.respelt(tokens) if tokens else variant
