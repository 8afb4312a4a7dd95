"""`load_dataset`: a corpus by name or the user's own files, sampled and augmented."""

import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from datasets import DatasetDict, IterableDatasetDict

from ..core.errors import DataError, UsageError, check_fraction, check_seed, unknown
from ..core.files import StrPath
from ..corpora import CORPORA, builder_class
from ..formats.discovery import split_named
from ..formats.features import TREE_FEATURES
from ..operations import Augmentation, as_arguments, resolve
from . import notes
from .augmenting import augment, check_has_train, needs_trees
from .building import CorpusBuilder, UserFiles
from .lookups import move_from_layout
from .origin import record_call, record_sources, shareable, spell_call
from .sampling import sample
from .tables import like
from .trees import parse

logger = logging.getLogger(__name__)


def load_dataset(
    source: StrPath,
    *,
    data_dir: StrPath | None = None,
    language: str | None = None,
    format: str | None = None,
    columns: Mapping[str, str] | None = None,
    skip_bad_rows: bool = False,
    train_fraction: float = 1.0,
    augmentation: Augmentation = None,
    seed: int = 0,
    parser: StrPath | None = None,
    split: str | None = None,
    streaming: bool = False,
    num_proc: int | None = None,
    cache_dir: StrPath | None = None,
) -> Any:
    """Return a DatasetDict in the shared schema, or one Dataset if `split` is given.

    Only `train` is sampled and augmented, in that order, so slot values come from the sample.
    """
    operations = resolve(augmentation)
    check_fraction("train_fraction", train_fraction)
    check_seed(seed)
    builder = _builder_for(source, data_dir, language, format, columns, skip_bad_rows, cache_dir)
    data = _read(builder)
    if split is not None:
        split = split_named(str(split)) or str(split)
        if split not in data:
            raise unknown("split", split, data)
    if operations or train_fraction != 1:
        check_has_train(data)
    if split is not None:
        data = DatasetDict({split: data[split]})

    loaded = IterableDatasetDict() if streaming else DatasetDict()
    for name, rows in data.items():
        given = rows.column_names
        if name == "train":
            if needs_trees(operations):
                # Before sampling, so that every seed and share finds the same cached trees.
                rows = parse(rows, parser=parser, cache_dir=cache_dir)
            rows = sample(rows, train_fraction, seed)
        if streaming:
            rows = like(rows, rows.to_iterable_dataset())
        if name == "train" and operations:
            rows = augment(
                rows, operations, seed=seed, parser=parser, num_proc=num_proc, cache_dir=cache_dir
            )
        borrowed = [n for n in TREE_FEATURES if n in rows.column_names and n not in given]
        loaded[name] = rows.remove_columns(borrowed) if borrowed else rows

    spelt = as_arguments(operations)
    arguments = {
        "data_dir": data_dir and shareable(data_dir),
        "language": language,
        "format": format,
        "columns": columns and dict(columns),
        "skip_bad_rows": skip_bad_rows or None,
        "train_fraction": None if train_fraction == 1 else float(train_fraction),
        "augmentation": spelt or None,
        "seed": int(seed) if operations or train_fraction != 1 else None,
        "parser": parser and shareable(parser),
    }
    call = spell_call("load_dataset", repr(shareable(source)), **arguments)
    for name, rows in loaded.items():
        record_call(rows, None if spelt is None else f"{call}[{name!r}]")
        record_sources(rows, builder.local_files)
    return loaded if split is None else loaded[split]


def _builder_for(
    source: StrPath,
    data_dir: StrPath | None,
    language: str | None,
    format: str | None,
    columns: Mapping[str, str] | None,
    skip_bad_rows: bool,
    cache_dir: StrPath | None,
) -> CorpusBuilder:
    options: dict[str, Any] = {
        "language": language,
        "skip_bad_rows": skip_bad_rows,
        "cache_dir": cache_dir,
    }
    if isinstance(source, str) and source in CORPORA:
        if format or columns:
            raise UsageError(f"format= and columns= are for your own files, not for {source}.")
        return builder_class(source)(data_dir=data_dir, **options)
    if not isinstance(source, str | Path):
        raise UsageError(
            f"The source must be a corpus name or a path, not {type(source).__name__}."
        )
    path = Path(data_dir or "", source).expanduser()
    if not path.exists():
        raise DataError(
            f"{path}: no such file or folder. {unknown('corpus', str(source), CORPORA)}"
        )
    return UserFiles(path, format, columns, **options)


def _read(builder: CorpusBuilder) -> DatasetDict:
    builder.download_and_prepare()
    data = builder.as_dataset()
    layouts = notes.read(builder.info, "layouts") or {}
    for split, rows in data.items():
        notes.write(rows.info, "layouts", None)
        # A file that names its rows' splits has one layout for all of them.
        layout = dict(layouts.get(split) or layouts.get("train") or {})
        move_from_layout(layout, rows)
        notes.write(rows.info, "layout", layout or None)
    report = notes.read(builder.info, "reading")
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
    return data
