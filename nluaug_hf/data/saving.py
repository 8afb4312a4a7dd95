"""Write a dataset in one of the formats, so that it reads back as the same rows."""

import logging
import sys
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

from ..core.errors import DataError, UsageError
from ..core.files import collector_paused
from ..core.rows import Row
from ..core.schema import SPLITS
from ..formats import sidecar
from ..formats.base import SOURCE_TEXT, Format
from ..formats.discovery import split_of
from ..formats.features import OPTIONAL_FEATURES, records_in
from ..formats.splits import split_named
from ..formats.tables.headings import Chosen
from ..formats.tagged import seq
from ..formats.writer import write_checked
from .bot import bot_of
from .columns import Columns
from .conversion import table_rows
from .tables import Rows, as_splits, numbered_batches

logger = logging.getLogger(__name__)


@collector_paused()
def write_rows(
    data: Any, path: Path, format: Format, is_folder: bool, columns: Chosen | None
) -> None:
    """Write one file, or a folder with a file for each split."""
    splits = as_splits(data)
    if is_folder and (isinstance(data, dict) or format is not seq.FORMAT):
        for name, split in splits.items():
            place = path / (str(split_named(name)) + "".join(format.suffixes[:1]))
            write_checked(place, format, _rows(split, name, format, columns), bot_of(split).layout)
        return

    # A reader takes the split from the file's name, unless the rows say otherwise.
    names_splits = isinstance(data, dict) and (
        list(splits) != [split_of(path, format) or "train"] or format.name == "massive"
    )
    together = []
    for name, split in splits.items():
        for row in _rows(split, name, format, columns):
            if names_splits:
                row["split"] = split_named(name)
            together.append(row)
    write_checked(path, format, together, bot_of(next(iter(splits.values()))).layout)


def check_splits(names: Collection[str], format: Format, is_folder: bool) -> None:
    usual = [split_named(name) for name in names]
    for name, split in zip(names, usual, strict=True):
        if split is None or usual.count(split) > 1:
            raise UsageError(f"Cannot save the split {name!r}; name them {', '.join(SPLITS)}.")
    if len(names) > 1 and not (is_folder or format.holds_splits):
        raise UsageError(
            f"One {format.name} file cannot hold the splits {', '.join(names)}. Save one of them "
            f"(--split), or save to a folder with format={format.name!r} (--output-format)."
        )


def _rows(split: Rows, name: str, format: Format, names: Chosen | None) -> list[Row]:
    columns = Columns.of(split, names, split=name)
    others = [name for name in columns.features if name not in columns.names.values()]
    if others == [SOURCE_TEXT] and not format.holds_other_columns:
        # It is only for a reviewer's eyes.
        others = []
    if others and not format.holds_other_columns:
        raise DataError(
            f"The {format.name} format cannot hold the columns {', '.join(others)}. Remove them, "
            "or save as JSONL, CSV or Parquet."
        )
    absent = [name for name in OPTIONAL_FEATURES if not columns.has(name)]
    rows = []
    for table, offset in numbered_batches(split):
        extras = records_in(table.select(others), columns.features) if others else [{}] * len(table)
        for row, extra in zip(table_rows(columns, table, offset), extras, strict=True):
            for name in absent:
                del row[name]
            # Every row is held until the file is written, so equal strings are stored once.
            for name in ("tokens", "slots"):
                row[name] = list(map(sys.intern, row[name]))
            row.update(extra)
            rows.append(row)
    return rows


def warn_of_unwritten(splits: Iterable[Rows], format: Format) -> None:
    """A bot has more than rows, and only its own format holds the rest."""
    held = {format.name, "translated_lists" if format.name in ("rasa", "dialogflow") else None}
    bots = (bot for bot in map(bot_of, splits) if held.isdisjoint(bot.layout))
    if kinds := sorted({kind for bot in bots for kind in bot.other_content}):
        logger.warning(
            "Only the source's own format holds its %s; these are not written.", ", ".join(kinds)
        )


def earlier_files(folder: Path, format: Format) -> list[Path]:
    """What an earlier save may have left in this folder, which must not mix with this one."""
    if format is seq.FORMAT:
        places = [folder, *(folder / split for split in SPLITS)]
        own = [place / name for place in places for name in seq.FILES]
    else:
        own = places = [folder / f"{split}{format.suffixes[0]}" for split in SPLITS]
    return own + [sidecar.path_for(place, format) for place in places]
