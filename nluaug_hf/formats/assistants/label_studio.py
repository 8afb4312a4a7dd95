"""Label Studio's tasks, which keep a text under `data` and its labels under `annotations`."""

from typing import Any

from ...core.errors import DataError
from ...core.rows import Row
from ...core.utterance import Utterance
from .. import spans
from ..tables.headings import candidates
from .exports import expecting, provenance

# The second is the name in versions before 1.0.
_ANNOTATIONS = ("annotations", "completions")


def is_task(item: Any) -> bool:
    return isinstance(item, dict) and isinstance(item.get("data"), dict)


def flattened(task: dict[str, Any], labels_unread: bool = False) -> dict[str, Any] | None:
    """The task as one record, or None if nobody has labelled it. Predictions are no labels."""
    record = {"id": task.get("id"), **task["data"]}
    texts = [name for name, value in task["data"].items() if isinstance(value, str)]
    if len(texts) == 1 and not candidates("text", texts, {}):
        record["text"] = record.pop(texts[0])
    if labels_unread:
        return record
    with expecting("a Label Studio task"):
        given: Any = next((task[key] for key in _ANNOTATIONS if task.get(key)), [])
        given = [each for each in given if not (each.get("was_cancelled") or each.get("skipped"))]
        given = [each for each in given if each.get("ground_truth")] or given
        readings = [_labels(each["result"]) for each in given]
    if len({_meaning(labels) for labels in readings}) > 1:
        raise DataError(
            f"its {len(readings)} annotations differ; keep one, or mark one as the ground truth"
        )
    return record | readings[0] if readings else None


def _labels(results: list[dict[str, Any]]) -> dict[str, Any]:
    marked, choices = [], {}
    for result in results:
        value = result.get("value") or {}
        if value.get("labels"):
            marked.append(value)
        elif value.get("choices"):
            choices[result["from_name"]] = value["choices"]
        elif value.get("taxonomy"):
            choices[result["from_name"]] = ["/".join(path) for path in value["taxonomy"]]
    # A project's only choice is the intent, whatever its control is called.
    return {"spans": marked, **({"intent": choices.popitem()[1]} if len(choices) == 1 else choices)}


def _meaning(labels: dict[str, Any]) -> str:
    marked = sorted(str(mention[:3]) for mention in spans.mentions(labels["spans"]))
    return str(sorted((labels | {"spans": marked}).items()))


def as_task(row: Row) -> dict[str, Any]:
    """For a project with `<Labels name="label">` and `<Choices name="intent">` on `text`."""
    values = [
        (
            "label",
            "labels",
            {key: span[key] for key in ("start", "end", "text")} | {"labels": [span["label"]]},
        )
        for span in spans.as_objects(Utterance.from_row(row))
    ]
    if row["intent"]:
        values.append(("intent", "choices", {"choices": [row["intent"]]}))
    results = [
        {"from_name": control, "to_name": "text", "type": kind, "value": value}
        for control, kind, value in values
    ]
    return {"data": {"text": row["text"], **provenance(row)}, "annotations": [{"result": results}]}
