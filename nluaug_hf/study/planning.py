"""From a grid to its runs, each with its rows and with a key that says which run it is."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Any

import datasets
from datasets import Dataset, concatenate_datasets

from ..core.errors import UsageError, unknown
from ..core.files import StrPath, digest, shareable
from ..core.rows import Role, Row, role_named
from ..corpora import CORPORA
from ..data.folds import cut_folds
from ..data.origin import origin_of
from ..data.source import Source
from ..data.tables import check_has_train
from ..data.trees import parse
from ..training.arguments import schedule, training_arguments
from ..training.data import load_splits, rows_for_run
from ..training.recipe import Recipe, read_settings
from ..training.run_facts import describe_splits, encoder_digest, fingerprint, settings_of, versions
from .grid import SINGULARS, Grid, name_of
from .run_log import FORMAT_VERSION, Record

logger = logging.getLogger(__name__)


@dataclass
class Run:
    """`origin` says which corpus and which of its folds the `splits` are."""

    recipe: Recipe
    splits: dict[str, Dataset]
    origin: Record

    @property
    def key(self) -> str:
        return self.record["key"]

    def rows(self) -> dict[str, list[Row]]:
        with _quietly():
            return rows_for_run(self.splits, self.recipe)

    @cached_property
    def record(self) -> Record:
        """All that is known before training. `steps` is the budget."""
        rows, settings = self.rows(), settings_of(self.recipe)
        arguments, batch_size = training_arguments(self.recipe)
        schedule(self.recipe, arguments, rows["train"], batch_size)
        sizes = [operation.n for operation in self.recipe.source.augmentation]
        content = fingerprint(rows)
        # The parser counts through the rows that it led to.
        decisive = {name: value for name, value in settings.items() if name != "parser"}
        return {
            "corpus": self.origin["corpus"],
            "augmentation": name_of(self.recipe.source.augmentation),
            "n": sizes[0] if len(set(sizes)) == 1 else sizes or None,
            "train_fraction": self.recipe.source.train_fraction,
            "seed": self.recipe.seed,
            "steps": arguments.max_steps,
            **self.origin,
            "fingerprint": content,
            "key": digest(self.origin, decisive, content),
            "settings": settings,
            "data": describe_splits(rows),
            "versions": versions(),
            "format_version": FORMAT_VERSION,
        }

    def __str__(self) -> str:
        record = self.record
        parts = [
            record["corpus"],
            f"{record['train_fraction'] * 100:g}%",
            record["augmentation"] + (f" (n={record['n']})" if record["n"] else ""),
            f"seed {record['seed']}",
        ]
        return ", ".join(parts + ([f"fold {record['fold']}"] if record["folds"] else []))


def plan_study(recipe: StrPath | None, overrides: dict[str, Any]) -> tuple[Grid, list[Run]]:
    """The runs come seed by seed, so that a study that is stopped early has whole pairs."""
    settings = {"equal_steps": True} | read_settings(recipe, overrides, Grid.model_fields)
    grid = Grid.of(settings, overrides)
    if grid.n != [None] and grid.changed(n=1).arms == grid.changed(n=2).arms:
        logger.warning("--n changes nothing: each operation sets its own n.")
    shared = {k: v for k, v in settings.items() if k not in (*Grid.model_fields, *SINGULARS)}
    bases = [Recipe(shared | _options(entry)) for entry in grid.datasets]
    runs = [run for base in bases for run in _runs_on(base, grid)]
    return grid, sorted(runs, key=lambda run: (run.recipe.seed, run.origin["fold"] or 0))


def _options(entry: Any) -> dict[str, Any]:
    """An entry of `datasets` can set any field of a source that is not an axis of the grid."""
    if not (isinstance(entry, dict) and "dataset" in entry):
        return {"dataset": entry}
    known = Source.model_fields.keys() - {"augmentation", "train_fraction", "seed"}
    for name in entry.keys() - known:
        raise unknown("key of a dataset", name, known)
    return entry


def _runs_on(base: Recipe, grid: Grid) -> Iterator[Run]:
    source = base.source
    _refuse_output_inside(source, base.output_dir)
    splits = load_splits(None, base)
    check_has_train(splits)
    splits["train"] = _gold(splits["train"])
    content = fingerprint({name: rows.to_list() for name, rows in splits.items()})
    lookups = origin_of(splits["train"]).lookups
    origin = {
        "corpus": _corpus_name(source.dataset, splits["train"]),
        "language": "+".join(sorted(splits["train"].unique("language"))),
        "corpus_fingerprint": digest(content, lookups) if lookups else content,
        "encoder_fingerprint": encoder_digest(base.model.model_name_or_path),
    }
    has_test = "test" in splits
    if not has_test:
        splits = {"train": _gold(concatenate_datasets(list(splits.values())))}
    arms = [Source(augmentation=arm) for arm in grid.arms]
    if any(arm.needs_trees for arm in arms):
        splits["train"] = parse(splits["train"], parser=source.parser, cache_dir=source.cache_dir)
    for seed in grid.seeds_from(base.seed, has_test):
        folds = [splits] if has_test else cut_folds(splits["train"], grid.folds, seed)
        for (fold, rows), share, arm in product(enumerate(folds), grid.train_fractions, arms):
            own = {"augmentation": arm.augmentation} | ({} if arm.needs_trees else {"parser": None})
            place = {"fold": None if has_test else fold, "folds": None if has_test else grid.folds}
            yield Run(base.changed(seed=seed, train_fraction=share, **own), rows, origin | place)


def _gold(rows: Dataset) -> Dataset:
    kept = [at for at, kind in enumerate(rows["augmentation"][:]) if role_named(kind) is Role.GOLD]
    if others := len(rows) - len(kept):
        logger.warning("Leaving out the data's %d variants: the baseline must have none.", others)
    return rows.select(kept)


def _corpus_name(data: Any, train: Dataset) -> str:
    if isinstance(data, str | Path):
        return shareable(data)
    return "+".join(sorted(set(train["corpus"][:]) - {None})) or "data"


def _refuse_output_inside(source: Source, output: Path) -> None:
    data = source.dataset
    if isinstance(data, Path) or (isinstance(data, str) and data not in CORPORA):
        folder = Path(source.data_dir or "", data).expanduser().resolve()
        if output.resolve().is_relative_to(folder):
            raise UsageError(f"{output} would be read as data. Choose a path outside {data}.")


@contextmanager
def _quietly() -> Iterator[None]:
    """A bar and a summary for each of a hundred augmentations would bury the study's progress."""
    package = logging.getLogger("nluaug_hf")
    level, had_bars = package.level, not datasets.are_progress_bars_disabled()
    package.setLevel(logging.ERROR)
    datasets.disable_progress_bars()
    try:
        yield
    finally:
        package.setLevel(level)
        if had_bars:
            datasets.enable_progress_bars()
