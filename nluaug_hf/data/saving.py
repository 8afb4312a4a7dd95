"""`save`: a dataset to a file or folder, in a form that reads back as the same rows."""

import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from .. import formats
from ..core.errors import DataError, UsageError
from ..core.files import StrPath, refuse_existing, staged
from ..core.rows import Row
from ..core.schema import SPLITS
from ..formats import parquet, rasa, seq, sidecar
from ..formats.base import Format, Layout, read_text
from ..formats.discovery import split_in, split_named
from ..formats.features import FEATURES, OPTIONAL_FEATURES, class_labels, decode_labels
from ..formats.writer import write_checked
from ..publishing.dataset_card import config_files, dataset_card, export
from . import notes
from .columns import Columns
from .origin import refuse_source
from .tables import Rows, as_splits

logger = logging.getLogger(__name__)


def save(
    data: Any,
    path: StrPath,
    *,
    format: str | None = None,
    columns: Mapping[str, str] | None = None,
    overwrite: bool = False,
) -> None:
    """Write a Dataset or a DatasetDict. The format follows the suffix; a folder gets Parquet.

    Nothing is left behind on an error, and the files that the data came from are never replaced.
    """
    path = Path(path).expanduser()
    splits = as_splits(data)
    chosen = formats.by_name(format) if format else None
    is_folder = chosen is seq.FORMAT or path.is_dir() or not path.suffix
    chosen = chosen or (parquet.FORMAT if is_folder else formats.by_suffix(path))
    refuse_source(path, splits.values())
    refuse_existing(path, overwrite)
    if is_folder and chosen is parquet.FORMAT:
        _save_parquet_folder(splits, path, columns)
        return

    if unknown := [name for name in splits if not split_named(name)]:
        raise UsageError(f"Cannot save the split {unknown[0]!r}; name them {', '.join(SPLITS)}.")
    rows = {name: _rows(split, chosen, columns) for name, split in splits.items()}
    layouts = {name: _layout(split, chosen) for name, split in splits.items()}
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


def _rows(split: Rows, format: Format, names: Mapping[str, str] | None) -> list[Row]:
    columns = Columns.of(split, names)
    others = [name for name in columns.features if name not in columns.names.values()]
    if others and not format.holds_other_columns:
        raise DataError(
            f"The {format.name} format cannot hold the columns {', '.join(others)}. Remove them, "
            "or save as JSONL, CSV or Parquet."
        )
    kept = [*FEATURES, *(name for name in OPTIONAL_FEATURES if name in columns.names)]
    rows = []
    for table, offset in columns.tables(split):
        extras = table.select(others).to_pylist() if others else [{}] * len(table)
        for row, extra in zip(columns.table_rows(table, offset), extras, strict=True):
            decoded = {
                n: decode_labels(v, class_labels(columns.features[n])) for n, v in extra.items()
            }
            rows.append({name: row[name] for name in kept} | decoded)
    return rows


def _layout(split: Rows, format: Format) -> Layout:
    layout: Layout = {}
    # There are several after concatenation.
    for part in notes.read_all(split.info, "layout"):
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


def _save_parquet_folder(
    splits: Mapping[str, Rows], path: Path, columns: Mapping[str, str] | None
) -> None:
    readme = path / "README.md"
    existing = read_text(readme) if readme.exists() else ""
    stale = [path / name for name in config_files(existing, "default") if Path(name).name == name]
    for split in splits.values():
        _layout(split, parquet.FORMAT)
    with staged(path, last=readme.name, stale=stale) as draft:
        written = export(splits, draft, columns)
        card = dataset_card(written, "", path.resolve().name, "default", existing)
        (draft / readme.name).write_text(card, encoding="utf-8")
