"""From a model's predictions to rows of the schema."""

import logging
import tempfile
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from datasets import Dataset

from ..core.errors import DataError
from ..core.rows import LOGS, Row, corpora_in, corpus_with_lenders, identity
from ..core.tags import Span
from ..formats.base import Format
from ..formats.reader import Reader
from ..formats.tagging import spanned
from ..formats.writer import write_checked
from ..generation.silver import LABEL
from .reading import dataset_of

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
    signature: Callable[[Row], str] | None = None,
) -> Dataset:
    """A Dataset with one row for each prediction.

    Args:
        predictions: What a pipeline or a Predictor returned.
        corpus: The rows' `corpus`.
        language: The rows' language, if it is known.
        signature: Gives the ids of rows that nobody will check, which are silver. Without it they
            are gold: the user is to correct them, and they are then the user's own.
    """
    reader = Reader(corpus, language)
    rows = [
        predicted_row(each) | provenance(each, corpus, language, signature) for each in predictions
    ]
    return dataset_of([reader.complete(row | {"split": "train"}) for row in rows])


def provenance(
    prediction: Mapping[str, Any],
    corpus: str,
    language: str | None,
    signature: Callable[[Row], str] | None,
) -> Row:
    """Where a predicted row is from. Its text is taken for a line of a log."""
    lenders = {LOGS, *corpora_in([corpus])}
    cells = {
        "corpus": corpus_with_lenders(identity(corpus, None, "").corpus, lenders),
        "language": language,
    }
    if signature:
        cells |= {"augmentation": LABEL, "id": signature({**prediction, "language": language})}
    return cells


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
