"""A second opinion on a model's labels, from all the other rows. It needs no training run."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence

from ..core.rows import Row
from ..core.tags import spans_of
from .conventions import runs_of

# A case is what is known of an utterance or of a slot, and the class that it was given.
Case = tuple[frozenset[Hashable], Hashable]

# How much likelier, as a logarithm for each feature, another class must be for a row to be dropped.
INTENT_MARGIN, SLOT_MARGIN = 0.5, 0.8
_SMOOTHING = 0.1


def margins(gold: Sequence[Case], silver: Sequence[Case]) -> Iterator[float]:
    """How much naive Bayes prefers another class for each `silver` case, having seen the rest."""
    counts: dict[Hashable, Counter[Hashable]] = defaultdict(Counter)
    totals: Counter[Hashable] = Counter()
    for features, name in (*gold, *silver):
        totals[name] += len(features)
        for feature in features:
            counts[feature][name] += 1
    spare = _SMOOTHING * len(counts)
    for features, own in silver:
        # A feature that no other case has says nothing.
        known = [counts[feature] for feature in features if counts[feature].total() > 1]
        scores: dict[Hashable, float] = defaultdict(float, {own: 0.0})
        for classes in known:
            for name, count in classes.items():
                scores[name] += math.log1p((count - (name == own)) / _SMOOTHING)
        for name in scores:
            size = totals[name] - len(features) * (name == own)
            scores[name] -= len(known) * math.log(size + spare)
        yield round((max(scores.values()) - scores[own]) / len(features), 6)


def _intent_case(row: Row) -> Case:
    return frozenset(runs_of(f" {row['text'].lower()}  ")), row["intent"]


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
    of_slots = margins([c for row in gold for c in _slot_cases(row)], [case for _, case in slots])
    found = {
        at: "slot of another label"
        for (at, _), margin in zip(slots, of_slots, strict=True)
        if margin > SLOT_MARGIN
    }
    of_intents = margins(list(map(_intent_case, gold)), list(map(_intent_case, silver)))
    return found | {
        at: "row of another intent"
        for at, margin in enumerate(of_intents)
        if margin > INTENT_MARGIN
    }
