"""What a study found, in words."""

import math

from ..core.grouping import grouped
from .analysis import Comparison, Effect
from .findings import Outcome, findings
from .statistics import Difference

METRIC_NAMES = {"slot_f1": "slot F1", "intent_accuracy": "intent accuracy"}
_NAMED = 2


def verdict(comparisons: list[Comparison]) -> str:
    """One sentence on the methods against none, and one on each thing that it would hide."""
    idle = no_variants(comparisons)
    if not (found := findings(comparisons)):
        if idle:
            return f"Nothing to compare: {idle}."
        return "No verdict yet: no augmented run has been scored beside its baseline."
    sentences = [_overall(found, findings(comparisons, "intent_accuracy"))]
    sentences += map(_increment, findings([step for c in comparisons for step in c.increments]))
    return " ".join(sentences + [f"Not compared: {idle}."] * bool(idle))


def no_variants(comparisons: list[Comparison]) -> str:
    """Which methods trained on the baseline's very rows, and where. Empty if none did."""
    idle = [(arm.name, str(each)) for each in comparisons for arm in each.arms if arm.added_nothing]
    return "; ".join(
        f"{method} made no variants on {', '.join(place for _, place in group)}"
        for method, group in grouped(idle, lambda pair: pair[0]).items()
    )


def _overall(found: list[Outcome], on_intents: list[Outcome]) -> str:
    clear = [finding for finding in found if finding.is_significant or _is_mixed(finding)]
    if not clear:
        best = found[0]
        change = ("" if len(found) == 1 else "at best, ") + _change(best)
        if best.has_too_few_runs:
            return f"Too few runs to tell: {change}, and {_shortfall(best)}."
        return f"No clear effect: {change}, which may be chance."
    gains = [finding for finding in clear if finding.difference.mean > 0]
    losses = [finding for finding in reversed(clear) if finding.difference.mean <= 0]
    parts = []
    for verb, group in (("raised", gains), ("lowered", losses)):
        parts += [_change(finding) + _cost(finding, on_intents) for finding in group[:_NAMED]]
        if len(group) > _NAMED:
            parts.append(f"it was {verb} by less in {len(group) - _NAMED} more")
    if unclear := len(found) - len(clear):
        parts.append(f"{unclear} other {'result is' if unclear == 1 else 'results are'} not clear")
    is_mixed = (gains and losses) or any(map(_is_mixed, clear))
    return f"{'Mixed' if is_mixed else 'It helps' if gains else 'It hurts'}: {'; '.join(parts)}."


def _is_mixed(finding: Outcome) -> bool:
    """A mean must not hide that a method clearly helps in one place and hurts in another."""
    results: list[Outcome | Effect] = [finding, *finding.effects]
    return len({each.difference.mean > 0 for each in results if each.is_significant}) > 1


def _increment(finding: Outcome) -> str:
    sentence = f"Against {finding.effects[0].comparison.baseline.name}, {_change(finding)}"
    if finding.has_too_few_runs:
        return f"{sentence}, and {_shortfall(finding)}."
    return f"{sentence}." if finding.is_significant else f"{sentence}, which may be chance."


def _change(finding: Outcome) -> str:
    change, ratio = finding.difference, finding.step_ratio
    verb, amount = "changed", points(change.mean)
    if finding.is_significant:
        verb, amount = "raised" if change.mean > 0 else "lowered", amount[1:]
    facts = [] if math.isnan(change.margin) else [f"95% interval {interval(change)}"]
    if len(finding.effects) == 1:
        size = f"on {finding.scope} by {amount} points"
        facts.append(f"{change.pairs} {_unit(finding)}{'s' * (change.pairs > 1)}")
    else:
        size = f"by {amount} points on average over {finding.scope}"
        lowest, *_, highest = sorted(finding.effects, key=lambda effect: effect.difference.mean)
        facts += [f"lowest {_gain_there(lowest)}", f"highest {_gain_there(highest)}"]
    steps = "equal steps" if ratio == 1 else f"but with {ratio:.2g} times the baseline's steps"
    metric = METRIC_NAMES[finding.metric]
    return f"{finding.method} {verb} {metric} {size} ({', '.join([*facts, steps])})"


def _gain_there(effect: Effect) -> str:
    clear = "a significant " if effect.is_significant else ""
    return f"{clear}{points(effect.difference.mean)} on {effect.comparison}"


def _unit(finding: Outcome) -> str:
    return "fold" if all(effect.comparison.folds for effect in finding.effects) else "seed"


def _shortfall(finding: Outcome) -> str:
    if finding.difference.pairs < finding.pairs_needed:
        return f"significance takes at least {finding.pairs_needed} {_unit(finding)}s"
    return f"an interval takes at least 2 {_unit(finding)}s on each corpus and share"


def _cost(finding: Outcome, on_intents: list[Outcome]) -> str:
    """A gain in slots must not hide a loss in intents."""
    for other in on_intents if finding.metric == "slot_f1" else ():
        if other.method == finding.method and other.is_significant and other.difference.mean < 0:
            return f" and cost {points(other.difference.mean)[1:]} points of intent accuracy"
    return ""


def points(fraction: float) -> str:
    return f"{fraction * 100:+z.2f}"


def interval(change: Difference) -> str:
    ends = (change.mean - change.margin, change.mean + change.margin)
    return "-" if math.isnan(change.margin) else " to ".join(map(points, ends))
