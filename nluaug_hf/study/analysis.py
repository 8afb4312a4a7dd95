"""Sort records into what may be compared, choose N, and pair each run with its baseline."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from statistics import fmean
from typing import Any, NamedTuple

from ..core.grouping import grouped
from .run_log import ADDITIONS, BASELINE, Record, added_nothing, items_scored
from .statistics import ALPHA, Difference, difference, holm, seeds_needed

# In these settings the runs of one comparison may differ.
_VARIED = ("seed", "augmentation", "train_fraction", "parser", *ADDITIONS)
# A method that ends in one of these is also compared with the method that lacks it.
_SILVER = ("generate", *ADDITIONS)
_DIGESTS = {"data": "corpus_fingerprint", "encoder": "encoder_fingerprint"}


@dataclass(frozen=True)
class Arm:
    """The runs of one method, by seed and fold."""

    name: str
    runs: dict[tuple[int, Any], Record]

    @classmethod
    def of(cls, name: str, records: Iterable[Record]) -> "Arm":
        return cls(name, {(record["seed"], record.get("fold")): record for record in records})

    @property
    def n(self) -> str:
        return ", ".join(dict.fromkeys(str(run.get("n") or "-") for run in self.runs.values()))

    @property
    def parts(self) -> list[dict[str, Any]]:
        """The method's operations, whatever their N, and then the rows that it was given."""
        settings = next(iter(self.runs.values())).get("settings", {})
        operations = [operation | {"n": None} for operation in settings.get("augmentation") or []]
        return operations + [{"name": k, "rows": settings[k]} for k in ADDITIONS if k in settings]

    @property
    def added_nothing(self) -> bool:
        return all(map(added_nothing, self.runs.values()))

    def values(self, name: str) -> list[Any]:
        return [run[name] for run in self.runs.values() if name in run]


class Effect(NamedTuple):
    """`adjusted` is the p-value after Holm's correction."""

    comparison: "Comparison"
    metric: str
    arm: Arm
    difference: Difference
    adjusted: float | None

    @property
    def is_significant(self) -> bool:
        return self.adjusted is not None and self.adjusted < ALPHA


@dataclass(frozen=True)
class Comparison:
    """The runs on one corpus and training share under one set of settings."""

    corpus: str
    share: float
    records: list[Record]

    def __str__(self) -> str:
        return self.corpus if self.share == 1 else f"{self.corpus} at {self.share * 100:g}%"

    @property
    def folds(self) -> int | None:
        return self.records[0].get("folds")

    @property
    def metric(self) -> str:
        """What the verdict and the choice of N go by."""
        for split in ("train", "test"):
            facts = [record.get("data", {}).get(split, {}) for record in self.records]
            if all(each.get("slot_labels") == 0 for each in facts):
                return "intent_accuracy"
        return "slot_f1"

    @cached_property
    def baseline(self) -> Arm:
        return Arm.of(BASELINE, (r for r in self.records if r["augmentation"] == BASELINE))

    @cached_property
    def sizes(self) -> dict[str, list[Arm]]:
        """Each method's arms, one for each N, smallest first."""
        augmented = [record for record in self.records if record["augmentation"] != BASELINE]
        methods = _labelled(augmented, "augmentation", _options)
        return {
            name: [Arm.of(name, group) for _, group in sorted(grouped(records, _size).items())]
            for name, records in methods.items()
        }

    @cached_property
    def arms(self) -> list[Arm]:
        """Each method at the N that did best on validation data."""
        return [_chosen(arms, f"validation_{self.metric}") for arms in self.sizes.values()]

    @cached_property
    def increments(self) -> list["Comparison"]:
        """For a method that ends in silver rows, its comparison with the same method without."""
        return [
            Increment(self.corpus, self.share, self.records, without, arm)
            for arm, without in permutations(self.arms, 2)
            if without.parts and arm.parts[:-1] == without.parts
            if arm.parts[-1]["name"] in _SILVER
        ]

    @property
    def pairs_needed(self) -> int:
        """With fewer, no result can be significant."""
        methods = sum(not arm.added_nothing for arm in self.arms)
        return 2 if self.folds else seeds_needed(max(1, methods))

    def pairs(self, arm: Arm) -> list[tuple[Record, Record]]:
        """Each run of the arm with the baseline run that had the same sample."""
        baseline = self.baseline.runs
        return [(run, baseline[pair]) for pair, run in arm.runs.items() if pair in baseline]

    def difference(self, arm: Arm, name: str) -> Difference | None:
        pairs = [pair for pair in self.pairs(arm) if all(name in run for run in pair)]
        values = [ours[name] - theirs[name] for ours, theirs in pairs]
        if not pairs:
            return None
        return difference(values, self.folds, fmean(items_scored(run, name) for run, _ in pairs))

    def effects(self, metric: str) -> list[Effect]:
        """Each method's effect on a test metric. One that added no rows has none."""
        active = [arm for arm in self.arms if not arm.added_nothing]
        found = [(arm, d) for arm in active if (d := self.difference(arm, f"test_{metric}"))]
        adjusted = holm([each.p for _, each in found])
        return [Effect(self, metric, *pair, p) for pair, p in zip(found, adjusted, strict=True)]

    def label_changes(self, arm: Arm) -> list[tuple[float, str, float]]:
        """Each slot label's mean gain in test F1 and its mean number of spans, best first."""
        gains, spans = defaultdict(list), defaultdict(list)
        for pair in self.pairs(arm):
            ours, theirs = (run.get("test_per_label", {}) for run in pair)
            for label in ours.keys() & theirs.keys():
                if ours[label]["support"]:
                    gains[label].append(ours[label]["f1"] - theirs[label]["f1"])
                    spans[label].append(ours[label]["support"])
        return sorted(((fmean(gains[k]), k, fmean(spans[k])) for k in gains), reverse=True)

    def step_ratio(self, arm: Arm) -> float:
        ours, theirs = (sum(pair[side]["steps"] for pair in self.pairs(arm)) for side in (0, 1))
        # A head that is fitted alone takes no steps.
        return ours / theirs if theirs else 1


