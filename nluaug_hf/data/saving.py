"""Write a dataset in one of the formats, so that it reads back as the same rows."""

import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..core.errors import DataError, UsageError
from ..core.files import staged
from ..core.rows import Row
from ..core.schema import SPLITS
from ..formats import rasa, seq, sidecar
from ..formats.base import Format, Layout
from ..formats.discovery import split_in, split_named
from ..formats.features import FEATURES, OPTIONAL_FEATURES, class_labels, decode_labels
from ..formats.writer import write_checked
from .columns import Columns
from .conversion import table_rows
from .origin import origin_of
from .tables import Rows, as_splits, numbered_batches

logger = logging.getLogger(__name__)


def save_rows(
    data: Any, path: Path, chosen: Format, is_folder: bool, columns: Mapping[str, str] | None
) -> None:
    """Write one file, or a folder with a file for each split."""
    splits = as_splits(data)
    if unknown := [name for name in splits if not split_named(name)]:
        raise UsageError(f"Cannot save the split {unknown[0]!r}; name them {', '.join(SPLITS)}.")
    rows = {name: _rows(split, name, chosen, columns) for name, split in splits.items()}
    layouts = {name: layout_for(split, chosen) for name, split in splits.items()}
    is_dict = isinstance(data, dict)
    if is_folder and (is_dict or chosen is not seq.FORMAT):
        places = {split: path / (split + "".join(chosen.suffixes[:1])) for split in SPLITS}
        stale = [file for place in places.values() for file in _files_of(place, chosen)]
        with staged(path, stale=stale) as draft:
            for name in splits:
                place = draft / places[str(split_named(name))].name
                write_checked(place, chosen, rows[name], layouts[name])
        return

    if len(splits) > 1 and not chosen.holds_splits:
        raise UsageError(
            f"One {chosen.name} file cannot hold the splits {', '.join(splits)}. Save one of them "
            f"(--split), or save to a folder with format={chosen.name!r} (--output-format)."
        )
    # A reader takes the split from the file's name, unless the rows say otherwise.
    names_splits = is_dict and (
        list(splits) != [split_in(path.stem) or "train"] or chosen.name == "massive"
    )
    together = [
        row | {"split": split_named(name)} if names_splits else row
        for name in splits
        for row in rows[name]
    ]
    with staged(path, stale=[file for file in _files_of(path, chosen) if file != path]) as draft:
        write_checked(draft, chosen, together, next(iter(layouts.values())))


def _rows(split: Rows, name: str, format: Format, names: Mapping[str, str] | None) -> list[Row]:
    columns = Columns.of(split, names, split=name)
    others = [name for name in columns.features if name not in columns.names.values()]
    if others and not format.holds_other_columns:
        raise DataError(
            f"The {format.name} format cannot hold the columns {', '.join(others)}. Remove them, "
            "or save as JSONL, CSV or Parquet."
        )
    kept = [*FEATURES, *(name for name in OPTIONAL_FEATURES if name in columns.names)]
    rows = []
    for table, offset in numbered_batches(split):
        extras = table.select(others).to_pylist() if others else [{}] * len(table)
        for row, extra in zip(table_rows(columns, table, offset), extras, strict=True):
            decoded = {
                n: decode_labels(v, class_labels(columns.features[n])) for n, v in extra.items()
            }
            rows.append({name: row[name] for name in kept} | decoded)
    return rows


def layout_for(split: Rows, format: Format) -> Layout:
    layout: Layout = {}
    # There are several after concatenation.
    for part in origin_of(split).layouts:
        for name, value in part.items():
            if name not in layout:
                layout[name] = value
            elif isinstance(value, list | dict):
                layout[name] = (
                    layout[name] + value if isinstance(value, list) else value | layout[name]
                )
    if format is not rasa.FORMAT and (blocks := rasa.other_blocks(layout)):
        logger.warning(
            "Only Rasa YAML holds the source's %s; these are not written.", ", ".join(blocks)
        )
    return layout


def _files_of(place: Path, format: Format) -> list[Path]:
    """What an earlier save may have left here, which must not mix with this one."""
    own = [place / name for name in seq.FILES] if format is seq.FORMAT else [place]
    return [*own, sidecar.path_for(place, format)]
