"""The report's tables and plots."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from statistics import fmean, stdev

from ..study.analysis import Comparison, Effect
from ..study.findings import findings
from ..study.run_log import added_nothing, counts_of
from ..study.statistics import Difference
from ..study.verdict import METRIC_NAMES, interval, points
from . import plots

_LABELS_EACH_WAY = 3
_GAIN = ["pairs", "gain", "95% interval", "p"]


@dataclass(frozen=True)
class Section:
    """The first `names` columns hold words, and the others figures."""

    title: str
    note: str
    header: list[str]
    rows: list[list[str]]
    names: int = 2
    plot: Callable[[], str] | None = None

    def without_repeats(self) -> Iterator[list[str]]:
        """The rows, with the leading names left blank where the row above has the same."""
        for above, row in zip([[], *self.rows], self.rows, strict=False):
            same = max(count for count in range(self.names) if above[:count] == row[:count])
            yield [""] * same + row[same:]


def overview(comparisons: list[Comparison]) -> Section:
    """A plot of every gain, and a table of each method's mean where it has several gains."""
    rows, gains = [], {}
    for finding in findings(comparisons):
        method, metric = finding.method, METRIC_NAMES[finding.metric]
        gains[f"{method}, {metric}"] = finding
        if len(finding.effects) > 1:
            figures = [*_gain(finding.difference), _p(finding.adjusted)]
            rows.append([method, metric, finding.scope, *figures])
    note = "In points over no augmentation, with 95% intervals."
    if rows:
        note += " In a mean, each corpus counts once. It speaks of these corpora, not of others."
    header = ["method", "metric", "mean over", *_GAIN, "p (Holm)"]
    return Section("Gains", note, header, rows, 3, partial(plots.forest, gains) if gains else None)


def scores(comparisons: list[Comparison]) -> Section:
    rows = [
        [str(each), arm.name, arm.n, str(len(arm.runs)), _count(arm.values("steps"))]
        + [
            "* " * any(e.arm is arm and e.is_significant for e in each.effects(metric))
            + _spread(arm.values(f"test_{metric}"))
            for metric in METRIC_NAMES
        ]
        + [_spread(arm.values("test_exact_match"))]
        for each in comparisons
        for arm in (each.baseline, *each.arms)
        if arm.values("test_slot_f1")
    ]
    note = (
        "Mean and standard deviation over the runs, in percent. N is chosen on validation data. "
        "A star marks a significant difference from no augmentation."
    )
    header = ["data", "method", "N", "runs", "steps", *METRIC_NAMES.values(), "exact match"]
    return Section("Test scores", note, header, rows)


def differences(comparisons: list[Comparison]) -> Section:
    effects = _effects(comparisons)
    rows = [[str(e.comparison), METRIC_NAMES[e.metric], e.arm.name, *_figures(e)] for e in effects]
    note = (
        "In points, between runs on the same sample. Holm's correction is over the methods on one "
        f"corpus and share. {' '.join(_cautions(effects))}"
    )
    header = ["data", "metric", "method", *_GAIN, "p (Holm)"]
    return Section("Differences from no augmentation", note, header, rows, names=3)


def increments(comparisons: list[Comparison]) -> Section:
    rows = [
        [str(step), METRIC_NAMES[e.metric], e.arm.name, step.baseline.name, *_gain(e.difference)]
        for each in comparisons
        for step in each.increments
        for e in _effects([step])
    ]
    note = "In points, against the same method without those rows. The p-values are uncorrected."
    header = ["data", "metric", "method", "against", *_GAIN]
    return Section("What the added rows bring", note, header, rows, names=4)


def _effects(comparisons: list[Comparison]) -> list[Effect]:
    return [
        effect
        for each in comparisons
        for metric in dict.fromkeys((each.metric, "intent_accuracy"))
        for effect in each.effects(metric)
    ]


def _figures(effect: Effect) -> list[str]:
    return [*_gain(effect.difference), _p(effect.adjusted)]


def _cautions(effects: list[Effect]) -> Iterator[str]:
    """Each is said once, however many rows of the table it concerns."""
    seeded = [effect for effect in effects if not effect.comparison.folds]
    if seeded:
        yield "Seeds get the exact Wilcoxon signed-rank test."
    if len(seeded) < len(effects):
        yield "Folds share training rows, so they get the corrected resampled t-test."
    needed = {n for e in seeded if e.difference.pairs < (n := e.comparison.pairs_needed)}
    if needed:
        counts = " or ".join(map(str, sorted(needed)))
        yield f"Too few seeds: significance takes {counts}, going by the number of methods."
    if any(effect.comparison.step_ratio(effect.arm) != 1 for effect in effects):
        yield "The steps are not equal, so a gain may come of longer training."
    pairs = [pair for effect in effects for pair in effect.comparison.pairs(effect.arm)]
    if any(added_nothing(run) for run, _ in pairs):
        yield "A method made no variants in some of its runs, which count with the others."
    if any(run.get("learnt_nothing") for pair in pairs for run in pair):
        yield "Some runs learnt nothing. Their scores count with the others."
    if any(run.get("versions") != baseline.get("versions") for run, baseline in pairs):
        yield "Some pairs were trained with different versions of the libraries."


