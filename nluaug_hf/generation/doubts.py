"""A second opinion on a model's labels, from all the other rows. It needs no training run."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence

from ..core.rows import Row
from ..core.tags import spans_of
from .conventions import runs_of

# A case is what is known of an utterance or of a slot, and the class that it was given.
Case = tuple[frozenset[Hashable], Hashable]

# The margins above which an intent and a slot are doubted. A strong model's most useful rows are
# those least like the others, so only clear cases go, unless there are many of those.
_CLEAR, _LIKELY = (0.5, 0.65), (0.3, 0.45)
_MANY = 0.05
_STEM = 5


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


def doubts(gold: Iterable[Row], silver: Sequence[Row]) -> dict[int, str]:
    """The positions of the `silver` rows that the other rows contradict, with the causes."""
    gold = list(gold)
    slots = [(at, case) for at, row in enumerate(silver) for case in _slot_cases(row)]
    gold_slots = [case for row in gold for case in _slot_cases(row)]
    of_slots = list(zip(slots, margins(gold_slots, [case for _, case in slots]), strict=True))
    of_intents = list(margins(list(map(_intent_case, gold)), list(map(_intent_case, silver))))

    def above(intent: float, slot: float) -> dict[int, str]:
        found = {at: "slot of another label" for (at, _), margin in of_slots if margin > slot}
        return found | {
            at: "row of another intent" for at, m in enumerate(of_intents) if m > intent
        }

    clear = above(*_CLEAR)
    return above(*_LIKELY) if len(clear) > _MANY * len(silver) else clear
