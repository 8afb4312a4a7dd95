"""Find the data files at a path, each with its format and split."""

import re
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from ..core.errors import DataError
from ..core.files import UNFINISHED
from ..core.text_files import beginning
from . import FORMATS, SUFFIXES, by_name, by_suffix, sidecar
from .assistants import dialogflow
from .base import Format
from .rasa import bot
from .splits import plain_split, split_in, split_named
from .tables import table
from .tagged import conll, tagged_lines

# Most files that end so are notes, label lists or treebanks, and not rows.
_MOSTLY_NOT_ROWS = (".txt", ".conllu", ".md")
# These can hold labelled rows, and no format reads them.
_UNREAD_DATA = (".xls", ".xlsb", ".ods", ".numbers", ".lu", ".arrow", ".spacy", ".ann", ".chatito")
# The files that mark a model or an export, a run that is not finished, and a study.
_OUR_FOLDERS = (
    "config.json tokenizer.json",
    "config.json run.json",
    "unfinished.json",
    "runs.jsonl",
)
# An evaluation's errors, and a batch of requests to a language model or of its replies.
_OUR_FIRST_LINES = re.compile(r'kind,expected,predicted,|.*"custom_id": ?"nluaug-')


class DataFile(NamedTuple):
    path: Path
    format: Format
    split: str | None

    @property
    def files(self) -> list[Path]:
        """All that its rows depend on."""
        members = self.format.members
        own = members(self.path) if members and self.path.is_dir() else [self.path]
        beside = sidecar.path_for(self.path, self.format)
        return own + ([beside] if beside.exists() else [])


def discover(
    path: Path, format_name: str | None = None, skipped: list[Path] | None = None
) -> list[DataFile]:
    """The sources at a path.

    Args:
        path: A file or a folder.
        format_name: The file's format, or the only one to read in the folder.
        skipped: Filled with the folder's files that have a format's suffix and hold no rows.
    """
    wanted = by_name(format_name) if format_name else None
    if not path.exists():
        raise DataError(f"{path}: no such file or folder")
    _refuse_unfinished(path.resolve().parent)
    if path.is_file():
        owner, members = _folder_format(path.parent, wanted)
        if not owner or path not in members:
            format = wanted or format_of(path) or by_suffix(path)
            return [DataFile(path, format, split_of(path, format))]
        path = path.parent

    split, skipped = split_named(path.resolve().name), [] if skipped is None else skipped
    if bot.is_root(path) and (wanted is None or wanted.name in bot.FORMAT_NAMES):
        sources = list(_in_bot(path / bot.DATA, wanted, skipped))
    else:
        sources = list(_in_folder(path, wanted, split, skipped))
        # An export often lies beside the folder that it was unpacked to, which comes first here.
        agents = [each for each in sources if each.format is dialogflow.FORMAT]
        for kept, other in combinations(sorted(agents, key=lambda each: each.path.is_file()), 2):
            is_zip = other.path.is_file() and other in sources and other.split == kept.split
            if is_zip and dialogflow.is_copy(other.path, kept.path):
                sources.remove(other)
                skipped.append(other.path)
    if not sources:
        raise DataError(
            f"{path}: found no {format_name or 'data'} files; formats: {', '.join(FORMATS)}"
        )
    return sources


def format_of(path: Path) -> Format | None:
    """The format that a file's suffix and content tell. None if it seems to hold no rows."""
    suffix = path.suffix.lower()
    candidates = [format for format in FORMATS.values() if suffix in format.suffixes]
    # Corpora also come as `train.tsv`, `eng.testa` and `dev.bmes`.
    corpora = [conll.FORMAT, tagged_lines.FORMAT] if suffix == ".tsv" or not candidates else []
    for format in corpora + candidates:
        if format.recognizes and format.recognizes(path):
            return format
    if suffix in _MOSTLY_NOT_ROWS:
        return table.TSV if suffix == ".txt" and table.has_header(path) else None
    return next((each for each in candidates if not each.recognizes or each is conll.FORMAT), None)


def split_of(path: Path, format: Format, siblings: list[str] | None = None) -> str | None:
    """The split that a file's name means, beside files with these names."""
    return split_in(_name(path), siblings or (), format.name in bot.OWN_FORMAT_NAMES)


