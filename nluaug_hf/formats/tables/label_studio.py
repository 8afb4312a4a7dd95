"""Label Studio's tasks, which keep a text under `data` and its labels under `annotations`."""

from functools import partial
from typing import Any

from ...core.errors import DataError
from .. import spans
from ..base import Record
from .headings import candidates
from .stream import RecordStream

# The second is the name in versions before 1.0.
_ANNOTATIONS = ("annotations", "completions")


def is_task(item: Any) -> bool:
    data = item.get("data") if isinstance(item, dict) else None
    return isinstance(data, dict) and str in map(type, data.values())


def reshape(stream: RecordStream) -> None:
    if any(map(is_task, stream.sample)):
        flattened = partial(_flattened, labels_unread=stream.intake.labels_unread)
        stream.reshape("a Label Studio task", flattened, "tasks that nobody has labelled")


def _flattened(task: Record, labels_unread: bool) -> list[Record]:
    """No record if nobody has labelled the task. Predictions are no labels."""
    record = {"id": task.get("id"), **task["data"]}
    texts = [name for name, value in task["data"].items() if isinstance(value, str)]
    if len(texts) == 1 and not candidates("text", texts, {}):
        record["text"] = record.pop(texts[0])
    if labels_unread:
        return [record]
    given: Any = next((task[key] for key in _ANNOTATIONS if task.get(key)), [])
    given = [each for each in given if not (each.get("was_cancelled") or each.get("skipped"))]
    given = [each for each in given if each.get("ground_truth")] or given
    labelled = [_labels(each["result"]) for each in given]
    if len(set(map(_meaning, labelled))) > 1:
        raise DataError(f"its {len(given)} annotations differ; keep one, or mark the ground truth")
    return [record | labels for labels in labelled[:1]]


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
