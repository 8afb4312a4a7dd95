"""From a source to its splits in the shared schema, before any sampling or augmenting."""

import json
import logging
from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from datasets import Dataset, Features
from pandas import DataFrame

from ..core.errors import UsageError
from ..core.rows import Row
from ..core.text_files import read_text
from ..corpora import CORPORA, builder_class, own_path
from ..formats.features import ALL_FEATURES, FEATURES
from ..formats.splits import split_named
from .bot import Bot, Loaded, attach, bot_of, files_of
from .building import CorpusBuilder, UserFiles
from .conversion import rows_by_split
from .source import Source
from .tables import Rows, as_splits
from .trees import parsed

logger = logging.getLogger(__name__)

# In a set's description, which outlasts its bot, so that the loss can be pointed out.
_HAD_LISTS = "with lookups"


def read_splits(source: Source) -> dict[str, Dataset]:
    if isinstance(source.dataset, str | Path):
        splits = _built(_builder_for(source))
        return {name: attach(rows, bot=bot_for(source, rows)) for name, rows in splits.items()}
    loaded = read_rows(source)
    return {name: attach(dataset_of(rows), bot=loaded.bot) for name, rows in loaded.splits.items()}


def read_rows(source: Source) -> Loaded:
    """The source's rows, with trees if its operations need them, and the bot of `train`."""
    if source.dataset is None:
        raise UsageError("Say what to train on: a dataset, a corpus name or a path.")
    if isinstance(source.dataset, str | Path):
        given = _built(_builder_for(source))
        splits = {name: rows.to_list() for name, rows in given.items()}
    else:
        splits = rows_by_split(source.dataset, source)
        # A DataFrame carries no bot.
        given = as_splits(
            dataset_of([]) if isinstance(source.dataset, DataFrame) else source.dataset
        )
    if source.needs_trees and "train" in splits:
        # As a table, which is what the cache of trees keeps.
        splits["train"] = parsed(
            dataset_of(splits["train"]), source.changed(columns=None)
        ).to_list()
    trains = [rows for name, rows in given.items() if split_named(name) == "train"]
    bot = bot_for(source, [*trains, *given.values()][0])
    return Loaded(splits, bot.with_files(files_of(given.values())))


def bot_for(source: Source, rows: Rows) -> Bot:
    """The bot that the source names, or else the one that the `rows` were loaded from."""
    if source.bot is None:
        if not bot_of(rows).files and _HAD_LISTS in rows.info.description:
            logger.warning(
                "These rows have been joined or stored, so their bot's lookups, synonyms and "
                "regexes are not with them. To use those, name the bot with bot=."
            )
        return bot_of(rows)
    named = Source(dataset=source.bot, **source.model_dump(include={"language", "cache_dir"}))
    splits = read_splits(named)
    return bot_of(splits.get("train") or splits.popitem()[1]).with_files(bot_of(rows).files)


def dataset_of(rows: Sequence[Row], like: Dataset | None = None) -> Dataset:
    """Rows of the schema as a Dataset, with the optional columns that they or `like` have."""
    names = {*FEATURES, *(like.features if like else ())}
    names.update(name for name in ALL_FEATURES if any(row.get(name) for row in rows))
    features = Features({name: kind for name, kind in ALL_FEATURES.items() if name in names})
    return Dataset(pa.Table.from_pylist(rows, features.arrow_schema))


def read_places(source: Source) -> dict[str, list[str]]:
    """The file and line of each row of `read_splits(source)`. Empty for a `datasets` object."""
    if not isinstance(source.dataset, str | Path):
        return {}
    builder = _builder_for(source)
    return {
        split: pq.read_table(builder.places_path(split))["place"].to_pylist()
        for split in _prepared(builder)
    }


def _builder_for(source: Source) -> CorpusBuilder:
    name, options = source.dataset, source.model_dump(include=CorpusBuilder.OPTIONS)
    if isinstance(name, str) and name in CORPORA:
        if source.format or source.columns:
            raise UsageError(f"format= and columns= are for your own files, not for {name}.")
        return builder_class(name)(data_dir=source.data_dir, **options)
    return UserFiles(own_path(name, source.data_dir), source.format, source.columns, **options)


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
        layout = report["layouts"].get(split) or report["layouts"].get("train") or {}
        bot = Bot.read(builder.local_files, layout, sorted(rows.unique("language")))
        attach(rows, bot=bot)
        if bot.lookups or bot.regexes:
            rows.info.description += f"From a bot {_HAD_LISTS}."
    if isinstance(builder, UserFiles):
        _say_which_files(builder)
    for remark in report["remarks"]:
        logger.warning("%s", remark)
    return splits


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
