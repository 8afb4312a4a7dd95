"""From a model's predictions to rows of the schema."""

import logging
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import pyarrow as pa
from datasets import Dataset

from ..core.errors import DataError
from ..core.rows import ORIGINAL, Role, Row
from ..core.tags import Span
from ..formats.base import Format
from ..formats.features import ALL_FEATURES, FEATURES
from ..formats.reader import Reader
from ..formats.tagging import spanned
from ..formats.writer import write_checked

logger = logging.getLogger(__name__)


def predicted_row(prediction: Mapping[str, Any]) -> Row:
    """The text, tokens, tags, intent and slot attributes that a prediction stands for."""
    slots = prediction["slots"]
    spans = [Span(slot["start"], slot["end"], slot["label"]) for slot in slots]
    # A value that only repeats the slot's words is no synonym, and is not written as one.
    attributes = [
        {"role": s.get("role"), "value": s.get("value") if s.get("value") != s["text"] else None}
        for s in slots
    ]
    return spanned(prediction["text"], spans, attributes) | {"intent": prediction["intent"]}


def predicted_rows(
    predictions: Iterable[Mapping[str, Any]],
    *,
    corpus: str,
    language: str | None,
    role: Role = Role.SILVER,
) -> Dataset:
    """A Dataset with one row for each prediction.

    Args:
        predictions: What a pipeline or a Predictor returned.
        corpus: The rows' `corpus`.
        language: The rows' language, if it is known.
        role: Silver for labels that nobody will check, so that they are never scored. Gold for
            rows that the user is to correct, and that are then the user's own.
    """
    reader = Reader(corpus, language)
    filled = {"split": "train", "augmentation": ORIGINAL if role is Role.GOLD else "label"}
    rows = [reader.complete(predicted_row(prediction) | filled) for prediction in predictions]
    table = pa.Table.from_pylist(rows, ALL_FEATURES.arrow_schema)
    has_attributes = table["slot_attributes"].null_count < len(table)
    return Dataset(table.select([*FEATURES, *["slot_attributes"] * has_attributes]))


def fitted_to(rows: Dataset, format: Format) -> Dataset:
    """Without what the format cannot hold, so that one odd line of a log does not cost the rest."""
    if "slot_attributes" in rows.column_names and not format.holds_attributes:
        logger.warning("The %s format has no place for roles and values.", format.name)
        rows = rows.remove_columns("slot_attributes")
    problems: list[DataError] = []

    def writable(numbered: list[tuple[int, Row]]) -> list[int]:
        try:
            with tempfile.TemporaryDirectory() as folder:
                draft = Path(folder, "rows" + "".join(format.suffixes[:1]))
                write_checked(draft, format, [row for _, row in numbered], {})
        except DataError as error:
            if (half := len(numbered) // 2) > 0:
                return writable(numbered[:half]) + writable(numbered[half:])
            problems.append(error)
            return []
        return [position for position, _ in numbered]

    kept = writable(list(enumerate(rows.to_list())))
    if not kept:
        raise problems[0]
    if problems:
        logger.warning("Left out %d rows. %s", len(problems), problems[0])
    return rows.select(kept)
