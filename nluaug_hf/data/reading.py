"""From a source to its splits in the shared schema, before any sampling or augmenting."""

import json
import logging
from pathlib import Path
from typing import Any

import pyarrow as pa
from datasets import Dataset, DatasetInfo

from ..core.errors import DataError, UsageError, unknown
from ..corpora import CORPORA, builder_class
from ..formats.base import read_text
from ..formats.discovery import split_named
from ..formats.features import ALL_FEATURES
from ..operations.listed import Lookups
from .building import CorpusBuilder, UserFiles
from .columns import Columns
from .conversion import schema_rows
from .origin import remember
from .source import Source
from .tables import Rows, as_splits

logger = logging.getLogger(__name__)


def read_splits(source: Source) -> dict[str, Dataset]:
    if source.dataset is None:
        raise UsageError("Say what to train on: a dataset, a corpus name or a path.")
    if isinstance(source.dataset, str | Path):
        return _built(_builder_for(source))
    splits = {}
    for name, rows in as_splits(source.dataset).items():
        split = split_named(name)
        if split is None or split in splits:
            raise UsageError(
                f"Cannot use the split {name!r}; name them train, validation and test."
            )
        splits[split] = _in_schema(rows, split, source)
    return splits


def _in_schema(rows: Rows, split: str, source: Source) -> Dataset:
    try:
        columns = Columns.of(rows, source.columns, source.language, split)
        table = pa.Table.from_pylist(list(schema_rows(columns, rows)), ALL_FEATURES.arrow_schema)
    except DataError as error:
        raise DataError(f"{split}: {error}") from None
    return Dataset(table, DatasetInfo(description=rows.info.description))


def _builder_for(source: Source) -> CorpusBuilder:
    name, options = source.dataset, source.model_dump(include=CorpusBuilder.OPTIONS)
    if isinstance(name, str) and name in CORPORA:
        if source.format or source.columns:
            raise UsageError(f"format= and columns= are for your own files, not for {name}.")
        return builder_class(name)(data_dir=source.data_dir, **options)
    path = Path(source.data_dir or "", name).expanduser()
    if not path.exists():
        raise DataError(f"{path}: no such file or folder. {unknown('corpus', str(name), CORPORA)}")
    return UserFiles(path, source.format, source.columns, **options)


def _built(builder: CorpusBuilder) -> dict[str, Dataset]:
    builder.download_and_prepare(
        download_mode=None if builder.report_path.exists() else "reuse_cache_if_exists"
    )
    splits = {str(name): rows for name, rows in builder.as_dataset().items()}
    report = json.loads(read_text(builder.report_path))
    for split, rows in splits.items():
        # A file that names its rows' splits has one layout for all of them.
        layout = dict(report["layouts"].get(split) or report["layouts"].get("train") or {})
        listed = layout.pop("lookup", []), layout.pop("synonym", [])
        remember(
            rows,
            sources=[str(path.resolve()) for path in builder.local_files],
            layouts=[layout] if layout else [],
            lookups=[Lookups(sorted(rows.unique("language")), *listed)] if any(listed) else [],
        )
    _warn(report)
    return splits


def _warn(report: dict[str, Any]) -> None:
    if report["skipped"]:
        logger.warning("Skipped %d bad rows:\n%s", report["skipped"], "\n".join(report["problems"]))
    if report["ignored"]:
        logger.warning(
            "Not read, since the schema has no such column: %s", ", ".join(report["ignored"])
        )
    for labels in report["look_alikes"]:
        logger.warning("Read as different labels: %s. If they are one, spell them alike.", labels)
    if report["cut_words"]:
        logger.warning(
            "%d rows have a slot edge inside a word. Their text is kept as it is; a model reads "
            "whole words, so it is scored as missing those slots.",
            report["cut_words"],
        )
