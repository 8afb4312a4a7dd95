"""`save`: a dataset to a file or a folder."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from datasets import Dataset

from .. import formats
from ..core.errors import DataError, UsageError
from ..core.files import StrPath, is_taken, refuse_existing, refuse_unwritable, staged
from ..data.bot import Bot, attach, bot_of, refuse_source
from ..data.reading import read_rows
from ..data.saving import check_splits, earlier_files, save_rows, warn_of_unwritten
from ..data.source import Source
from ..data.tables import Rows, as_splits
from ..formats.base import Format, read_text
from ..formats.tables import parquet
from ..formats.tagged import seq
from ..publishing.dataset_card import config_files, dataset_card, export

_FORMATS_OF_BOTS = ("rasa", "dialogflow", "clu")


def save(
    data: Any,
    path: StrPath,
    *,
    format: str | None = None,
    columns: Mapping[str, Any] | None = None,
    overwrite: bool = False,
    bot: StrPath | None = None,
) -> None:
    """Write a dataset so that it reads back as the same rows. An error leaves nothing behind.

    Args:
        data: A Dataset or a DatasetDict.
        path: A file, whose suffix tells the format, or a folder, which gets Parquet and a card.
        format: The format, where the path does not tell.
        columns: Your own column names, by the schema's.
        overwrite: Replace an existing output. The files that the data came from are never replaced.
        bot: The bot whose files the rows are written into a copy of, if not their own.
    """
    splits = as_splits(data)
    if bot is not None:
        first, rows = next(iter(splits.items()))
        named = _bot_at(bot).with_files(bot_of(rows).files)
        # `with_format` makes a copy, so the caller's set stays as it is.
        splits[first] = attach(rows.with_format(None), bot=named)
        data = splits if isinstance(data, dict) else splits[first]
    path, chosen, is_folder = _destination(splits, path, format, overwrite)
    _write(data, path, chosen, is_folder, columns, overwrite)
    warn_of_unwritten(splits.values(), chosen)


def check_save(
    data: Any,
    path: StrPath,
    *,
    format: str | None = None,
    columns: Mapping[str, Any] | None = None,
    overwrite: bool = False,
) -> tuple[Path, Format, bool]:
    """Raise now what `save` would raise after a long job. Nothing is written at `path`.

    Returns the path, its format and whether it is a folder.

    Args:
        data: The rows that the job starts from, or None to check the path and the format alone.
            A stream's rows are not tried, since that would read it twice.
        path: As for `save`.
        format: As for `save`.
        columns: As for `save`.
        overwrite: As for `save`.
    """
    splits = {} if data is None else as_splits(data)
    path, chosen, is_folder = _destination(splits, path, format, overwrite)
    if splits and all(isinstance(rows, Dataset) for rows in splits.values()):
        if chosen.is_whole:
            # Every row fits, so one of each split is enough to try the columns.
            data = {name: rows.take(min(len(rows), 1)) for name, rows in splits.items()}
        with TemporaryDirectory() as scratch:
            _write(data, Path(scratch, path.resolve().name), chosen, is_folder, columns, False)
    return path, chosen, is_folder


def format_for(path: Path, name: str | None = None) -> Format:
    """The format in which `save` writes to this path, given its `format` argument."""
    if name:
        chosen = formats.by_name(name)
    elif _is_folder(path):
        chosen = parquet.FORMAT
    else:
        try:
            chosen = formats.by_suffix(path)
        except UsageError as error:
            raise UsageError(str(error).replace("--format", "--output-format")) from None
    if chosen.write is None:
        writable = ", ".join(name for name, other in formats.FORMATS.items() if other.write)
        raise UsageError(f"The {chosen.name} format is only read. Save as one of {writable}.")
    return chosen


def _is_folder(path: Path) -> bool:
    return path.is_dir() or not path.suffix


def _destination(
    splits: Mapping[str, Rows], path: StrPath, format: str | None, overwrite: bool
) -> tuple[Path, Format, bool]:
    """The path, its format and whether it is a folder, if these splits may be written there."""
    path = Path(path).expanduser()
    chosen = format_for(path, format)
    is_folder = chosen is seq.FORMAT or _is_folder(path)
    refuse_source(path, splits.values())
    refuse_existing(path, overwrite)
    refuse_unwritable(path)
    if splits and chosen.name in _FORMATS_OF_BOTS and is_taken(path):
        _refuse_losing(path, splits)
    if is_folder and path.is_file():
        raise UsageError(f"{path} is a file, and this output is not. Choose another path.")
    if not (is_folder and chosen is parquet.FORMAT):
        check_splits(splits, chosen, is_folder)
    return path, chosen, is_folder


def _bot_at(path: StrPath) -> Bot:
    return read_rows(Source(dataset=path)).bot


def _refuse_losing(path: Path, splits: Mapping[str, Rows]) -> None:
    """Rows that were joined or stored no longer know their source, and this may be it."""
    if any(bot_of(rows).files for rows in splits.values()):
        return
    with suppress(DataError):
        if held := _bot_at(path).other_content:
            raise UsageError(
                f"{path} holds a bot's {', '.join(held)}, which these rows do not have, so it is "
                "never overwritten. Choose another path."
            )


def _write(
    data: Any,
    path: Path,
    chosen: Format,
    is_folder: bool,
    columns: Mapping[str, Any] | None,
    overwrite: bool,
) -> None:
    if not (is_folder and chosen is parquet.FORMAT):
        save_rows(data, path, chosen, is_folder, columns, overwrite)
        return
    readme = path / "README.md"
    existing = read_text(readme) if readme.exists() else ""
    stale = [path / name for name in config_files(existing, "default") if Path(name).name == name]
    with staged(path, stale=stale + earlier_files(path, chosen), overwrite=overwrite) as draft:
        written = export(as_splits(data), draft, columns)
        card = dataset_card(written, "", path.resolve().name, "default", existing)
        (draft / readme.name).write_text(card, encoding="utf-8")
