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

from ..core.errors import UsageError
from ..core.files import digest, shareable
from ..core.rows import ORIGINAL, Row
from ..corpora import CORPORA
from ..data.folds import cut_folds
from ..data.origin import origin_of
from ..data.source import Source
from ..data.tables import check_has_train
from ..data.trees import parse
from ..operations import Operation
from ..training.arguments import schedule, training_arguments
from ..training.data import load_splits, rows_for_run
from ..training.recipe import Recipe
from ..training.run_facts import describe_splits, encoder_digest, fingerprint, settings_of, versions
from .grid import Grid, name_of
from .run_log import FORMAT_VERSION, Record

logger = logging.getLogger(__name__)


@dataclass
class Run:
    """`origin` says which corpus and which of its folds the `splits` are."""

    recipe: Recipe
    splits: dict[str, Dataset]
    origin: Record

    def rows(self) -> dict[str, list[Row]]:
        with _quietly():
            return rows_for_run(self.splits, self.recipe)

    @cached_property
    def record(self) -> Record:
        """All that is known before training. `steps` is the budget."""
        rows, settings = self.rows(), settings_of(self.recipe)
        arguments, batch_size = training_arguments(self.recipe)
        schedule(self.recipe, arguments, rows["train"], batch_size)
        arm: list[Operation] = self.recipe.source.augmentation
        sizes = [operation.n for operation in arm]
        content = fingerprint(rows)
        # The parser counts through the rows that it led to.
        decisive = {name: value for name, value in settings.items() if name != "parser"}
        return {
            "corpus": self.origin["corpus"],
            "augmentation": name_of(arm),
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


def plan_runs(grid: Grid) -> list[Run]:
    """Seed by seed, so that a study that is stopped early has whole pairs of every kind."""
    runs = [run for source in grid.sources for run in _runs_on(source, grid)]
    return sorted(runs, key=lambda run: (run.recipe.seed, run.origin["fold"] or 0))


def _runs_on(source: dict[str, Any], grid: Grid) -> Iterator[Run]:
    data = source["dataset"]
    settings = grid.settings | source | {"dataset": None}
    base = Recipe(settings)
    _refuse_output_inside(data, base)
    splits = load_splits(data, base)
    check_has_train(splits)
    splits["train"] = _originals(splits["train"])
    content = fingerprint({name: rows.to_list() for name, rows in splits.items()})
    lookups = origin_of(splits["train"]).lookups
    origin = {
        "corpus": _corpus_name(data, splits["train"]),
        "language": "+".join(sorted(splits["train"].unique("language"))),
        "corpus_fingerprint": digest(content, lookups) if lookups else content,
        "encoder_fingerprint": encoder_digest(base.model.model_name_or_path),
    }
    has_test = "test" in splits
    if not has_test:
        splits = {"train": _originals(concatenate_datasets(list(splits.values())))}
    if Source(augmentation=grid.arms).needs_trees:
        splits["train"] = parse(
            splits["train"], parser=base.source.parser, cache_dir=base.source.cache_dir
        )
    for seed in grid.seeds_for(has_test):
        folds = [splits] if has_test else cut_folds(splits["train"], grid.folds, seed)
        for (fold, rows), share, arm in product(enumerate(folds), grid.train_fractions, grid.arms):
            own = {"seed": seed, "train_fraction": share, "augmentation": arm}
            place = {"fold": fold, "folds": grid.folds}
            yield Run(
                Recipe(
                    settings
                    | own
                    | ({} if Source(augmentation=arm).needs_trees else {"parser": None})
                ),
                rows,
                origin | (dict.fromkeys(place) if has_test else place),
            )


def _originals(rows: Dataset) -> Dataset:
    kept = [at for at, made_by in enumerate(rows["augmentation"][:]) if made_by == ORIGINAL]
    if len(kept) == len(rows):
        return rows
    logger.warning(
        "Leaving out the data's %d variants, since the baseline must have none.",
        len(rows) - len(kept),
    )
    return rows.select(kept)


def _corpus_name(data: Any, train: Dataset) -> str:
    if isinstance(data, str | Path):
        return shareable(data)
    return "+".join(sorted(set(train["corpus"][:]) - {None})) or "data"


def _refuse_output_inside(data: Any, recipe: Recipe) -> None:
    if isinstance(data, Path) or (isinstance(data, str) and data not in CORPORA):
        folder = Path(recipe.source.data_dir or "", data).expanduser().resolve()
        if recipe.output_dir.resolve().is_relative_to(folder):
            raise UsageError(
                f"{recipe.output_dir} is inside {data}, where its records would be read as data. "
                "Choose another path."
            )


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
