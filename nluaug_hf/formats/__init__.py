"""One module per file format, reader beside writer."""

from pathlib import Path

from ..core.errors import UsageError, unknown
from .assistants import annotation_tools, clu, dialogflow, luis, snips, spacy_json
from .base import Format
from .rasa import nlu_json, nlu_markdown, nlu_yaml
from .tables import excel, json_file, jsonl, parquet, table
from .tagged import conll, massive, seq, tagged_lines

# Where formats share a suffix, a file has the first one that recognizes its content.
FORMATS = {
    format.name: format
    for format in (
        nlu_yaml.FORMAT,
        nlu_markdown.FORMAT,
        seq.FORMAT,
        conll.FORMAT,
        tagged_lines.FORMAT,
        jsonl.FORMAT,
        massive.FORMAT,
        parquet.FORMAT,
        table.CSV,
        table.TSV,
        excel.FORMAT,
        nlu_json.FORMAT,
        luis.FORMAT,
        clu.FORMAT,
        snips.FORMAT,
        spacy_json.FORMAT,
        json_file.FORMAT,
        dialogflow.FORMAT,
        annotation_tools.SPANS,
        annotation_tools.DOCCANO,
        annotation_tools.LABEL_STUDIO,
    )
}
SUFFIXES = {suffix for format in FORMATS.values() for suffix in format.suffixes}
WRITABLE = [name for name, format in FORMATS.items() if format.write]


def by_name(name: str) -> Format:
    if name not in FORMATS:
        raise unknown("format", name, FORMATS)
    return FORMATS[name]


def by_suffix(path: Path, to_write: bool = False) -> Format:
    """The format that is named as the suffix is, or else the first that has it."""
    suffix = path.suffix.lower()
    for format in sorted(FORMATS.values(), key=lambda format: f".{format.name}" != suffix):
        if suffix in format.suffixes:
            return format
    flag, names = ("--output-format", WRITABLE) if to_write else ("--format", list(FORMATS))
    raise UsageError(
        f"{path}: cannot tell the format from the suffix {path.suffix!r}. Pass format= ({flag}) "
        f"one of {', '.join(names)}. Save a spreadsheet as .xlsx or as CSV UTF-8."
    )
