"""What lets a command refuse its output before the long work, and not after it."""

import logging
from pathlib import Path
from typing import Any

import nluaug_hf as nlu

from ..core.errors import UsageError


def read_quietly(source: str, **options: Any) -> Any:
    """The rows before they are augmented. Their warnings are left to the real load that follows."""
    options["augmentation"] = None
    logger = logging.getLogger("nluaug_hf")
    level = logger.level
    logger.setLevel(logging.ERROR)
    try:
        return nlu.load_dataset(source, **options)
    finally:
        logger.setLevel(level)


def files_of(source: str, **options: Any) -> list[str]:
    """The files that this data is read from."""
    from ..data.bot import bot_of

    splits = read_quietly(source, **options).values()
    return [name for rows in splits for name in bot_of(rows).files]


def check_page(path: Path, overwrite: bool, data: Any) -> None:
    """Refuse a path that cannot take an HTML page about `data`."""
    from ..core.files import refuse_existing, refuse_unwritable
    from ..data.bot import refuse_source
    from ..formats import FORMATS

    refuse_source(path, data.values())
    if path.is_dir() or any(path.suffix.lower() in each.suffixes for each in FORMATS.values()):
        raise UsageError(f"{path}: the output is an HTML page. Name a file that ends in .html.")
    refuse_existing(path, overwrite)
    refuse_unwritable(path)
