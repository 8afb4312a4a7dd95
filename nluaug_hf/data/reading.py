"""From a source to its splits in the shared schema, before any sampling or augmenting."""

import json
import logging
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from datasets import Dataset, DatasetInfo

from ..core.errors import DataError, UsageError, unknown
from ..corpora import CORPORA, builder_class
from ..formats.base import Layout, read_text
from ..formats.features import ALL_FEATURES
from ..formats.splits import split_named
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


def read_places(source: Source) -> dict[str, list[str]]:
    """The file and line of each row of `read_splits(source)`. Empty for a `datasets` object."""
    if not isinstance(source.dataset, str | Path):
        return {}
    builder = _builder_for(source)
    return {
        split: pq.read_table(builder.places_path(split))["place"].to_pylist()
        for split in _prepared(builder)
    }


def _in_schema(rows: Rows, split: str, source: Source) -> Dataset:
    try:
        columns = Columns.of(rows, source.columns, source.language, split, drops_others=True)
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


def _prepared(builder: CorpusBuilder) -> dict[str, Dataset]:
    builder.download_and_prepare(
        download_mode=None if builder.report_path.exists() else "reuse_cache_if_exists"
    )
    return {str(name): rows for name, rows in builder.as_dataset().items()}


def _built(builder: CorpusBuilder) -> dict[str, Dataset]:
    splits = _prepared(builder)
    report = json.loads(read_text(builder.report_path))
    for split, rows in splits.items():
        # A file that names its rows' splits has one layout for all of them.
        layout = dict(report["layouts"].get(split) or report["layouts"].get("train") or {})
        lookups = _take_lookups(layout, rows)
        remember(
            rows,
            sources=[str(path.resolve()) for path in builder.local_files],
            layouts=[layout] if layout else [],
            lookups=lookups,
        )
    if isinstance(builder, UserFiles):
        _say_which_files(builder)
    _warn(report)
    return splits


def _take_lookups(layout: Layout, rows: Dataset) -> list[Lookups]:
    """A bot lists values for all of its rows, or for those of each language."""
    listed = layout.pop("lookup", []), layout.pop("synonym", [])
    lookups = [Lookups(sorted(rows.unique("language")), *listed)] if any(listed) else []
    return lookups + [
        Lookups([language], lists.get("lookup", []), lists.get("synonym", []))
        for language, lists in layout.pop("listed", {}).items()
    ]


def _say_which_files(builder: UserFiles) -> None:
    if not (builder.folder and builder.folder.is_dir()):
        return
    groups: dict[str, list[Path]] = {}
    for source in builder.sources:
        groups.setdefault(source.split or "train", []).append(source.path)
    if builder.skipped:
        groups["not read"] = builder.skipped
    listed = [
        f"{name}: {', '.join(path.relative_to(builder.folder).as_posix() for path in paths)}"
        for name, paths in groups.items()
    ]
    # As a warning, so that Python shows it, when a file was kept out of training.
    level = logging.INFO if list(groups) == ["train"] else logging.WARNING
    logger.log(level, "Files in %s. %s", builder.folder, "; ".join(listed))


def _warn(report: dict[str, Any]) -> None:
    for warning in report["warnings"]:
        logger.warning("%s", warning)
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
