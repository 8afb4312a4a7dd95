"""`runs.jsonl`: one line for each finished run."""

from pathlib import Path
from typing import Any

from ..core.errors import DataError, listing
from ..core.files import staged
from ..formats.base import parse_json, read_lines, to_json

FILE = "runs.jsonl"
FORMAT_VERSION = 1
BASELINE = "none"
Record = dict[str, Any]

_REQUIRED: dict[str, Any] = {
    "corpus": str,
    "augmentation": str,
    "train_fraction": int | float,
    "seed": int,
    "steps": int,
    "test_slot_f1": int | float,
}


def read_records(path: Path) -> list[Record]:
    """A last line that was cut off, as by a copy made during a write, is left out."""
    lines = read_lines(path) if path.exists() else []
    records, problems = [], []
    for number, line in enumerate(lines, start=1):
        is_cut_off = number == len(lines) and line.startswith("{") and not _is_json(line)
        if line.strip() and not is_cut_off:
            try:
                records.append(_checked(parse_json(line)))
            except DataError as error:
                problems.append(f"{path}:{number}: {error}")
    if problems:
        raise listing(problems)
    return records


def add_record(path: Path, record: Record) -> None:
    """The file is replaced whole, so a kill never tears a line. The caller holds the lock."""
    lines = [to_json(each) for each in (*read_records(path), record)]
    with staged(path) as draft:
        draft.write_text("\n".join(lines) + "\n", encoding="utf-8")


def _is_json(line: str) -> bool:
    try:
        parse_json(line)
    except DataError:
        return False
    return True


def _checked(record: Any) -> Record:
    if not isinstance(record, dict):
        raise DataError("expected a run's record, which is a JSON object")
    if record.get("format_version", FORMAT_VERSION) != FORMAT_VERSION:
        raise DataError("written by a newer nluaug-hf; upgrade to read it")
    for name, kind in _REQUIRED.items():
        if not isinstance(record.get(name), kind):
            raise DataError(f"not a run's record: {name!r} is missing or of the wrong type")
    return record