def _name(path: Path) -> str:
    """Without the suffix, unless that is where the split is, as in `eng.train`."""
    return path.name if path.is_dir() or split_named(path.suffix[1:]) else path.stem


def _refuse_unfinished(folder: Path) -> None:
    if (folder / UNFINISHED).exists():
        raise DataError(
            f"{folder}: a save to this folder was cut short, so some of its files are missing. "
            f"Save again with overwrite=True (--overwrite), or delete {UNFINISHED} to go on."
        )


def _folder_format(folder: Path, wanted: Format | None) -> tuple[Format | None, list[Path]]:
    for format in [wanted] if wanted else FORMATS.values():
        if format.members and (members := format.members(folder)):
            return format, members
    return None, []


def _visible(folder: Path) -> list[Path]:
    _refuse_unfinished(folder)
    hidden = (".", "~$", "__")
    paths = [path for path in sorted(folder.iterdir()) if not path.name.startswith(hidden)]
    backups = ("~", ".bak", ".orig", ".old")
    return [path for path in paths if not (path.name.endswith(backups) or _is_our_work(path))]


def _is_our_work(path: Path) -> bool:
    """Models, studies and the like quote rows, and are not data."""
    if path.is_file():
        return path.suffix in (".csv", ".jsonl") and bool(_OUR_FIRST_LINES.match(beginning(path)))
    return any(all((path / name).exists() for name in names.split()) for names in _OUR_FOLDERS)


def _in_bot(
    folder: Path, wanted: Format | None, skipped: list[Path], split: str | None = None
) -> Iterator[DataFile]:
    """Rasa trains on all of `data/`, so only the plainest names make another split."""
    for path in sorted(_visible(folder), key=Path.is_dir):
        suffix = path.suffix.lower()
        format = format_of(path) if suffix in bot.SUFFIXES and path.is_file() else None
        if path.is_dir():
            yield from _in_bot(path, wanted, skipped, plain_split(path.name) or split)
        elif format and format.name in bot.FORMAT_NAMES and wanted in (None, format):
            yield DataFile(path, format, plain_split(path.stem) or split)
        elif format or suffix in (".csv", ".tsv", ".jsonl", ".xlsx"):
            skipped.append(path)


def _in_folder(
    folder: Path, wanted: Format | None, split: str | None, skipped: list[Path]
) -> Iterator[DataFile]:
    owner, members = _folder_format(folder, wanted)
    if owner:
        yield DataFile(folder, owner, split)
    owned = {folder / path.relative_to(folder).parts[0] for path in members}
    paths = [path for path in _visible(folder) if path not in owned]
    names = [_name(path) for path in paths]
    read: dict[str, DataFile] = {}
    for path in paths:
        if path.is_dir():
            # Rasa's own `train_test_split` holds both.
            inner = None if path.name == "train_test_split" else split_in(path.name, names)
            yield from _in_folder(path, wanted, inner or split, skipped)
        elif format := _format_in_folder(path, wanted, skipped):
            source = DataFile(path, format, split_of(path, format, names) or split)
            twin = read.setdefault(_name(path), source)
            if twin.format is not format:
                raise DataError(
                    f"{folder} holds {twin.path.name} and {path.name}, which may be the same rows "
                    "in several formats; name a file, or pass format= (--format)"
                )
            yield source


def _format_in_folder(path: Path, wanted: Format | None, skipped: list[Path]) -> Format | None:
    suffix = path.suffix.lower()
    if not path.is_file() or path.name.endswith("provenance.json"):
        return None
    format = format_of(path)
    is_split = split_named(path.stem) or (wanted and split_in(path.stem))
    if wanted:
        is_its_suffix = suffix in wanted.suffixes
        return wanted if format is wanted or (is_its_suffix and (format or is_split)) else None
    if format is None and suffix in SUFFIXES and is_split:
        # It must be data, so its reader is left to say what is wrong with it.
        return by_suffix(path)
    is_packed = suffix in (".gz", ".bz2", ".xz") and split_in(path.stem)
    if format is None and (suffix in _UNREAD_DATA or is_packed or split_named(path.name)):
        raise DataError(
            f"{path} may hold labelled rows, and no format reads it. Convert it or move it away, "
            "or pass format= (--format) to read only the files of one format."
        )
    if format is None and suffix in SUFFIXES and path.stem.lower() not in ("readme", "license"):
        skipped.append(path)
    return format
