"""From a grid to its runs."""

import logging
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

from datasets import Dataset, concatenate_datasets

from ..core.errors import DataError, UsageError, unknown
from ..core.files import StrPath, digest, shareable
from ..core.rows import Role, role_named
from ..corpora import CORPORA
from ..data.folds import cut_folds
from ..data.origin import origin_of
from ..data.scored import fit_to_score
from ..data.source import Source
from ..data.tables import check_has_train
from ..data.trees import parse
from ..training.data import load_splits
from ..training.recipe import Recipe, read_settings
from ..training.run_facts import encoder_digest, fingerprint
from .grid import SINGULARS, Grid
from .runs import Run

logger = logging.getLogger(__name__)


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
    splits = fit_to_score(splits | {"train": _gold(splits["train"])})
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
        splits = {"train": concatenate_datasets(list(splits.values()))}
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
        logger.warning(
            "Leaving out the data's %d variants and silver rows: the baseline must have none.",
            others,
        )
    if not kept:
        raise DataError("The training split has only variants and silver rows, so no baseline.")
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
