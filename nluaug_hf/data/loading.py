"""From a source to training rows: read, parse, sample, hold out and augment, in that order."""

import logging
from pathlib import Path
from typing import Any

from datasets import Dataset, DatasetDict, IterableDatasetDict

from ..core.errors import UsageError, unknown
from ..core.files import StrPath, shareable
from ..formats.discovery import split_named
from ..formats.features import TREE_FEATURES
from ..operations import as_arguments
from .augmenting import augment_split
from .holdout import hold_out
from .origin import record_call, spell_call
from .reading import read_splits
from .sampling import sample
from .scored import fit_to_score
from .source import Source
from .tables import Rows, check_has_train, like
from .trees import parse

logger = logging.getLogger(__name__)


def training_splits(
    source: Source,
    splits: dict[str, Dataset] | None = None,
    *,
    validation_fraction: float | None = None,
    streaming: bool = False,
) -> dict[str, Rows]:
    """The source's splits, with `train` sampled and augmented.

    Args:
        source: What to read, and what to do with it.
        splits: The source's splits, if they have been read already.
        validation_fraction: Given when a model will be scored on the other splits. It is the share
            of `train` to hold out if there is no validation split.
        streaming: Whether to return streams, which make their variants as they are read.
    """
    splits = dict(splits or read_splits(source))
    if source.augmentation or source.train_fraction != 1 or validation_fraction is not None:
        check_has_train(splits)
    if validation_fraction is not None:
        splits = fit_to_score(splits)
    given = splits["train"].column_names if "train" in splits else []
    if source.needs_trees:
        # Before sampling, so that every seed and share finds the same cached trees.
        options = source.model_dump(include={"parser", "language", "cache_dir"})
        splits["train"] = parse(splits["train"], **options)
    if source.train_fraction != 1:
        splits["train"] = sample(splits["train"], source.train_fraction, source.seed)
    if validation_fraction and "validation" not in splits:
        splits["train"], held = hold_out(splits["train"], validation_fraction, source.seed)
        if held is not None:
            splits["validation"] = held
            logger.info("No validation split: holding out %d training rows.", len(held))
    if streaming:
        splits = {name: like(rows, rows.to_iterable_dataset()) for name, rows in splits.items()}
    if source.augmentation:
        # The rows are in the schema by now, so the user's column names no longer apply.
        train = augment_split(splits["train"], source.changed(columns=None))
        parsed = [n for n in TREE_FEATURES if n in train.column_names and n not in given]
        splits["train"] = train.remove_columns(parsed) if parsed else train
    return splits


def load_dataset(
    source: StrPath, *, split: str | None = None, streaming: bool = False, **options: Any
) -> Any:
    """Load a corpus or your own files, as a DatasetDict in the shared schema.

    Only `train` is sampled and augmented, in that order, so slot values come from the sample.

    Args:
        source: A corpus name, a file or a folder.
        split: Return this split alone, as a Dataset.
        streaming: Return streams, which make their variants as they are read."""
    if not isinstance(source, str | Path):
        raise UsageError(
            f"The source must be a corpus name or a path, not {type(source).__name__}."
        )
    asked = Source(dataset=source, **options)
    splits, applied = read_splits(asked), asked
    if split is not None:
        split = split_named(str(split)) or str(split)
        if split not in splits:
            raise unknown("split", split, splits)
        if split != "train" and "train" in splits:
            applied = Source()
        splits = {split: splits[split]}
    loaded = training_splits(applied, splits, streaming=streaming)
    call = _call_that_loads(asked)
    for name, rows in loaded.items():
        record_call(rows, call and f"{call}[{name!r}]")
    return loaded[split] if split else (IterableDatasetDict if streaming else DatasetDict)(loaded)


load_dataset.__doc__ = f"{load_dataset.__doc__}{Source.described('dataset')}"


def _call_that_loads(source: Source) -> str | None:
    operations = as_arguments(source.augmentation)
    if operations is None:
        return None
    arguments = source.model_dump(
        exclude={"dataset", "augmentation", "num_proc", "cache_dir"}, exclude_defaults=True
    )
    arguments |= {n: shareable(arguments[n]) for n in ("data_dir", "parser") if n in arguments}
    name = repr(shareable(source.dataset))
    return spell_call("load_dataset", name, **arguments, augmentation=operations or None)