@dataclass(frozen=True)
class Increment(Comparison):
    """One method `added` to another, with that other as its baseline."""

    without: Arm
    added: Arm

    @cached_property
    def baseline(self) -> Arm:
        return self.without

    @cached_property
    def arms(self) -> list[Arm]:
        return [self.added]


def comparisons(records: Sequence[Record]) -> list[Comparison]:
    # Older records do not say their precision. They go with the others, if those all agree.
    known = {
        corpus: {run["precision"] for run in runs if run.get("precision")}
        for corpus, runs in grouped(records, lambda run: run["corpus"]).items()
    }
    records = [
        run | {"precision": min(used)} if len(used := known[run["corpus"]]) == 1 else run
        for run in records
    ]
    return [
        Comparison(corpus, share, group)
        for corpus, alike in _labelled(records, "corpus", protocol).items()
        for share, group in sorted(grouped(alike, lambda run: run["train_fraction"]).items())
    ]


def protocol(record: Record) -> dict[str, Any]:
    """What must be equal for two runs on a corpus to be compared."""
    settings = {k: v for k, v in record.get("settings", {}).items() if k not in _VARIED}
    origin = {name: name for name in ("language", "folds", "precision", "hold_out")} | _DIGESTS
    return settings | {label: record.get(name) for label, name in origin.items()}


def _labelled(
    records: Iterable[Record], field: str, details: Callable[[Record], dict[str, Any]]
) -> dict[str, list[Record]]:
    """Group by a name and its details. Groups that share a name also say how they differ."""
    labelled = {}
    for name, named in grouped(records, lambda record: record[field]).items():
        groups = grouped(named, lambda record: json.dumps(details(record), sort_keys=True))
        facts = [json.loads(text) for text in groups]
        keys = sorted({key for each in facts for key in each})
        differing = [key for key in keys if any(f.get(key) != facts[0].get(key) for f in facts)]
        # Other settings, such as another encoder's name, already imply another fingerprint.
        implied = {"encoder", "data"} if {"language", "extra"} & {*differing} else {"encoder"}
        shown = [key for key in differing if key not in implied] or differing
        for each, group in zip(facts, groups.values(), strict=True):
            short = each | {key: str(each.get(key))[:8] for key in _DIGESTS}
            said = ", ".join(f"{key}={short.get(key)}" for key in shown)
            label = f"{name} ({said})" if said else name
            while label in labelled:
                label += "'"
            labelled[label] = group
    return labelled


def _options(record: Record) -> dict[str, Any]:
    settings = record.get("settings", {})
    options = {
        f"{operation['name']}.{name}" if len(settings["augmentation"]) > 1 else name: value
        for operation in settings.get("augmentation") or []
        for name, value in operation.items()
        # Only older records spell out this default.
        if name not in ("name", "n") and (name, value) != ("keep_conflicts", False)
    }
    options |= {name: settings.get(name) for name in ("parser", *ADDITIONS)}
    return options | {"data": record.get("extra_fingerprint")}


def _size(record: Record) -> tuple[int, ...]:
    n = record.get("n") or 0
    return tuple(n) if isinstance(n, list) else (n,)


def _chosen(arms: list[Arm], metric: str) -> Arm:
    """Fold by fold, since one fold's validation rows are another's test rows."""
    runs: dict[tuple[int, Any], Record] = {}
    pairs = dict.fromkeys(pair for arm in arms for pair in arm.runs)
    for in_fold in grouped(pairs, lambda pair: pair if pair[1] is not None else None).values():
        candidates = [arm for arm in arms if any(pair in arm.runs for pair in in_fold)]
        # On the same seeds, or an N would win by having drawn the easier samples.
        shared = [pair for pair in in_fold if all(pair in arm.runs for arm in candidates)]
        totals = [sum(arm.runs[pair].get(metric, 0) for pair in shared) for arm in candidates]
        merits = totals if shared else [len(arm.runs) for arm in candidates]
        best = candidates[merits.index(max(merits))]
        runs |= {pair: best.runs[pair] for pair in in_fold if pair in best.runs}
    return Arm(arms[0].name, runs)
