"""Parquet files. A ClassLabel column is read by its names."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from datasets import Features

from ...core.errors import DataError
from ...core.rows import Row
from ..base import Entry, Intake, Layout, numbered, table_format
from ..features import ALL_FEATURES, records_in
from . import records
from .stream import BATCH


def read(path: Path, intake: Intake) -> Iterator[Entry]:
    return records.entries(path, numbered(path, _records(path)), intake)


def _records(path: Path) -> Iterator[dict[str, Any]]:
    try:
        with pq.ParquetFile(path) as file:
            features = Features.from_arrow_schema(file.schema_arrow)
            for batch in file.iter_batches(BATCH):
                yield from records_in(batch, features)
    except (pa.ArrowException, ValueError, OSError) as error:
        raise DataError(f"{path}: not a Parquet file that can be read ({error})") from None


def write(path: Path, rows: list[Row], layout: Layout) -> None:
    types = ALL_FEATURES.arrow_schema
    columns = {
        name: pa.array(
            [row[name] for row in rows], types.field(name).type if name in ALL_FEATURES else None
        )
        for name in rows[0]
    }
    pq.write_table(pa.table(columns), path)


FORMAT = table_format("parquet", (".parquet",), read, write, is_whole=True)
