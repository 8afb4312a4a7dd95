"""The rows of a run."""

from typing import Any

from datasets import Dataset

from ..core.rows import Row
from ..data.loading import training_splits
from ..data.origin import refuse_source
from ..data.reading import read_splits
from ..data.tables import check_has_train
from .recipe import Recipe


def prepare_rows(data: Any, recipe: Recipe) -> dict[str, list[Row]]:
    """`train`, and `validation` and `test` where there are any."""
    return rows_for_run(load_splits(data, recipe), recipe)


def load_splits(data: Any, recipe: Recipe) -> dict[str, Dataset]:
    splits = read_splits(recipe.source if data is None else recipe.source.changed(dataset=data))
    refuse_source(recipe.output_dir, splits.values())
    return splits


def rows_for_run(splits: dict[str, Dataset], recipe: Recipe) -> dict[str, list[Row]]:
    check_has_train(splits)
    share = recipe.validation.validation_fraction
    ready = training_splits(recipe.source, splits, validation_fraction=share)
    return {name: rows.to_list() for name, rows in ready.items()}
