"""What a study found, in one sentence."""

from .analysis import Comparison, Effect
from .statistics import Difference

METRIC_NAMES = {"slot_f1": "slot F1", "intent_accuracy": "intent accuracy"}
_NAMED = 2

Finding = tuple[Comparison, Effect]


def verdict(comparisons: list[Comparison]) -> str:
    findings = [(each, effect) for each in comparisons for effect in each.effects(each.metric)]
    if not findings:
        return "No verdict yet: no augmented run has been scored beside its baseline."
    findings.sort(key=lambda finding: -finding[1].difference.mean)
    clear = [finding for finding in findings if finding[1].is_significant]
    if clear:
        return _clear(clear, len(findings) - len(clear))
    comparison, effect = findings[0]
    lead = "" if len(findings) == 1 else "at best, "
    change = (
        f"{lead}{effect.arm.name} changed {METRIC_NAMES[comparison.metric]} on {comparison} by "
        f"{_size(comparison, effect)}"
    )
    if effect.difference.pairs < comparison.pairs_needed:
        needed = f"{comparison.pairs_needed} {'folds' if comparison.folds else 'seeds'}"
        return f"Too few runs to tell: {change}, and significance takes at least {needed}."
    return f"No clear effect: {change}, which may be chance."


def _clear(clear: list[Finding], unclear: int) -> str:
    gains = [finding for finding in clear if finding[1].difference.mean > 0]
    losses = [finding for finding in reversed(clear) if finding not in gains]
    parts = []
    for verb, group in (("raised", gains), ("lowered", losses)):
        parts += [
            f"{effect.arm.name} {verb} {METRIC_NAMES[comparison.metric]} on {comparison} by "
            f"{_size(comparison, effect, signed=False)}{_cost(comparison, effect)}"
            for comparison, effect in group[:_NAMED]
        ]
        if len(group) > _NAMED:
            parts.append(f"it was {verb} by less in {len(group) - _NAMED} more")
    if unclear:
        parts.append(f"{unclear} other {'result is' if unclear == 1 else 'results are'} not clear")
    opening = "Mixed" if gains and losses else "It helps" if gains else "It hurts"
    return f"{opening}: {'; '.join(parts)}."


def _size(comparison: Comparison, effect: Effect, signed: bool = True) -> str:
    change, ratio = effect.difference, comparison.step_ratio(effect.arm)
    unit = ("fold" if comparison.folds else "seed") + "s" * (change.pairs > 1)
    facts = [f"95% interval {interval(change)}"] if change.pairs > 1 else []
    facts += [f"{change.pairs} {unit}"]
    facts += ["equal steps" if ratio == 1 else f"but with {ratio:.2g} times the baseline's steps"]
    amount = points(change.mean)
    return f"{amount if signed else amount[1:]} points ({', '.join(facts)})"


def _cost(comparison: Comparison, effect: Effect) -> str:
    """A gain in slots must not hide a loss in intents."""
    for other in comparison.effects("intent_accuracy") if comparison.metric == "slot_f1" else ():
        if other.arm is effect.arm and other.is_significant and other.difference.mean < 0:
            return f" and cost {points(other.difference.mean)[1:]} points of intent accuracy"
    return ""


def points(fraction: float) -> str:
    return f"{fraction * 100:+z.2f}"


def interval(change: Difference) -> str:
    ends = (change.mean - change.margin, change.mean + change.margin)
    return " to ".join(map(points, ends)) if change.pairs > 1 else "-"
