"""Parquet files in the schema."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from datasets import Features

from ..core.errors import DataError
from ..core.rows import Row
from . import fields
from .base import Entry, Format, Layout, Reading
from .features import ALL_FEATURES, class_labels, decode_labels


def read(path: Path, reading: Reading) -> Iterator[Entry]:
    try:
        file = pq.ParquetFile(path)
        columns = fields.columns_of(file.schema_arrow.names, reading)
        features = Features.from_arrow_schema(file.schema_arrow)
        labels = {name: class_labels(features[name]) for name in columns.values()}
        rows = (
            row for batch in file.iter_batches(columns=list(labels)) for row in batch.to_pylist()
        )
        for number, row in enumerate(rows, start=1):
            record = {name: decode_labels(row[name], labels[name]) for name in labels}
            yield Entry(f"{path}: row {number}", partial(fields.parse, record, columns))
    except (pa.ArrowException, DataError) as error:
        raise DataError(f"{path}: {error}") from None


def write(path: Path, rows: list[Row], layout: Layout) -> list[Row]:
    types = ALL_FEATURES.arrow_schema
    columns = {
        name: pa.array(
            [row[name] for row in rows], types.field(name).type if name in ALL_FEATURES else None
        )
        for name in rows[0]
    }
    pq.write_table(pa.table(columns), path)
    return rows


FORMAT = Format(
    "parquet",
    (".parquet",),
    read,
    write,
    holds_splits=True,
    holds_attributes=True,
    holds_other_columns=True,
    is_whole=True,
)
