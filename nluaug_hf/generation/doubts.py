"""A second opinion on a model's labels, from all the other rows. It needs no training run."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from ..core.rows import Row
from ..core.tags import spans_of
from .conventions import runs_of

# A case is what is known of an utterance or of a slot, and the class that it was given.
Case = tuple[frozenset[Hashable], Hashable]

# The margins above which a row is dropped. A strong model's most useful rows are those least like
# the others, so only clear cases go, unless there are many of those.
_CLEAR, _LIKELY, _MANY = 0.5, 0.3, 0.05
# A slot has less evidence than an utterance, so its margin may be this much higher.
_SLOT_ALLOWANCE = 0.15
_STEM = 5


class Doubt(NamedTuple):
    level: float
    # Why the row should go, if it should.
    cause: str | None


def margins(gold: Sequence[Case], silver: Sequence[Case]) -> Iterator[float]:
    """For each `silver` case, from 0 to 1, how much the other cases prefer another class for it.

    A feature supports a class by how much commoner it is there than anywhere. The constants keep
    a small class, a single occurrence or little support of any kind from deciding.
    """
    counts: dict[Hashable, Counter[Hashable]] = defaultdict(Counter)
    sizes = Counter(name for _, name in (*gold, *silver))
    for features, name in (*gold, *silver):
        for feature in features:
            counts[feature][name] += 1
    for features, own in silver:
        support: dict[Hashable, float] = defaultdict(float, {own: 0.0})
        for feature in features:
            anywhere = (counts[feature].total() - 1) / (len(gold) + len(silver))
            for name, count in counts[feature].items():
                if others := count - (name == own):
                    there = others / (sizes[name] - (name == own) + 2)
                    support[name] += math.log1p(there / anywhere) * others / (others + 1)
        best = max(support.values())
        # Rounded, since a sum depends on the order of a set.
        yield round((best - support[own]) / (best + 3), 6)


def _intent_case(row: Row) -> Case:
    stems = {token.lower()[:_STEM] for token in row["tokens"]}
    return frozenset(stems | {("label", tag[2:]) for tag in row["slots"]}), row["intent"]


def _slot_cases(row: Row) -> Iterator[Case]:
    words = ["", *(token.lower() for token in row["tokens"]), ""]
    for start, end, label in spans_of(tuple(row["slots"])):
        value = " ".join(words[start + 1 : end + 1])
        around = {("before", words[start]), ("after", words[end + 1]), ("intent", row["intent"])}
        yield frozenset({*runs_of(f" {value}  "), *around}), label


def doubts(gold: Iterable[Row], silver: Sequence[Row]) -> list[Doubt]:
    """How far the other rows contradict each of the `silver` rows."""
    gold = list(gold)
    slots = [(at, case) for at, row in enumerate(silver) for case in _slot_cases(row)]
    gold_slots = [case for row in gold for case in _slot_cases(row)]
    of_slots = [0.0] * len(silver)
    for (at, _), margin in zip(slots, margins(gold_slots, [c for _, c in slots]), strict=True):
        of_slots[at] = max(of_slots[at], margin)
    of_intents = margins(list(map(_intent_case, gold)), list(map(_intent_case, silver)))
    levels = [
        max((intent, "row of another intent"), (slot - _SLOT_ALLOWANCE, "slot of another label"))
        for intent, slot in zip(of_intents, of_slots, strict=True)
    ]
    has_many = sum(level > _CLEAR for level, _ in levels) > _MANY * len(silver)
    limit = _LIKELY if has_many else _CLEAR
    return [Doubt(level, cause if level > limit else None) for level, cause in levels]
