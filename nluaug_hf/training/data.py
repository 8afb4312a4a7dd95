"""The rows of a run."""

from typing import Any

from datasets import Dataset

from ..core.rows import Row
from ..data.loading import training_splits
from ..data.origin import refuse_source
from ..data.reading import read_splits
from ..data.source import Source
from ..data.tables import check_has_train
from .recipe import Recipe


def prepare_rows(data: Any, recipe: Recipe) -> dict[str, list[Row]]:
    """`train`, and `validation` and `test` where there are any."""
    return rows_for_run(load_splits(data, recipe), recipe)


def _source(recipe: Recipe) -> Source:
    return Source(**{name: getattr(recipe, name) for name in Source.model_fields})


def rows_for_run(splits: dict[str, Dataset], recipe: Recipe) -> dict[str, list[Row]]:
    check_has_train(splits)
    ready = training_splits(_source(recipe), splits, validation_fraction=recipe.validation_fraction)
    return {name: rows.to_list() for name, rows in ready.items()}


def load_splits(data: Any, recipe: Recipe) -> dict[str, Dataset]:
    source = _source(recipe)
    splits = read_splits(source if data is None else source.changed(dataset=data))
    refuse_source(recipe.output_dir, splits.values())
    return splits
