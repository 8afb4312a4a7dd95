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
from ..data.loading import gold_splits
from ..data.origin import origin_of, refuse_source
from ..data.scored import fit_to_score
from ..data.silver import check_unseen, read_extra
from ..data.source import Source
from ..data.tables import check_has_train
from ..data.trees import parse
from ..training.data import load_splits
from ..training.recipe import Recipe, read_settings
from ..training.run_facts import encoder_digest, fingerprint
from .grid import SINGULARS, Grid
from .methods import Method
from .run_log import ADDITIONS, Record
from .runs import Run, quietly

logger = logging.getLogger(__name__)

_ANY = dict.fromkeys(ADDITIONS)


def plan_study(recipe: StrPath | None, overrides: dict[str, Any]) -> tuple[Grid, list[Run]]:
    """The runs come seed by seed, so that a study that is stopped early has whole pairs."""
    settings = {"equal_steps": True} | read_settings(recipe, overrides, Grid.model_fields)
    grid = Grid.of(settings, overrides)
    shared = {k: v for k, v in settings.items() if k not in (*Grid.model_fields, *SINGULARS)}
    runs = [run for entry in grid.datasets for run in _runs_on(shared | _options(entry), grid)]
    if grid.n != [None] and grid.changed(n=1).methods(_ANY) == grid.changed(n=2).methods(_ANY):
        logger.warning("--n changes nothing: each operation sets its own n.")
    return grid, sorted(runs, key=lambda run: (run.recipe.seed, run.origin["fold"] or 0))


def _options(entry: Any) -> dict[str, Any]:
    """An entry of `datasets` can set any field of a source that is not an axis of the grid."""
    if not (isinstance(entry, dict) and "dataset" in entry):
        return {"dataset": entry}
    known = Source.model_fields.keys() - {"augmentation", "train_fraction", "seed"}
    for name in entry.keys() - known:
        raise unknown("key of a dataset", name, known)
    return entry


def _runs_on(settings: dict[str, Any], grid: Grid) -> Iterator[Run]:
    base = Recipe({name: value for name, value in settings.items() if name not in ADDITIONS})
    methods = grid.methods({k: settings[k] for k in ADDITIONS if settings.get(k) not in (None, [])})
    arms = [_with_method(base, method) for method in methods]
    splits, origin = _corpus(base)
    # Extra rows limit which rows may be held out, and that must be the same for every arm.
    entries = [entry for arm in arms for entry in arm.source.extra]
    source = base.source.changed(extra=[e for at, e in enumerate(entries) if e not in entries[:at]])
    extra = read_extra(source)
    refuse_source(base.output_dir, extra)
    has_test = "test" in splits
    if not has_test:
        splits = {"train": concatenate_datasets(list(splits.values()))}
        check_unseen(splits["train"], source)
    if extra and "validation" not in splits:
        origin["hold_out"] = "for extra rows"
    if any(arm.source.needs_trees for arm in arms):
        splits["train"] = parse(splits["train"], parser=source.parser, cache_dir=source.cache_dir)
    seeds = grid.seeds_from(base.seed, methods, has_test)
    for seed in seeds:
        folds = [splits] if has_test else cut_folds(splits["train"], grid.folds, seed)
        for (fold, rows), share in product(enumerate(folds), grid.train_fractions):
            drawn = {"seed": seed, "train_fraction": share}
            with quietly(logging.WARNING):
                held_out = base.validation.validation_fraction
                gold = gold_splits(source.changed(**drawn), rows, held_out, extra)
            place = {"fold": None if has_test else fold, "folds": None if has_test else grid.folds}
            for method, arm in zip(methods, arms, strict=True):
                is_first = (seed, fold) == (seeds[0], 0)
                yield Run(method, arm.changed(**drawn), gold, origin | place, is_first)


def _with_method(base: Recipe, method: Method) -> Recipe:
    recipe = base.changed(augmentation=method.operations, **method.additions)
    return recipe if recipe.source.needs_trees else recipe.changed(parser=None)


def _corpus(recipe: Recipe) -> tuple[dict[str, Dataset], Record]:
    """The gold rows of each split, and what a record says of them."""
    _refuse_output_inside(recipe.source, recipe.output_dir)
    splits = load_splits(None, recipe)
    check_has_train(splits)
    splits = fit_to_score(splits | {"train": _gold(splits["train"])})
    content = fingerprint({name: rows.to_list() for name, rows in splits.items()})
    lookups = origin_of(splits["train"]).lookups
    return splits, {
        "corpus": _corpus_name(recipe.source.dataset, splits["train"]),
        "language": "+".join(sorted(splits["train"].unique("language"))),
        "corpus_fingerprint": digest(content, lookups) if lookups else content,
        "encoder_fingerprint": encoder_digest(recipe.model.model_name_or_path),
    }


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
