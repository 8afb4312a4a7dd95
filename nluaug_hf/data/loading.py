"""From a source to training rows: read, parse, sample, hold out, augment and add silver rows."""

import logging
from pathlib import Path
from typing import Any

from datasets import Dataset, DatasetDict, IterableDatasetDict

from ..core.errors import UsageError, unknown
from ..core.files import StrPath, shareable
from ..formats.features import TREE_FEATURES
from ..formats.splits import split_named
from ..operations import as_arguments
from .augmenting import augment_split
from .holdout import hold_out
from .origin import record_call, spell_call
from .reading import read_splits
from .sampling import sample
from .scored import fit_to_score
from .silver import (
    generated,
    read_extra,
    rows_of,
    scored_rows,
    silver_dataset,
    with_silver,
    without_leaks,
)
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
    given = splits["train"].column_names if "train" in splits else []
    keep_back, extra = "validation" not in splits, read_extra(source)
    gold = without_leaks(gold_splits(source, splits, validation_fraction, extra))
    ready: dict[str, Rows] = dict(gold)
    if streaming:
        ready = {name: like(rows, rows.to_iterable_dataset()) for name, rows in gold.items()}
    # The rows are in the schema by now, so the user's column names no longer apply.
    source = source.changed(columns=None)
    if source.augmentation:
        train = augment_split(ready["train"], source)
        parsed = [n for n in TREE_FEATURES if n in train.column_names and n not in given]
        ready["train"] = train.remove_columns(parsed) if parsed else train
    if "train" in ready:
        ready["train"] = with_silver(ready["train"], gold, source, extra, keep_back=keep_back)
    return ready


def gold_splits(
    source: Source,
    splits: dict[str, Dataset],
    validation_fraction: float | None = None,
    extra: list[Dataset] | None = None,
) -> dict[str, Dataset]:
    """The splits parsed, sampled and held out, before any row is added.

    Args:
        source: What to do with them. Its silver rows limit which rows may be held out.
        splits: The source's splits.
        validation_fraction: As for `training_splits`.
        extra: The source's extra rows, if they have been read already.
    """
    splits = dict(splits)
    will_score = validation_fraction is not None
    if source.augmentation or source.extra or source.train_fraction != 1 or will_score:
        check_has_train(splits)
    if will_score:
        splits = fit_to_score(splits)
    if source.needs_trees:
        # Before sampling, so that every seed and share finds the same cached trees.
        options = source.model_dump(include={"parser", "language", "cache_dir"})
        splits["train"] = parse(splits["train"], **options)
    if source.train_fraction != 1:
        splits["train"] = sample(splits["train"], source.train_fraction, source.seed)
    if validation_fraction and "validation" not in splits:
        parts = read_extra(source) if extra is None else extra
        silver = [row for part in parts for row in part] if parts or source.writers else None
        splits["train"], held = hold_out(splits["train"], validation_fraction, source.seed, silver)
        if held is not None:
            splits["validation"] = held
            logger.info("No validation split: holding out %d training rows.", len(held))
    return splits


def written_rows(source: Source) -> Dataset:
    """The rows that the source's Generate writes, without those that it learnt from."""
    splits = gold_splits(source, read_splits(source))
    train, scored = rows_of(splits["train"], Source()), scored_rows(splits, Source())
    harvest = generated(train, scored, source, keep_back="validation" not in splits)
    return silver_dataset(harvest.rows, splits["train"])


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
        # The other splits decide which silver rows may train.
        if split != "train":
            splits = {split: splits[split]}
    loaded = training_splits(applied, splits, streaming=streaming)
    call = _call_that_loads(asked)
    for name, rows in loaded.items():
        record_call(rows, call and f"{call}[{name!r}]")
    return loaded[split] if split else (IterableDatasetDict if streaming else DatasetDict)(loaded)


load_dataset.__doc__ = f"{load_dataset.__doc__}{Source.described('dataset')}"


def _call_that_loads(source: Source) -> str | None:
    operations = as_arguments(source.augmentation)
    if operations is None or not all(isinstance(entry, str) for entry in source.extra):
        return None
    arguments = source.model_dump(
        exclude={"dataset", "augmentation", "num_proc", "cache_dir"}, exclude_defaults=True
    )
    arguments |= {n: shareable(arguments[n]) for n in ("data_dir", "parser") if n in arguments}
    arguments |= {"extra": source.extra_names} if source.extra else {}
    name = repr(shareable(source.dataset))
    return spell_call("load_dataset", name, **arguments, augmentation=operations or None)
