"""What each method did over a whole study: over all its corpora and shares."""

from statistics import fmean
from typing import NamedTuple

from ..core.grouping import grouped
from .analysis import Comparison, Effect
from .statistics import ALPHA, Difference, average, holm


class Outcome(NamedTuple):
    """One method's `effects` and their mean. `adjusted` is Holm's p-value over the methods."""

    effects: list[Effect]
    difference: Difference
    adjusted: float | None = None

    @property
    def method(self) -> str:
        return self.effects[0].arm.name

    @property
    def metric(self) -> str:
        return self.effects[0].metric

    @property
    def pairs_needed(self) -> int:
        return max(effect.comparison.pairs_needed for effect in self.effects)

    @property
    def has_too_few_runs(self) -> bool:
        return self.difference.p is None or self.difference.pairs < self.pairs_needed

    @property
    def is_significant(self) -> bool:
        return not self.has_too_few_runs and self.adjusted is not None and self.adjusted < ALPHA

    @property
    def step_ratio(self) -> float:
        return fmean(effect.comparison.step_ratio(effect.arm) for effect in self.effects)

    @property
    def scope(self) -> str:
        """Such as "fb-es at 10%", "3 shares of fb-es" or "6 corpora"."""
        places = [effect.comparison for effect in self.effects]
        if len(places) == 1:
            return str(places[0])
        if len(corpora := _by_corpus(self.effects)) > 1:
            return f"{len(corpora)} corpora"
        kind = "shares" if len({each.corpus for each in places}) == 1 else "studies"
        return f"{len(places)} {kind} of {places[0].records[0]['corpus']}"


def findings(comparisons: list[Comparison], metric: str | None = None) -> list[Outcome]:
    """Best first. By default each comparison goes by its own metric."""
    effects = [effect for each in comparisons for effect in each.effects(metric or each.metric)]
    found = [
        Outcome(group, average([[e.difference for e in part] for part in _by_corpus(group)]))
        for group in grouped(effects, lambda effect: (effect.arm.name, effect.metric)).values()
    ]
    adjusted = holm([finding.difference.p for finding in found])
    found = [finding._replace(adjusted=p) for finding, p in zip(found, adjusted, strict=True)]
    return sorted(found, key=lambda finding: -finding.difference.mean)


def _by_corpus(effects: list[Effect]) -> list[list[Effect]]:
    def corpus(effect: Effect) -> tuple[str, str | None]:
        record = effect.comparison.records[0]
        return record["corpus"], record.get("language")

    return list(grouped(effects, corpus).values())
