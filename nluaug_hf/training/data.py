"""The rows of a run: loaded, sampled, held out and augmented, in that order."""

import logging
from pathlib import Path
from typing import Any

import pyarrow as pa
from datasets import Dataset, DatasetInfo

from ..core.errors import DataError, UsageError
from ..core.rows import Row
from ..data.augmenting import augment, check_has_train, needs_trees
from ..data.columns import Columns
from ..data.holdout import hold_out
from ..data.loading import load_dataset
from ..data.origin import refuse_source
from ..data.sampling import sample
from ..data.tables import as_splits
from ..data.trees import parse
from ..formats.discovery import split_named
from ..formats.features import ALL_FEATURES
from .recipe import Recipe

logger = logging.getLogger(__name__)


def prepare_rows(data: Any, recipe: Recipe) -> dict[str, list[Row]]:
    """`train`, and `validation` and `test` where there are any."""
    return rows_for_run(load_splits(data, recipe), recipe)


def rows_for_run(splits: dict[str, Dataset], recipe: Recipe) -> dict[str, list[Row]]:
    check_has_train(splits)
    train = splits["train"]
    options: dict[str, Any] = {"parser": recipe.parser, "cache_dir": recipe.cache_dir}
    if needs_trees(recipe.augmentation):
        train = parse(train, **options)
    train = sample(train, recipe.train_fraction, recipe.seed)
    if "validation" not in splits:
        train, validation = hold_out(train, recipe.validation_fraction, recipe.seed)
        if validation is not None:
            splits = splits | {"validation": validation}
            logger.info("No validation split: holding out %d training rows.", len(validation))
    if recipe.augmentation:
        train = augment(
            train, recipe.augmentation, seed=recipe.seed, num_proc=recipe.num_proc, **options
        )
    return {name: rows.to_list() for name, rows in (splits | {"train": train}).items()}


def load_splits(data: Any, recipe: Recipe) -> dict[str, Dataset]:
    data = recipe.dataset if data is None else data
    if data is None:
        raise UsageError("Say what to train on: a dataset, a corpus name or a path.")
    if isinstance(data, str | Path):
        names = ("data_dir", "language", "format", "columns", "skip_bad_rows", "cache_dir")
        splits = dict(load_dataset(data, **{name: getattr(recipe, name) for name in names}))
        refuse_source(recipe.output_dir, splits.values())
        return splits
    given = as_splits(data)
    refuse_source(recipe.output_dir, given.values())
    splits = {}
    for name, rows in given.items():
        split = split_named(name)
        if split is None or split in splits:
            raise UsageError(
                f"Cannot use the split {name!r}; name them train, validation and test."
            )
        try:
            in_schema = list(Columns.of(rows, recipe.columns, recipe.language).schema_rows(rows))
        except DataError as error:
            raise DataError(f"{name}: {error}") from None
        table = pa.Table.from_pylist(in_schema, ALL_FEATURES.arrow_schema)
        # The description holds a bot's lookup tables.
        splits[split] = Dataset(table, DatasetInfo(description=rows.info.description))
    return splits
