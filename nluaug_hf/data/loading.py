"""From a source to training rows: read, sample, hold out, and add variants and silver rows."""

import logging
from collections.abc import Collection
from pathlib import Path
from typing import Any

from datasets import Dataset, DatasetDict, IterableDatasetDict

from ..core.errors import unknown
from ..core.files import shareable
from ..formats.splits import split_named
from ..operations import as_arguments
from .augmenting import augment_split
from .bot import Call, Loaded, attach, bot_of, like, spell_call
from .drawing import held_out, unsampled
from .reading import dataset_of, read_rows, read_splits
from .silver import generated, read_extra, renamed_apart, silver_dataset, with_written
from .source import Source
from .tables import Rows, check_has_train
from .training_rows import scorable, trainable
from .trees import parsed
from .variants import with_variants

logger = logging.getLogger(__name__)


def settled(
    loaded: Loaded, source: Source, validation_fraction: float = 0, trained: Collection[str] = ()
) -> Loaded:
    """With `train` sampled, joined by the extra rows, and cut down to what may train.

    Args:
        loaded: The source's rows.
        source: Gives the sample and the extra rows.
        validation_fraction: The share of `train` to hold out if there is no validation split.
        trained: As for `scorable`.
    """
    check_has_train(loaded.splits)
    train, extra = loaded.splits["train"], read_extra(source, loaded)
    rows, splits = [*train, *extra.splits["train"]], dict(loaded.splits)
    unused, held = set(unsampled(rows, source.train_fraction, source.seed)), []
    if validation_fraction and "validation" not in splits:
        held = held_out(rows, scorable(rows, trained), validation_fraction, unused)
    if held:
        splits["validation"] = [rows[at] for at in held]
        logger.info("No validation split: holding out %d training rows.", len(held))
    bot = loaded.bot.joined(extra.bot)
    kept = trainable(rows, loaded.scored, held, unused, bot)
    splits["train"] = [rows[at] for at in kept if at < len(train)]
    splits["train"] += renamed_apart([rows[at] for at in kept if at >= len(train)], loaded)
    return Loaded(splits, bot)


def augmented(ready: Loaded, source: Source) -> Loaded:
    """The `settled` rows with their variants, and the rows that a language model writes."""
    train = ready.splits["train"]
    written = generated(ready, source).rows if source.writers else []
    varied = with_variants(train, source, ready.bot.lookups) if source.operations else train
    return Loaded(ready.splits | {"train": [*varied, *written]}, ready.bot)


def gold_rows(source: Source) -> Loaded:
    """What a language model is asked about: the source's rows, with `train` sampled."""
    return settled(read_rows(source), source)


def written_rows(source: Source) -> Dataset:
    """The rows that the source's Generate writes, without those that it learnt from."""
    ready = gold_rows(source)
    return silver_dataset(generated(ready, source).rows, ready.bot)


def load_dataset(
    source: Any, *, split: str | None = None, streaming: bool = False, **options: Any
) -> Any:
    """Load a corpus or your own files, as a DatasetDict in the shared schema.

    Only `train` is sampled and augmented, in that order, so slot values come from the sample.

    Args:
        source: A corpus name, a file or a folder; or a Dataset or DataFrame, to read as a file.
        split: Return this split alone, as a Dataset.
        streaming: Return streams, which make their variants as they are read."""
    asked = Source(dataset=source, **options)
    splits = read_splits(asked)
    if split is not None and (split := split_named(str(split)) or str(split)) not in splits:
        raise unknown("split", split, splits)
    loaded: dict[str, Rows] = {
        name: _streamed(rows) if streaming else rows for name, rows in splits.items()
    }
    is_changed = asked.augmentation or asked.extra or asked.train_fraction != 1
    if is_changed and (split in (None, "train") or "train" not in splits):
        # The rows are in the schema by now, so the user's column names no longer apply.
        loaded["train"] = _training_set(splits, asked.changed(columns=None, bot=None), streaming)
    call = _call_that_loads(asked)
    for name, rows in loaded.items():
        attach(rows, call=call and Call(f"{call}[{name!r}]"))
    return loaded[split] if split else (IterableDatasetDict if streaming else DatasetDict)(loaded)


load_dataset.__doc__ = f"{load_dataset.__doc__}{Source.described('dataset')}"


def _training_set(splits: dict[str, Dataset], source: Source, streaming: bool) -> Rows:
    check_has_train(splits)
    # Parsed before sampling, so that every seed and share finds the same cached trees.
    train = given = parsed(splits["train"], source)
    trees = [name for name in given.column_names if name not in splits["train"].column_names]
    if source.extra or source.train_fraction != 1:
        rows = {name: split.to_list() for name, split in (splits | {"train": given}).items()}
        ready = settled(Loaded(rows, bot_of(given)), source)
        train = attach(like(given, dataset_of(ready.splits["train"], given)), bot=ready.bot)
    varied = _streamed(train) if streaming else train
    varied = augment_split(varied, source) if source.augmentation else varied
    if trees:
        varied, train = (like(rows, rows.remove_columns(trees)) for rows in (varied, train))
    return with_written(varied, splits | {"train": train}, source)


def _streamed(rows: Dataset) -> Rows:
    return like(rows, rows.to_iterable_dataset())


def _call_that_loads(source: Source) -> str | None:
    operations = as_arguments(source.augmentation)
    if operations is None or not all(isinstance(entry, str) for entry in source.extra):
        return None
    if not isinstance(source.dataset, str | Path):
        return None
    arguments = source.model_dump(
        exclude={"dataset", "augmentation", "num_proc", "cache_dir"}, exclude_defaults=True
    )
    arguments |= {n: shareable(arguments[n]) for n in {"data_dir", "parser", "bot"} & {*arguments}}
    arguments |= {"extra": source.extra_names} if source.extra else {}
    name = repr(shareable(source.dataset))
    return spell_call("load_dataset", name, **arguments, augmentation=operations or None)
