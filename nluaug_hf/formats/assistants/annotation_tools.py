"""Character spans, written as annotation tools import them. The JSON readers read them all."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...core.rows import Row
from ...core.utterance import Utterance
from .. import spans
from ..base import Format, Layout
from ..tables import json_file, jsonl
from . import label_studio
from .exports import provenance, refuse_roles


def _with_spans(row: Row) -> dict[str, Any]:
    marked = spans.as_objects(Utterance.from_row(row))
    return {"text": row["text"], "spans": marked, "intent": row["intent"], **provenance(row)}


def _for_doccano(row: Row) -> dict[str, Any]:
    """Its projects for intents and slots take `cats` and `entities`; those for slots, `label`."""
    refuse_roles("doccano", [row])
    marked = Utterance.from_row(row).character_spans
    labels = {"cats": [row["intent"]], "entities": marked} if row["intent"] else {"label": marked}
    return {"text": row["text"], **labels, **provenance(row)}


def _for_label_studio(row: Row) -> dict[str, Any]:
    refuse_roles("label_studio", [row])
    return label_studio.as_task(row)


def _format(name: str, container: Format, record_of: Callable[[Row], Any]) -> Format:
    def write(path: Path, rows: list[Row], layout: Layout) -> list[Row]:
        jsonl.write_items(path, map(record_of, rows))
        return rows

    return replace(container, name=name, write=write, holds_other_columns=False, is_whole=False)


SPANS = _format("spans", jsonl.FORMAT, _with_spans)
DOCCANO = _format("doccano", jsonl.FORMAT, _for_doccano)
LABEL_STUDIO = _format("label_studio", json_file.FORMAT, _for_label_studio)
