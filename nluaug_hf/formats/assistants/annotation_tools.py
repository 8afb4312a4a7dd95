"""Character spans, written as annotation tools import them. The JSON readers read them all."""

from collections.abc import Callable
from dataclasses import replace
from itertools import repeat
from pathlib import Path

from ...core.rows import Row
from ...core.utterance import Utterance
from .. import spans
from ..base import NOTE, Format, Layout
from ..tables import json_file, jsonl
from .exports import refuse_roles

_PROVENANCE = ("id", "corpus", "language", "source_id", "augmentation", "split", NOTE)


def _with_spans(row: Row, facts: Row, has_intents: bool) -> Row:
    marked = spans.as_objects(Utterance.from_row(row))
    return {"text": row["text"], "spans": marked, "intent": row["intent"], **facts}


def _for_doccano(row: Row, facts: Row, has_intents: bool) -> Row:
    """Its projects for intents and slots take `cats` and `entities`; those for slots, `label`."""
    marked = Utterance.from_row(row).character_spans
    labels = {"cats": [row["intent"]] if row["intent"] else [], "entities": marked}
    return {"text": row["text"], **(labels if has_intents else {"label": marked}), **facts}


def _for_label_studio(row: Row, facts: Row, has_intents: bool) -> Row:
    """For a project with `<Labels name="label">` and `<Choices name="intent">` on `text`."""
    values = [
        ("label", "labels", {"start": a, "end": b, "text": row["text"][a:b], "labels": [label]})
        for a, b, label in Utterance.from_row(row).character_spans
    ]
    values += [("intent", "choices", {"choices": [row["intent"]]})] if row["intent"] else []
    results = [
        {"from_name": control, "to_name": "text", "type": kind, "value": value}
        for control, kind, value in values
    ]
    return {"data": {"text": row["text"], **facts}, "annotations": [{"result": results}]}


def _format(name: str, container: Format, record_of: Callable[[Row, Row, bool], Row]) -> Format:
    def write(path: Path, rows: list[Row], layout: Layout) -> None:
        refuse_roles(name, () if name == "spans" else rows)
        # doccano loads through a DataFrame, which makes invalid JSON of a key that a row lacks.
        blanks = {n: {} if n == NOTE else "" for n in _PROVENANCE if any(r.get(n) for r in rows)}
        has_intents = any(row["intent"] for row in rows)
        facts = ({key: row.get(key) or blanks[key] for key in blanks} for row in rows)
        jsonl.write(path, map(record_of, rows, facts, repeat(has_intents)))

    return replace(container, name=name, write=write, holds_other_columns=False, is_whole=False)


SPANS = _format("spans", jsonl.FORMAT, _with_spans)
DOCCANO = _format("doccano", jsonl.FORMAT, _for_doccano)
LABEL_STUDIO = _format("label_studio", json_file.FORMAT, _for_label_studio)
