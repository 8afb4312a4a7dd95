"""`save`: a dataset to a file or a folder."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from .. import formats
from ..core.files import StrPath, refuse_existing, staged
from ..data.origin import refuse_source
from ..data.saving import layout_for, save_rows
from ..data.tables import Rows, as_splits
from ..formats import parquet, seq
from ..formats.base import read_text
from ..publishing.dataset_card import config_files, dataset_card, export


def save(
    data: Any,
    path: StrPath,
    *,
    format: str | None = None,
    columns: Mapping[str, str] | None = None,
    overwrite: bool = False,
) -> None:
    """Write a dataset so that it reads back as the same rows. An error leaves nothing behind.

    Args:
        data: A Dataset or a DatasetDict.
        path: A file, whose suffix tells the format, or a folder, which gets Parquet and a card.
        format: The format, where the path does not tell.
        columns: Your own column names, by the schema's.
        overwrite: Replace an existing output. The files that the data came from are never replaced.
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
    else:
        save_rows(data, path, chosen, is_folder, columns)


def _save_parquet_folder(
    splits: Mapping[str, Rows], path: Path, columns: Mapping[str, str] | None
) -> None:
    readme = path / "README.md"
    existing = read_text(readme) if readme.exists() else ""
    stale = [path / name for name in config_files(existing, "default") if Path(name).name == name]
    for split in splits.values():
        layout_for(split, parquet.FORMAT)
    with staged(path, last=readme.name, stale=stale) as draft:
        written = export(splits, draft, columns)
        card = dataset_card(written, "", path.resolve().name, "default", existing)
        (draft / readme.name).write_text(card, encoding="utf-8")
