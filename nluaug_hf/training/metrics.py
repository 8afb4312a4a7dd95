"""CoNLL slot F1, intent accuracy and exact match."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any

import datasets
import evaluate
from seqeval.metrics import classification_report

from ..core.errors import DataError
from ..core.tags import OUTSIDE, Span, project, spans_of, tags_of
from ..core.utterance import Utterance
from ..formats.features import class_labels, decode_labels

_SCORES = {"precision": "precision", "recall": "recall", "f1": "f1-score"}


class SlotF1(evaluate.Metric):
    """seqeval's default mode, which counts as conlleval does. Local, so it needs no network."""

    def _info(self) -> evaluate.MetricInfo:
        tags = datasets.List(datasets.Value("string"))
        features = datasets.Features(predictions=tags, references=tags)
        return evaluate.MetricInfo(description=str(self.__doc__), citation="", features=features)

    def _compute(self, predictions: list[list[str]], references: list[list[str]]) -> dict[str, Any]:
        predictions, references = list(predictions), list(references)
        if all(tag == OUTSIDE for tags in predictions + references for tag in tags):
            return {f"slot_{name}": 0.0 for name in _SCORES} | {"per_label": {}}
        report = classification_report(references, predictions, output_dict=True, zero_division=0)
        overall = report.pop("micro avg")
        del report["macro avg"], report["weighted avg"]
        per_label = {
            label: {name: float(row[key]) for name, key in _SCORES.items()}
            | {"support": int(row["support"])}
            for label, row in report.items()
        }
        return {f"slot_{name}": float(overall[key]) for name, key in _SCORES.items()} | {
            "per_label": per_label
        }


def score(
    predictions: Iterable[Mapping[str, Any]], references: Iterable[Mapping[str, Any]]
) -> dict[str, Any]:
    """Score rows with `slots` and `intent` against the gold. All scores are fractions.

    Predicted `slots` are tags, one per gold word, or a pipeline's spans, which must match the gold
    to the character. `intent_accuracy` is left out if the gold has no intents.
    """
    predicted, gold = _rows(predictions), _rows(references)
    if len(predicted) != len(gold) or not gold:
        raise DataError(
            f"Cannot score {len(predicted)} predictions against {len(gold)} references."
        )
    pairs = []
    for number, (prediction, reference) in enumerate(zip(predicted, gold, strict=True)):
        try:
            pairs.append(_aligned_tags(prediction, reference))
        except KeyError as error:
            raise DataError(f"row {number}: no {error} field") from None
        except DataError as error:
            raise DataError(f"row {number}: {error}") from None
    scores: dict[str, Any] = SlotF1(keep_in_memory=True, seed=0).compute(
        predictions=[tags for tags, _ in pairs], references=[tags for _, tags in pairs]
    )
    intents = [
        None if reference.get("intent") is None else prediction.get("intent") == reference["intent"]
        for prediction, reference in zip(predicted, gold, strict=True)
    ]
    if known := [is_right for is_right in intents if is_right is not None]:
        scores["intent_accuracy"] = sum(known) / len(known)
    exact = [
        ours == theirs and intent is not False
        for (ours, theirs), intent in zip(pairs, intents, strict=True)
    ]
    return scores | {"exact_match": sum(exact) / len(exact)}


def _rows(rows: Iterable[Mapping[str, Any]]) -> list[Mapping[str, Any]]:
    if not isinstance(rows, datasets.Dataset):
        return list(rows)
    labels = {name: class_labels(feature) for name, feature in rows.features.items()}
    return [
        {name: decode_labels(row[name], labels[name]) for name in row} for row in rows.to_list()
    ]


def _aligned_tags(
    prediction: Mapping[str, Any], reference: Mapping[str, Any]
) -> tuple[list[str], list[str]]:
    """Predicted and gold tags over the same units."""
    slots: Sequence[Any] = prediction["slots"]
    gold = reference["slots"]
    if not slots:
        return [OUTSIDE] * len(gold), _as_iob2(gold)
    if not isinstance(slots[0], Mapping):
        if len(slots) != len(gold):
            raise DataError(f"{len(slots)} predicted tags for {len(gold)} words")
        return _as_iob2(slots), _as_iob2(gold)
    utterance = Utterance.from_row(dict(reference))
    if prediction.get("text", utterance.text).rstrip() != utterance.text:
        raise DataError("the prediction was made on another text than the reference's")
    spans = sorted(Span(slot["start"], slot["end"], slot["label"]) for slot in slots)
    both = (spans, utterance.character_spans)
    units = list(pairwise(sorted({edge for side in both for span in side for edge in span[:2]})))
    ours, theirs = (tags_of(project(side, units), len(units)) for side in both)
    return ours, theirs


def _as_iob2(tags: Sequence[str]) -> list[str]:
    return tags_of(spans_of(tuple(tags)), len(tags))


def describe(metrics: Mapping[str, Any]) -> list[str]:
    """The lines of a run's report: its scores, the last split's labels, and gold out of reach."""
    lines = [f"Trained for {metrics['steps']} steps in {metrics['train_runtime']:.0f} s."]
    splits = [split for split in ("validation", "test") if f"{split}_slot_f1" in metrics]
    for split in splits:
        keys = [f"{split}_{name}" for name in ("slot_f1", "intent_accuracy", "exact_match")]
        lines.append("  ".join(f"{key} {metrics[key]:.1%}" for key in keys if key in metrics))
    for split in splits[-1:]:
        per_label = metrics[f"{split}_per_label"]
        width = max(map(len, [split, *per_label]))
        lines += ["", f"{split:{width}}  precision  recall      F1  spans"] if per_label else []
        lines += [
            f"{label:{width}}  {row['precision']:9.1%}  {row['recall']:6.1%}  {row['f1']:6.1%}  "
            f"{row['support']:5}"
            for label, row in per_label.items()
        ]
        for name in ("slots_with_unseen_label", "slots_inside_a_word", "rows_with_unseen_intent"):
            if count := metrics[f"{split}_{name}"]:
                lines.append(
                    f"Out of reach, and counted as errors: {count} {name.replace('_', ' ')}."
                )
    return lines
