"""Helpers for the Arrow tables behind a `Dataset`."""

import hashlib
import uuid
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

import pyarrow as pa
from datasets import Dataset, Features, IterableDataset

from ..core.errors import DataError, UsageError
from ..core.files import digest

Rows: TypeAlias = Dataset | IterableDataset
# Larger batches keep so many rows alive that the garbage collector takes a quarter of the time.
BATCH_SIZE = 500


def as_splits(data: Any) -> dict[str, Rows]:
    """The splits by name. A single set is taken for `train`."""
    splits = {"train": data} if isinstance(data, Rows) else data
    if not isinstance(splits, dict) or not all(isinstance(rows, Rows) for rows in splits.values()):
        raise UsageError(
            f"Expected a Dataset, a DatasetDict or a streaming one, not {type(data).__name__}. "
            "Use load_dataset for a file, and Dataset.from_list for rows."
        )
    if not splits:
        raise DataError("The dataset has no splits.")
    return {str(name): rows for name, rows in splits.items()}


def batches(dataset: Rows, columns: Sequence[str] | None = None) -> Iterator[pa.Table]:
    if columns is not None:
        dataset = dataset.select_columns(list(columns))
    yield from dataset.with_format("arrow").iter(BATCH_SIZE)


def numbered_batches(dataset: Rows) -> Iterator[tuple[pa.Table, int]]:
    """Each batch, with the position of its first row."""
    offset = 0
    for table in batches(dataset):
        yield table, offset
        offset += len(table)


def map_tables(
    dataset: Rows,
    function: Callable[[pa.Table, list[int]], pa.Table],
    features: Features,
    cache_file: str | None,
    description: str,
    num_proc: int | None = None,
    batch_size: int | None = None,
) -> Rows:
    """A batched `map` from Arrow to Arrow. `function` also gets the rows' positions."""
    options = {
        "batched": True,
        "batch_size": batch_size or BATCH_SIZE,
        "with_indices": True,
        "features": features,
    }
    if isinstance(dataset, Dataset):
        options |= {
            "cache_file_name": cache_file,
            # Given, so that `datasets` does not hash the function and all that it holds.
            "new_fingerprint": digest(cache_file or uuid.uuid4()),
            "desc": description,
            # With 1, `datasets` would start a process for nothing.
            "num_proc": num_proc if num_proc and num_proc > 1 else None,
        }
    return dataset.with_format("arrow").map(function, **options).with_format(None)


def rows_digest(dataset: Dataset) -> str:
    """From the content itself: a `datasets` fingerprint can outlive a change to the data."""
    content = hashlib.sha256()
    for table in batches(dataset):
        for batch in table.combine_chunks().to_batches():
            content.update(batch.serialize())
    return digest(content.hexdigest(), dataset.features.to_dict())


def check_has_train(splits: Mapping[str, Any]) -> None:
    if "train" not in splits:
        raise DataError(
            f"Only a train split is sampled, augmented or trained on, and this data has only "
            f"{', '.join(splits) or 'no splits'}. A file's split follows from its name."
        )
