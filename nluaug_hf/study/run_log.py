"""`runs.jsonl`: one line for each finished run."""

import math
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ..core.errors import DataError, listing
from ..core.files import StrPath, write_whole
from ..core.rows import Role, role_named
from ..core.text_files import parse_json, read_lines, to_json

FILE = "runs.jsonl"
FORMAT_VERSION = 1
BASELINE = "none"
# Settings that bring in rows of their own, and that only some arms of a study get.
ADDITIONS = ("extra",)
Record = dict[str, Any]

_REQUIRED: dict[str, Any] = {
    "corpus": str,
    "augmentation": str,
    "train_fraction": int | float,
    "seed": int,
    "steps": int,
    "test_slot_f1": int | float,
}


def record_files(studies: Iterable[StrPath]) -> list[Path]:
    paths = [Path(study).expanduser() for study in studies]
    return [path / FILE if path.is_dir() else path for path in paths]


def counts_of(record: Record) -> dict[str, int]:
    """How many labels, rows and steps a run had."""
    train = record["data"]["train"]
    gold = sum(n for kind, n in train["augmentation"].items() if role_named(kind) is Role.GOLD)
    counts = {name: split["rows"] for name, split in record["data"].items()}
    counts |= {"slots": train["slot_labels"], "intents": train["intents"], "steps": record["steps"]}
    return {"validation": 0, **counts, "train": gold, "added": train["rows"] - gold}


def added_nothing(record: Record) -> bool:
    """Whether the run trained on its gold rows alone, as the baseline does."""
    return "data" in record and not counts_of(record)["added"]


def items_scored(record: Record, score: str) -> float:
    """How many slots or intents are behind a test score; infinite if the record does not say."""
    rows = record.get("test_rows", math.inf)
    spans = sum(label["support"] for label in record.get("test_per_label", {}).values())
    items = spans if spans and score.endswith("slot_f1") else rows
    return max(1, items * record["test_novel_rows"] / rows) if "novel" in score else items


def read_records(path: Path) -> list[Record]:
    """A last line that was cut off, as by a copy made during a write, is left out."""
    lines = read_lines(path) if path.exists() else []
    if lines and lines[-1].count("{") > lines[-1].count("}"):
        lines.pop()
    records, problems = [], []
    for number, line in enumerate(lines, start=1):
        try:
            records += [_checked(parse_json(line))] if line.strip() else []
        except DataError as error:
            problems.append(f"{path}:{number}: {error}")
    if problems:
        raise listing(problems)
    return records


def add_record(path: Path, record: Record) -> None:
    """The file is replaced whole, so a kill never tears a line. The caller holds the lock."""
    write_whole(path, "".join(f"{to_json(each)}\n" for each in (*read_records(path), record)))


def _checked(record: Any) -> Record:
    if not isinstance(record, dict):
        raise DataError("expected a run's record, which is a JSON object")
    if record.get("format_version", FORMAT_VERSION) != FORMAT_VERSION:
        raise DataError("written by a newer nluaug-hf; upgrade to read it")
    for name, kind in _REQUIRED.items():
        if not isinstance(record.get(name), kind):
            raise DataError(f"not a run's record: {name!r} is missing or of the wrong type")
    return record
