"""The provenance file that version 1 wrote beside an export. It is read, and no longer written."""

from pathlib import Path

from ..core.errors import DataError
from ..core.files import digest
from ..core.rows import Row
from ..core.text_files import read_json
from . import notes
from .base import Format, expecting

_VERSION = 1
_SUFFIX = "provenance.json"


def path_for(path: Path, format: Format) -> Path:
    return path.with_name(f"{path.name}.{_SUFFIX}") if format.suffixes else path / _SUFFIX


def _words(row: Row) -> str:
    return digest("".join(row["text"].split()))[:12]


def _content(row: Row) -> str:
    return digest([row.get(name) for name in ("tokens", "slots", "intent", "slot_attributes")])[:12]


def restore(path: Path, rows: list[Row]) -> None:
    """Give the rows what the file at `path` says of them."""
    stored = read_json(path)
    with expecting("a provenance file", path):
        if stored["version"] > _VERSION:
            raise DataError("written by a newer nluaug-hf; upgrade to read it")
        notes.apply_listed([stored["shared"] | e for e in stored["rows"]], rows, _content, _words)
