"""The rows of a run."""

import logging
from typing import Any

from datasets import Dataset

from ..core.rows import Row
from ..data.loading import training_splits
from ..data.origin import origin_of, refuse_source
from ..data.reading import read_splits
from ..data.tables import check_has_train
from .learning import check_has_labels
from .metrics import labelled
from .recipe import Recipe

logger = logging.getLogger(__name__)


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
    train = ready.pop("train").to_list()
    check_has_labels(train)
    scored = {name: _labelled_rows(name, rows.to_list()) for name, rows in ready.items()}
    return {"train": train} | {name: rows for name, rows in scored.items() if rows}


def _labelled_rows(split: str, rows: list[Row]) -> list[Row]:
    kept = [rows[position] for position in labelled(rows)]
    if missing := len(rows) - len(kept):
        logger.warning(
            "Not scored, for want of labels: %d of %d %s rows.", missing, len(rows), split
        )
    return kept


def synonyms_of(splits: dict[str, Dataset]) -> list[Any]:
    """A bot's synonym blocks, which are no part of its rows."""
    return [block for lookups in origin_of(splits["train"]).lookups for block in lookups.synonyms]
