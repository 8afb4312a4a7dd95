"""`save`: a dataset to a file or a folder."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from .. import formats
from ..core.errors import DataError, UsageError
from ..core.files import StrPath, check_output, is_taken, refuse_inputs, staged
from ..data.bot import Bot, attach, bot_of, files_of
from ..data.reading import read_rows
from ..data.saving import check_splits, earlier_files, warn_of_unwritten, write_rows
from ..data.source import Source
from ..data.tables import Rows, as_splits
from ..formats import sidecar
from ..formats.base import Format
from ..formats.tables import parquet
from ..formats.tables.headings import Chosen
from ..formats.tagged import seq
from ..publishing.card_text import CARD, card_in
from ..publishing.dataset_card import config_files, dataset_card, export

_FORMATS_OF_BOTS = ("rasa", "dialogflow", "clu")


def save(
    data: Any,
    path: StrPath,
    *,
    format: str | None = None,
    columns: Chosen | None = None,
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
    Destination(path, format, overwrite, files_of(splits.values())).save(data, columns)


class Destination:
    """Where rows will be saved. A wrong path or format is refused now, and not after a long job.

    Args:
        path, format, overwrite: As for `save`.
        inputs: The files that the job reads, which are never replaced.
    """

    def __init__(
        self, path: StrPath, format: str | None, overwrite: bool, inputs: Iterable[StrPath] = ()
    ) -> None:
        self.path, self.overwrite = Path(path).expanduser(), overwrite
        is_folder = self.path.is_dir() or not self.path.suffix
        self.format = _writable(self.path, format or ("parquet" if is_folder else None))
        self.is_folder = is_folder or self.format is seq.FORMAT
        self.has_card = self.is_folder and self.format is parquet.FORMAT
        check_output(self.path, overwrite, inputs)
        if self.is_folder and self.path.is_file():
            raise UsageError(f"{path} is a file, and this output is not. Choose another path.")

    def rehearse(self, data: Any) -> None:
        """Raise what `save` would raise for the rows that a job starts from."""
        splits = self._checked(data)
        if self.format.is_whole:
            # Every row fits, so one of each split is enough to try the columns.
            data = {name: rows.take(min(len(rows), 1)) for name, rows in splits.items()}
        with TemporaryDirectory() as scratch:
            self._write(data, Path(scratch, self.path.resolve().name), None)

    def save(self, data: Any, columns: Chosen | None = None) -> None:
        splits, path = self._checked(data), self.path
        beside = [sidecar.path_for(path, self.format)]
        stale = earlier_files(path, self.format) if self.is_folder else beside
        listed = config_files(card_in(path), "default") if self.has_card else []
        stale += [path / name for name in listed if Path(name).name == name]
        with staged(path, stale=stale, overwrite=self.overwrite) as draft:
            self._write(data, draft, columns)
        warn_of_unwritten(splits.values(), self.format)

    def _checked(self, data: Any) -> dict[str, Rows]:
        splits = as_splits(data)
        refuse_inputs(self.path, sources := files_of(splits.values()))
        if not sources and self.format.name in _FORMATS_OF_BOTS and is_taken(self.path):
            _refuse_losing(self.path)
        if not self.has_card:
            check_splits(splits, self.format, self.is_folder)
        return splits

    def _write(self, data: Any, draft: Path, columns: Chosen | None) -> None:
        if self.has_card:
            written = export(as_splits(data), draft, columns)
            card = dataset_card(written, "", draft.name, "default", card_in(self.path))
            (draft / CARD).write_text(card, encoding="utf-8")
        else:
            write_rows(data, draft, self.format, self.is_folder, columns)


def _writable(path: Path, name: str | None) -> Format:
    chosen = formats.by_name(name) if name else formats.by_suffix(path, to_write=True)
    if chosen.write is None:
        writable = ", ".join(formats.WRITABLE)
        raise UsageError(f"The {chosen.name} format is only read. Save as one of {writable}.")
    return chosen


def _bot_at(path: StrPath) -> Bot:
    return read_rows(Source(dataset=path)).bot


def _refuse_losing(path: Path) -> None:
    """Rows that were joined or stored no longer know their source, and this may be it."""
    with suppress(DataError):
        if held := _bot_at(path).other_content:
            raise UsageError(
                f"{path} holds a bot's {', '.join(held)}, which these rows do not have, so it is "
                "never overwritten. Choose another path."
            )
