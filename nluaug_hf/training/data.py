"""The rows of a run."""

import logging
from collections.abc import Collection
from pathlib import Path
from typing import Any

from datasets import Dataset

from ..core.errors import DataError
from ..core.files import refuse_inputs
from ..core.rows import Row, is_gold
from ..data.bot import Loaded, summary_of
from ..data.columns import Columns
from ..data.loading import augmented, settled
from ..data.reading import read_rows
from ..data.source import Source
from ..data.tables import as_splits
from ..formats.splits import split_named
from ..shipping.sample import read_digests
from .examples import sparing_source
from .learning import check_has_labels
from .metrics import labelled
from .recipe import Recipe

logger = logging.getLogger(__name__)


def load_splits(data: Any, recipe: Recipe) -> Loaded:
    source = recipe.source if data is None else recipe.source.changed(dataset=data)
    loaded = read_rows(source)
    if not isinstance(source.dataset, str | Path):
        holds_out = recipe.validation.validation_fraction and "validation" not in loaded.splits
        for name, rows in as_splits(source.dataset).items():
            if holds_out or split_named(name) != "train":
                _check_variants_are_marked(rows, source)
    refuse_inputs(recipe.output_dir, loaded.bot.files)
    return loaded


def _check_variants_are_marked(rows: Any, source: Source) -> None:
    """Rows may be scored out of this set, and without the column all of them pass for gold."""
    summary = summary_of(rows) if isinstance(rows, Dataset) else None
    if summary and "augmentation" not in Columns.of(rows, source.columns).names:
        raise DataError(
            "These rows were augmented, and no longer say which of them are variants, so variants "
            "would be scored. Keep the columns id, source_id and augmentation."
        )


def ready_for_run(loaded: Loaded, recipe: Recipe, seen: Collection[str] = ()) -> Loaded:
    """The run's rows, and the bot with its extra rows' lists. `seen` rows are not held out."""
    share = recipe.validation.validation_fraction
    ready = settled(loaded, recipe.source, share, {*seen, *trained_before(recipe)})
    check_has_labels(ready.splits["train"])
    splits = augmented(ready, sparing_source(recipe, ready.splits["train"])).splits
    train = splits.pop("train")
    scored = {name: scored_rows(name, rows) for name, rows in splits.items()}
    if share and not any(scored.values()):
        logger.warning("Nothing is scored: no gold row can be spared that no model has seen.")
    return Loaded({"train": train} | {n: rows for n, rows in scored.items() if rows}, ready.bot)


def trained_before(recipe: Recipe) -> set[str]:
    """The digests of the rows that trained the encoder which this run starts from."""
    folder = Path(recipe.model.model_name_or_path).expanduser()
    return read_digests(folder, encoder_only=True) or set()


def scored_rows(split: str, rows: list[Row]) -> list[Row]:
    gold = list(filter(is_gold, rows))
    if len(gold) < len(rows):
        logger.warning(
            f"Only {len(gold):,} of the {len(rows):,} {split} rows are scored: the others are "
            "variants or a model's work. Split before augmenting."
        )
    kept = [gold[position] for position in labelled(gold)]
    if missing := len(gold) - len(kept):
        logger.warning(
            "Not scored, for want of labels: %d of %d %s rows.", missing, len(gold), split
        )
    return kept
