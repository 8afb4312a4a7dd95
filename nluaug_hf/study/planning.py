"""From a grid to its runs."""

import logging
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

from ..core.digests import digest_of
from ..core.errors import DataError, UsageError, unknown
from ..core.files import StrPath, digest, refuse_inputs, shareable
from ..core.rows import Row, is_gold
from ..corpora import CORPORA
from ..data.bot import Bot, Loaded
from ..data.drawing import cut_folds
from ..data.silver import read_extra
from ..data.source import Source
from ..data.tables import check_has_train
from ..data.training_rows import scorable, trainable
from ..generation.silver import seen_by
from ..training.data import load_splits, trained_before
from ..training.recipe import Recipe, read_settings
from ..training.run_facts import encoder_digest, fingerprint
from .grid import SINGULARS, Grid
from .methods import Method
from .run_log import ADDITIONS, Record
from .runs import Run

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
    trees = [arm.source.augmentation for arm in arms if arm.source.needs_trees]
    corpus, origin = _corpus(base.changed(augmentation=trees[0]) if trees else base)
    has_test = "test" in corpus.splits
    rows = corpus.splits["train"] + ([] if has_test else corpus.scored)
    # Extra rows limit which rows may be held out, and that must be the same for every arm.
    entries = [entry for arm in arms for entry in arm.source.extra]
    entries = [entry for at, entry in enumerate(entries) if entry not in entries[:at]]
    extra = read_extra(base.source.changed(extra=entries), corpus)
    refuse_inputs(base.output_dir, extra.bot.files)
    free = scorable([*rows, *extra.splits["train"]], trained_before(base))
    seen = set(map(digest_of, rows)) - {digest_of(rows[at]) for at in free}
    if seen and not has_test:
        raise UsageError(
            "There is no test split, and folds would score rows that "
            f"{', '.join(seen_by(extra.splits['train'])) or base.model.model_name_or_path} saw. "
            "Give a test split that it has not seen. Or, for rows that a language model writes, "
            "compare the augmentation 'generate', which asks anew for each fold."
        )
    if entries and not (has_test and "validation" in corpus.splits):
        origin["hold_out"] = "for extra rows"
    seeds = grid.seeds_from(base.seed, methods, has_test)
    for seed in seeds:
        folds = [corpus] if has_test else _folds(rows, corpus.bot, grid.folds, seed)
        for (fold, gold), share in product(enumerate(folds), grid.train_fractions):
            drawn = {"seed": seed, "train_fraction": share}
            place = {"fold": None if has_test else fold, "folds": None if has_test else grid.folds}
            for method, arm in zip(methods, arms, strict=True):
                is_first = (seed, fold) == (seeds[0], 0)
                yield Run(method, arm.changed(**drawn), gold, seen, origin | place, is_first)


def _folds(rows: list[Row], bot: Bot, folds: int, seed: int) -> Iterator[Loaded]:
    for test in cut_folds(rows, folds, seed):
        train = [rows[at] for at in trainable(rows, leaving=test)]
        yield Loaded({"train": train, "test": [rows[at] for at in test]}, bot)


def _with_method(base: Recipe, method: Method) -> Recipe:
    recipe = base.changed(augmentation=method.operations, **method.additions)
    return recipe if recipe.source.needs_trees else recipe.changed(parser=None)


def _corpus(recipe: Recipe) -> tuple[Loaded, Record]:
    """The gold rows of each split, and what a record says of them."""
    _refuse_output_inside(recipe.source, recipe.output_dir)
    loaded = load_splits(None, recipe)
    check_has_train(loaded.splits)
    gold = {name: list(filter(is_gold, rows)) for name, rows in loaded.splits.items()}
    if others := sum(map(len, loaded.splits.values())) - sum(map(len, gold.values())):
        logger.warning(
            "Leaving out the data's %d variants and silver rows: the baseline must have none.",
            others,
        )
    if not gold["train"]:
        raise DataError("The training split has only variants and silver rows, so no baseline.")
    gold = {name: rows for name, rows in gold.items() if rows}
    content, lookups = fingerprint(gold), loaded.bot.lookups
    return Loaded(gold, loaded.bot), {
        "corpus": _corpus_name(recipe.source.dataset, gold["train"]),
        "language": "+".join(sorted({row["language"] for row in gold["train"]})),
        "corpus_fingerprint": digest(content, lookups) if lookups else content,
        "encoder_fingerprint": encoder_digest(recipe.model.model_name_or_path),
    }


def _corpus_name(data: Any, train: list[Row]) -> str:
    if isinstance(data, str | Path):
        return shareable(data)
    return "+".join(sorted({row["corpus"] for row in train} - {None})) or "data"


def _refuse_output_inside(source: Source, output: Path) -> None:
    data = source.dataset
    if isinstance(data, Path) or (isinstance(data, str) and data not in CORPORA):
        folder = Path(source.data_dir or "", data).expanduser().resolve()
        if output.resolve().is_relative_to(folder):
            raise UsageError(f"{output} would be read as data. Choose a path outside {data}.")
