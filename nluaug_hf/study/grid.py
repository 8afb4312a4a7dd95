"""The axes of a study, from its settings."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from ..core.errors import (
    UsageError,
    check_boolean,
    check_fraction,
    check_integer,
    check_seed,
    unknown,
)
from ..operations import Operation, resolve
from .run_log import BASELINE
from .statistics import seeds_needed

KEYS = (
    *("datasets", "augmentations", "n", "train_fractions", "seeds", "folds"),
    *("keep_models", "dry_run"),
)
MAX_SEEDS = 1_000
_SOURCE_KEYS = ("dataset", "data_dir", "language", "format", "columns", "parser")


@dataclass(frozen=True)
class Grid:
    """A source is a `dataset` with any settings of its own. The first arm is the baseline."""

    sources: list[dict[str, Any]]
    arms: list[list[Operation]]
    train_fractions: list[float]
    seeds: list[int] | None
    folds: int
    keep_models: bool
    dry_run: bool
    # What every run shares.
    settings: dict[str, Any]

    def seeds_for(self, has_test: bool) -> list[int]:
        """By default, as few as can give a verdict."""
        methods = len({name_of(arm) for arm in self.arms[1:]}) or 1
        return self.seeds or _seeds(seeds_needed(methods) if has_test else 1, self.settings["seed"])


def name_of(arm: list[Operation]) -> str:
    return "+".join(operation.name for operation in arm) or BASELINE


def grid_from(settings: Mapping[str, Any]) -> Grid:
    """A training recipe's single dataset, augmentation and share stand in for missing lists."""
    shared = {"equal_steps": True, **settings}

    def axis(name: str, single: str, default: Any) -> list[Any]:
        fallback, given = shared.pop(single, None), shared.pop(name, None)
        values = _as_list(next(v for v in (given, fallback, default) if v is not None))
        if not values:
            raise UsageError(f"A study needs {name}: at least one.")
        return values

    sources = [_source(entry) for entry in axis("datasets", "dataset", [])]
    arms = _arms(axis("augmentations", "augmentation", "slot_sub"), shared.pop("n", None))
    shares = axis("train_fractions", "train_fraction", 1.0)
    for share in shares:
        check_fraction("train_fraction", share)
    seeds, folds = shared.pop("seeds", None), shared.pop("folds", 5)
    check_integer("folds", folds, 2, 100)
    switches = {name: shared.pop(name, False) for name in ("keep_models", "dry_run")}
    for name, value in switches.items():
        check_boolean(name, value)
    return Grid(
        sources,
        arms,
        list(dict.fromkeys(map(float, shares))),
        None if seeds is None else _seeds(seeds, shared["seed"]),
        folds,
        settings=shared,
        **switches,
    )


def _as_list(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple | range) else [value]


def _source(entry: Any) -> dict[str, Any]:
    if not (isinstance(entry, dict) and "dataset" in entry):
        return {"dataset": entry}
    for name in entry.keys() - set(_SOURCE_KEYS):
        raise unknown("key of a dataset", name, _SOURCE_KEYS)
    return entry


def _arms(augmentations: list[Any], n: Any) -> list[list[Operation]]:
    arms: list[list[Operation]] = [[]]
    for augmentation in augmentations:
        operations = resolve(augmentation)
        sized = [operations]
        if n is not None and not _sets_n(augmentation):
            sized = [[replace(op, n=size) for op in operations] for size in _as_list(n)]
        for arm in sized:
            if arm not in arms:
                arms.append(arm)
    return arms


def _sets_n(augmentation: Any) -> bool:
    if isinstance(augmentation, Mapping):
        return "n" in augmentation or any(map(_sets_n, augmentation.values()))
    if isinstance(augmentation, list | tuple):
        return any(map(_sets_n, augmentation))
    return isinstance(augmentation, Operation)


def _seeds(seeds: Any, first: int) -> list[int]:
    """A count, or the seeds themselves."""
    if not isinstance(seeds, list | tuple | range):
        check_integer("seeds", seeds, 1, MAX_SEEDS)
        seeds = range(first, first + seeds)
    check_integer("the number of seeds", len(seeds), 1, MAX_SEEDS)
    for seed in seeds:
        check_seed(seed)
    return list(dict.fromkeys(map(int, seeds)))