def novel_rows(comparisons: list[Comparison]) -> Section:
    rows = []
    for each in comparisons:
        for arm in (each.baseline, *each.arms):
            if any(novel := arm.values("test_novel_rows")):
                count = f"{_count(novel)} of {_count(arm.values('test_rows'))}"
                cells = [_spread(arm.values(f"test_novel_{metric}")) for metric in METRIC_NAMES]
                change = each.difference(arm, f"test_novel_{each.metric}")
                is_plain = arm is each.baseline or arm.added_nothing
                gain = _gain(change)[1:3] if change and not is_plain else ["-", "-"]
                rows.append([str(each), arm.name, count, *cells, *gain])
    note = "Rows that equal a training row, apart from case, spacing and punctuation, are left out."
    header = ["data", "method", "rows", *METRIC_NAMES.values(), *_GAIN[1:3]]
    return Section("Test rows that are not in the training sample", note, header, rows)


def curves(comparisons: list[Comparison], axis: str) -> Section:
    """Against N, or against the share with a curve for each N, lest one pass for the other."""
    series: dict[str, dict[float, Difference]] = defaultdict(dict)
    for each in comparisons:
        for arm in chain(*each.sizes.values()):
            change = None if arm.added_nothing else each.difference(arm, f"test_{each.metric}")
            if change and axis != "N":
                size = "" if arm.n == "-" else f" (N = {arm.n})"
                series[f"{each.corpus}, {arm.name}{size}"][each.share * 100] = change
            elif change and arm.n.isdecimal():
                series[f"{each}, {arm.name}"][int(arm.n)] = change
    series = {name: changes for name, changes in series.items() if len(changes) > 1}
    ticks = {at: f"{at:g}{'%' * (axis != 'N')}" for at in sorted(set(chain(*series.values())))}
    spelt = {name: {ticks[at]: each[at] for at in sorted(each)} for name, each in series.items()}
    rows = [[name, tick, *_gain(each[tick])] for name, each in spelt.items() for tick in each]
    note = "The test score's gain in points, with its uncorrected p-value. Bars are 95% intervals."
    plot = partial(plots.curves, axis, list(ticks.values()), spelt) if rows else None
    return Section(f"Gain against {axis}", note, ["data, method", axis, *_GAIN], rows, plot=plot)


def labels(comparisons: list[Comparison]) -> Section:
    rows = []
    for each in comparisons:
        for arm in each.arms:
            changes = each.label_changes(arm)
            gains = [change for change in changes if change[0] > 0][:_LABELS_EACH_WAY]
            losses = [change for change in changes if change[0] < 0][-_LABELS_EACH_WAY:]
            for gain, label, spans in gains + losses:
                rows.append([str(each), arm.name, label, points(gain), f"{spans:,.0f}"])
    note = "The change in a label's test F1, in points. A label with few spans moves by chance."
    header = ["data", "method", "label", "gain", "spans"]
    return Section("Labels that gained and lost most", note, header, rows, names=3)


def data_sizes(comparisons: list[Comparison]) -> Section:
    header = ["slots", "intents", "train", "added", "validation", "test", "steps"]
    rows = [
        [str(each), arm.name, arm.n, *(_count([run[name] for run in counts]) for name in header)]
        for each in comparisons
        for arm in chain([each.baseline], *each.sizes.values())
        if (counts := [counts_of(run) for run in arm.runs.values() if "data" in run])
    ]
    note = (
        "Means over the samples. Slots and intents are those of the training rows. Added rows are "
        "variants and silver rows."
    )
    return Section("Data", note, ["data", "method", "N", *header], rows)


_CURVES = (partial(curves, axis="training share"), partial(curves, axis="N"))
SECTIONS = (overview, scores, differences, increments, *_CURVES, novel_rows, labels, data_sizes)


def _gain(change: Difference) -> list[str]:
    return [str(change.pairs), points(change.mean), interval(change), _p(change.p)]


def _spread(values: list[float]) -> str:
    if not values:
        return "-"
    return f"{fmean(values) * 100:.2f}" + (f" ± {stdev(values) * 100:.2f}" if values[1:] else "")


def _count(values: list[int]) -> str:
    return f"{fmean(values):,.0f}"


def _p(p: float | None) -> str:
    return "-" if p is None else "<0.0001" if p < 1e-4 else f"{p:.4f}"
