"""Find the data files at a path, each with its format and split."""

import re
from pathlib import Path
from typing import NamedTuple

from ..core.errors import DataError
from . import FORMATS, by_name, by_suffix, rasa, seq, sidecar
from .base import Format

_SPLIT_NAMES = {
    **dict.fromkeys(("train", "training", "trainset"), "train"),
    **dict.fromkeys(
        ("validation", "valid", "val", "dev", "devel", "development", "eval", "devset"),
        "validation",
    ),
    **dict.fromkeys(("test", "tests", "testing", "testset"), "test"),
}
# Folders hold notes and label lists as .txt, and treebanks as .conllu.
_ONLY_WHEN_ASKED = (".txt", ".conllu")


class Source(NamedTuple):
    path: Path
    format: Format
    split: str | None

    @property
    def files(self) -> list[Path]:
        """All that its rows depend on."""
        own = seq.members(self.path) if self.format is seq.FORMAT else [self.path]
        beside = sidecar.path_for(self.path, self.format)
        return own + ([beside] if beside.exists() else [])


def split_named(name: str) -> str | None:
    return _SPLIT_NAMES.get(name.strip().lower())


def split_in(name: str) -> str | None:
    """The split that a file or folder name mentions: `train-es`, `it.valid`, `TestData`."""
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)
    splits = {split for word in words if (split := split_named(word))}
    if len(splits) > 1:
        raise DataError(f"{name}: the name mentions several splits: {', '.join(sorted(splits))}")
    return splits.pop() if splits else None


def discover(path: Path, format_name: str | None = None) -> list[Source]:
    format = by_name(format_name) if format_name else None
    if not path.exists():
        raise DataError(f"{path}: no such file or folder")
    if path.is_file() and path.name.lower() in seq.FILES:
        path = path.parent
    if path.is_file():
        return [Source(path, format or by_suffix(path), split_in(path.stem))]

    sources = _in_folder(path, format, split_named(path.resolve().name))
    names = sorted({source.format.name for source in sources})
    if not names:
        raise DataError(
            f"{path}: found no {format_name or 'data'} files; formats: {', '.join(FORMATS)}"
        )
    if len(names) > 1:
        raise DataError(
            f"{path} holds several formats ({', '.join(names)}); name a file, or pass format="
        )
    return sources


def _in_folder(folder: Path, wanted: Format | None, split: str | None) -> list[Source]:
    sources = []
    if wanted in (None, seq.FORMAT) and seq.member(folder, seq.WORDS):
        sources.append(Source(folder, seq.FORMAT, split))
    for path in sorted(folder.iterdir()):
        if path.name.startswith((".", "~$", "__")):
            continue
        if path.is_dir():
            sources += _in_folder(path, wanted, split_in(path.name) or split)
        elif format := _format_of(path, wanted):
            sources.append(Source(path, format, split_in(path.stem) or split))
    return sources


def _format_of(path: Path, wanted: Format | None) -> Format | None:
    suffix = path.suffix.lower()
    candidates = [wanted] if wanted else FORMATS.values()
    format = next((format for format in candidates if suffix in format.suffixes), None)
    if suffix in _ONLY_WHEN_ASKED and not (
        split_named(path.stem) or (wanted and split_in(path.stem))
    ):
        return None
    if format is rasa.FORMAT and not rasa.is_training_data(path):
        return None
    return format
