"""The report's tables and plots."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain
from statistics import fmean, stdev

from ..study.analysis import Arm, Comparison, Effect, group_by
from ..study.statistics import Difference
from ..study.verdict import METRIC_NAMES, interval, points
from .plots import Plot

_LABELS_EACH_WAY = 3


@dataclass(frozen=True)
class Section:
    """The first `names` columns hold words, and the others figures."""

    title: str
    note: str
    header: list[str]
    rows: list[list[str]]
    names: int = 2
    plot: Plot | None = None


def scores(comparisons: list[Comparison]) -> Section:
    rows = []
    for each in comparisons:
        marked = {
            (effect.arm.name, metric)
            for metric in METRIC_NAMES
            for effect in each.effects(metric)
            if effect.is_significant
        }
        for arm in _all_arms(each):
            if arm.values("test_slot_f1"):
                cells = [
                    "* " * ((arm.name, metric) in marked) + _spread(arm.values(f"test_{metric}"))
                    for metric in METRIC_NAMES
                ]
                counts = [arm.n, str(len(arm.runs)), _count(arm.values("steps"))]
                exact = _spread(arm.values("test_exact_match"))
                rows.append([str(each), arm.name, *counts, *cells, exact])
    return Section(
        "Test scores",
        "Mean and standard deviation over the runs, in percent. N is chosen on validation data. "
        "A star marks a significant difference from no augmentation.",
        ["data", "method", "N", "runs", "steps", *METRIC_NAMES.values(), "exact match"],
        rows,
    )


def differences(comparisons: list[Comparison]) -> Section:
    rows: list[list[str]] = []
    notes: list[str] = []
    for each in comparisons:
        for metric in dict.fromkeys((each.metric, "intent_accuracy")):
            for effect in each.effects(metric):
                change, name = effect.difference, METRIC_NAMES[metric]
                figures = [str(change.pairs), points(change.mean), interval(change)]
                p_values = [_p(change.p), _p(effect.adjusted)]
                rows.append([str(each), name, effect.arm.name, *figures, *p_values])
                notes += _cautions(each, effect)
    return Section(
        "Differences from no augmentation",
        " ".join(
            [
                "In points, between runs on the same sample. Holm's correction is over the methods "
                "on one corpus and share.",
                *dict.fromkeys(notes),
            ]
        ),
        ["data", "metric", "method", "pairs", "gain", "95% interval", "p", "p (Holm)"],
        rows,
        names=3,
    )


def _cautions(comparison: Comparison, effect: Effect) -> Iterator[str]:
    if comparison.folds:
        yield "Folds share training rows, so they get the corrected resampled t-test."
    else:
        yield "Seeds get the exact Wilcoxon signed-rank test."
        if comparison.has_too_few_seeds(effect):
            yield (
                f"Too few seeds: with {len(comparison.sizes)} method(s), no result on fewer than "
                f"{comparison.seeds_needed} can be significant."
            )
    if comparison.step_ratio(effect.arm) != 1:
        yield "The steps are not equal, so a gain mixes the variants with longer training."


def novel_rows(comparisons: list[Comparison]) -> Section:
    rows = []
    for each in comparisons:
        for arm in _all_arms(each):
            if any(arm.values("test_novel_rows")):
                count = _count(arm.values("test_novel_rows"))
                cells = [_spread(arm.values(f"test_novel_{metric}")) for metric in METRIC_NAMES]
                change = arm is not each.baseline and each.difference(
                    arm, f"test_novel_{each.metric}"
                )
                gain = [points(change.mean), interval(change)] if change else ["-", "-"]
                total = _count(arm.values("test_rows"))
                rows.append([str(each), arm.name, f"{count} of {total}", *cells, *gain])
    return Section(
        "Test rows that are not in the training sample",
        "Rows that equal a training row, apart from case, spacing and punctuation, are left out.",
        ["data", "method", "rows", *METRIC_NAMES.values(), "gain", "95% interval"],
        rows,
    )


def by_share(comparisons: list[Comparison]) -> Section:
    """One curve for each N, or a change of N would look like an effect of the share."""
    series: dict[str, dict[float, Difference]] = {}
    for each, arm, change in _gains(comparisons):
        size = "" if arm.n == "-" else f" (N = {arm.n})"
        series.setdefault(f"{each.corpus}, {arm.name}{size}", {})[each.share] = change
    return _curves("training share", series, lambda share: f"{share * 100:g}%")


def by_size(comparisons: list[Comparison]) -> Section:
    series: dict[str, dict[float, Difference]] = {}
    for each, arm, change in _gains(comparisons):
        if arm.n.isdecimal():
            series.setdefault(f"{each}, {arm.name}", {})[int(arm.n)] = change
    return _curves("N", series, str)


def _gains(comparisons: list[Comparison]) -> Iterator[tuple[Comparison, Arm, Difference]]:
    for each in comparisons:
        for arm in chain.from_iterable(each.sizes.values()):
            if change := each.difference(arm, f"test_{each.metric}"):
                yield each, arm, change


def _curves(
    axis: str, series: dict[str, dict[float, Difference]], spell: Callable[[float], str]
) -> Section:
    series = {name: changes for name, changes in series.items() if len(changes) > 1}
    ticks = [spell(at) for at in sorted({at for changes in series.values() for at in changes})]
    spelt = {
        name: {spell(at): changes[at] for at in sorted(changes)} for name, changes in series.items()
    }
    rows = [
        [name, tick, str(change.pairs), points(change.mean), interval(change), _p(change.p)]
        for name, changes in spelt.items()
        for tick, change in changes.items()
    ]
    return Section(
        f"Gain against {axis}",
        "The test score's gain in points, with its uncorrected p-value. Bars are 95% intervals.",
        ["data, method", axis, "pairs", "gain", "95% interval", "p"],
        rows,
        plot=Plot(axis, ticks, spelt),
    )


def labels(comparisons: list[Comparison]) -> Section:
    rows = []
    for each in comparisons:
        for arm in each.arms:
            found = [
                (label, ours["f1"] - theirs[label]["f1"], ours["support"])
                for run, baseline in each.pairs(arm)
                for theirs in [baseline.get("test_per_label", {})]
                for label, ours in run.get("test_per_label", {}).items()
                if ours["support"] and label in theirs
            ]
            changes = sorted(
                (fmean(gain for _, gain, _ in group), label, [spans for *_, spans in group])
                for label, group in group_by(found, lambda item: item[0]).items()
            )
            gains = [change for change in changes[::-1] if change[0] > 0][:_LABELS_EACH_WAY]
            losses = [change for change in changes if change[0] < 0][:_LABELS_EACH_WAY]
            rows += [
                [str(each), arm.name, label, points(gain), _count(spans)]
                for gain, label, spans in gains + losses[::-1]
            ]
    return Section(
        "Labels that gained and lost most",
        "The change in a label's test F1, in points. A label with few spans moves by chance.",
        ["data", "method", "label", "gain", "spans"],
        rows,
        names=3,
    )


def data_sizes(comparisons: list[Comparison]) -> Section:
    rows = []
    for each in comparisons:
        for arm in (each.baseline, *(arm for arms in each.sizes.values() for arm in arms)):
            if data := arm.values("data"):
                train = [splits["train"] for splits in data]
                originals = [facts["augmentation"]["original"] for facts in train]
                columns = (
                    [facts["slot_labels"] for facts in train],
                    [facts["intents"] for facts in train],
                    originals,
                    [facts["rows"] - count for facts, count in zip(train, originals, strict=True)],
                    [splits.get("validation", {}).get("rows", 0) for splits in data],
                    [splits["test"]["rows"] for splits in data],
                    arm.values("steps"),
                )
                rows.append([str(each), arm.name, arm.n, *map(_count, columns)])
    return Section(
        "Data",
        "Means over the samples. Slots and intents are those of the training rows.",
        [
            *("data", "method", "N", "slots", "intents"),
            *("train", "variants", "validation", "test", "steps"),
        ],
        rows,
    )


def _all_arms(comparison: Comparison) -> list[Arm]:
    return [comparison.baseline, *comparison.arms]


def _spread(values: list[float]) -> str:
    if not values:
        return "-"
    return f"{fmean(values) * 100:.2f}" + (f" ± {stdev(values) * 100:.2f}" if values[1:] else "")


def _count(values: list[int]) -> str:
    return f"{fmean(values):,.0f}"


def _p(p: float | None) -> str:
    return "-" if p is None else "<0.0001" if p < 1e-4 else f"{p:.4f}"
