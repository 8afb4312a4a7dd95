"""One module per file format, reader beside writer."""

from pathlib import Path

from ..core.errors import UsageError, unknown
from . import conll, jsonl, massive, parquet, rasa, rasa_markdown, seq, table
from .base import Format

# Where two formats share a suffix, the first one has it.
FORMATS = {
    format.name: format
    for format in (
        rasa.FORMAT,
        rasa_markdown.FORMAT,
        seq.FORMAT,
        conll.FORMAT,
        jsonl.FORMAT,
        massive.FORMAT,
        parquet.FORMAT,
        table.CSV,
        table.TSV,
    )
}


def by_name(name: str) -> Format:
    if name not in FORMATS:
        raise unknown("format", name, FORMATS)
    return FORMATS[name]


def by_suffix(path: Path) -> Format:
    for format in FORMATS.values():
        if path.suffix.lower() in format.suffixes:
            return format
    raise UsageError(
        f"{path}: cannot tell the format from the suffix {path.suffix!r}. Pass format= (--format) "
        f"one of {', '.join(FORMATS)}. Save a spreadsheet as CSV UTF-8."
    )
