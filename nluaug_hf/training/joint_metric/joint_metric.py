"""`evaluate.load` runs a copy of this file from its cache, so the imports are absolute."""

from collections.abc import Mapping
from typing import Any

import evaluate
from datasets import Features, List, Value
from seqeval.metrics.sequence_labeling import precision_recall_fscore_support

from nluaug_hf.core.errors import DataError
from nluaug_hf.core.tags import spans_of, tags_of
from nluaug_hf.training.metrics import Rows, plain_rows, scored_positions

_NAMES = ("intent", "augmentation")
_ROW = {"slots": List(Value("string"))} | dict.fromkeys(_NAMES, Value("string"))
_RATES = ("precision", "recall", "f1")


class JointMetric(evaluate.Metric):
    """Slot F1 by seqeval, intent accuracy and exact match."""

    def _info(self) -> evaluate.MetricInfo:
        return evaluate.MetricInfo(
            description=self.__doc__,
            citation="",
            inputs_description="Rows with `intent`, and one tag for each word in `slots`.",
            features=Features(predictions=_ROW, references=_ROW),
        )

    def add_batch(self, *, predictions: Rows, references: Rows) -> None:
        """Keep these rows until `compute`."""
        ours, theirs = ([*map(_stored, plain_rows(rows))] for rows in (predictions, references))
        super().add_batch(predictions=ours, references=theirs)

    def add(self, *, prediction: Mapping[str, Any], reference: Mapping[str, Any]) -> None:
        """Keep this row until `compute`."""
        self.add_batch(predictions=[prediction], references=[reference])

    def _compute(self, predictions: list[dict], references: list[dict]) -> dict[str, Any]:
        gold: list[dict] = [
            row | {name: row[name] or None for name in _NAMES} for row in references
        ]
        found, wanted, intents, exact = [], [], [], 0
        for number in scored_positions(gold):
            ours, theirs = predictions[number], gold[number]
            found.append(ours["slots"] or tags_of([], len(theirs["slots"])))
            wanted.append(theirs["slots"])
            if len(found[-1]) != len(wanted[-1]):
                counts = f"{len(found[-1])} predicted tags for {len(wanted[-1])} words"
                raise DataError(f"row {number}: {counts}")
            if theirs["intent"]:
                intents.append(ours["intent"] == theirs["intent"])
            exact += found[-1] == wanted[-1] and (not theirs["intent"] or intents[-1])
        scores = _slot_scores(found, wanted)
        if intents:
            scores["intent_accuracy"] = sum(intents) / len(intents)
        return scores | {"exact_match": exact / len(wanted)}


def _stored(row: Mapping[str, Any]) -> dict[str, Any]:
    """`evaluate` takes no other column and no None, and seqeval misreads some tagging schemes."""
    tags = tuple(row["slots"] or ())
    if not all(isinstance(tag, str) for tag in tags):
        raise DataError("The metric takes tags such as B-city. For a pipeline's spans, use score.")
    names = {name: "" if row.get(name) is None else str(row[name]) for name in _NAMES}
    return names | {"slots": tags_of(spans_of(tags), len(tags))}


def _slot_scores(found: list[list[str]], wanted: list[list[str]]) -> dict[str, Any]:
    overall = precision_recall_fscore_support(wanted, found, average="micro", zero_division=0)
    by_label = precision_recall_fscore_support(wanted, found, zero_division=0)
    labels = sorted({tag[2:] for tags in found + wanted for tag in tags} - {""})
    scores = {f"slot_{name}": float(rate) for name, rate in zip(_RATES, overall, strict=False)}
    per_label = {
        label: dict(zip((*_RATES, "support"), (figure.item() for figure in figures), strict=True))
        for label, *figures in zip(labels, *by_label, strict=True)
    }
    return scores | {"per_label": per_label}
