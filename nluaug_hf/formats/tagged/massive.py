"""MASSIVE's JSON Lines, with slots as `[time : cinque]`."""

from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import Any

from ...core.errors import DataError
from ...core.rows import Row
from ...core.schema import UNKNOWN_LANGUAGE
from ...core.segmentation import is_unspaced
from ...core.tags import Span
from ...core.text_files import parse_json, to_json, write_lines
from .. import markup
from ..base import NOTE, Entry, Format, Intake, Layout, line_entries
from ..tables import cells
from ..tagging import spanned

_OWN = ("id", "locale", "partition", "scenario", "intent", "utt", "annot_utt")
_ADDED = ("corpus", "source_id", "augmentation")
_FIELDS = {"split": "partition", "language": "locale"} | {n: n for n in ("id", "intent", *_ADDED)}
_KNOWN = {*_OWN, *_ADDED, NOTE}


def read(path: Path, intake: Intake) -> Iterator[Entry]:
    return line_entries(path, lambda line: parse(parse_json(line), intake))


def parse(record: Any, intake: Intake) -> Row:
    if not isinstance(record, dict) or not isinstance(record.get("annot_utt"), str):
        raise DataError("expected an object with the text in 'annot_utt'")
    text, spans, _ = markup.unmarked(record["annot_utt"], markup.MASSIVE)
    if isinstance(record.get("utt"), str):
        text, spans = _as_spoken(text, spans, record["utt"])
    row = spanned(text, spans)
    row[NOTE] = record.get(NOTE)
    # A mistyped slot would otherwise pass as words.
    if "[" in row["text"] and "[" not in str(record.get("utt", "[")):
        raise DataError(f"'annot_utt' has a malformed slot: {record['annot_utt'][:80]!r}")
    if not _KNOWN.issuperset(record):
        intake.ignored.update(record.keys() - _KNOWN)
    for field, name in _FIELDS.items():
        cell = record.get(name)
        row[field] = cell.strip() or None if type(cell) is str else cells.string(name, cell)
    if row["language"]:
        language = row["language"].partition("-")[0]
        intake.layout.setdefault("locales", {})[language] = row["language"]
    return row


def _as_spoken(text: str, spans: list[Span], spoken: str) -> tuple[str, list[Span]]:
    """Move the spans onto `utt`. In Japanese and Chinese, `annot_utt` has spaces at slot edges."""
    if text == spoken:
        return text, spans
    if "".join(text.split()) != "".join(spoken.split()):
        # One of the two was edited. The labelled one stands, with no spaces that `utt` would lack.
        is_spaced = len(spoken.split()) > 1 or not any(map(is_unspaced, spoken))
        spoken = text if is_spaced else "".join(text.split())
    letters = [position for position, letter in enumerate(spoken) if not letter.isspace()]
    before = list(accumulate((not letter.isspace() for letter in text), initial=0))
    return spoken, [
        Span(letters[before[start]], letters[before[end] - 1] + 1, label)
        for start, end, label in spans
    ]


def write(path: Path, rows: list[Row], layout: Layout) -> None:
    write_lines(path, (_line(row, layout.get("locales", {})) for row in rows))


def _line(row: Row, locales: dict[str, str]) -> str:
    language = row["language"] or UNKNOWN_LANGUAGE
    record = {
        "id": row["id"],
        "locale": locales.get(language, language),
        "partition": row.get("split"),
        "scenario": row["intent"] and row["intent"].partition("_")[0],
        "intent": row["intent"],
        "utt": row["text"],
        "annot_utt": markup.render(row, markup.as_colon),
        **{name: row.get(name) for name in (*_ADDED, NOTE)},
    }
    return to_json({name: value for name, value in record.items() if value is not None})


FORMAT = Format("massive", (".jsonl",), read, write, holds_splits=True)
