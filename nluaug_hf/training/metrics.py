"""CoNLL slot F1, intent accuracy and exact match."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from datasets import Dataset

from ..core.errors import DataError
from ..core.tags import Span, spans_of
from ..core.utterance import Utterance
from ..formats.features import class_labels, decode_labels

Rows = Iterable[Mapping[str, Any]]


def score(predictions: Rows, references: Rows) -> dict[str, Any]:
    """Score predictions against the gold, as fractions. Slots are counted as conlleval does.

    Args:
        predictions: Rows with `intent` and `slots`: either tags, one for each gold word, or a
            pipeline's spans, which must match the gold to the character.
        references: The gold rows. If they have no intents, `intent_accuracy` is left out.
    """
    predicted, gold = _rows(predictions), _rows(references)
    if len(predicted) != len(gold) or not gold:
        raise DataError(f"Cannot score {len(predicted)} predictions against {len(gold)} rows.")
    found, wanted, right = Counter[str](), Counter[str](), Counter[str]()
    intents, exact = [], 0
    for number, (prediction, reference) in enumerate(zip(predicted, gold, strict=True)):
        try:
            ours, theirs = _spans(prediction, reference)
        except KeyError as error:
            raise DataError(f"row {number}: no {error} field") from None
        except DataError as error:
            raise DataError(f"row {number}: {error}") from None
        for counts, spans in ((found, ours), (wanted, theirs), (right, ours & theirs)):
            counts.update(span.label for span in spans)
        if has_intent := reference.get("intent") is not None:
            intents.append(prediction.get("intent") == reference["intent"])
        exact += ours == theirs and (not has_intent or intents[-1])
    overall = _rates(right.total(), found.total(), wanted.total())
    scores: dict[str, Any] = {f"slot_{name}": rate for name, rate in overall.items()}
    scores["per_label"] = {
        label: _rates(right[label], found[label], wanted[label]) | {"support": wanted[label]}
        for label in sorted(found | wanted)
    }
    if intents:
        scores["intent_accuracy"] = sum(intents) / len(intents)
    return scores | {"exact_match": exact / len(gold)}


def _rates(right: int, found: int, wanted: int) -> dict[str, float]:
    f1 = 2 * right / (found + wanted or 1)
    return {"precision": right / (found or 1), "recall": right / (wanted or 1), "f1": f1}


def _rows(rows: Rows) -> list[Mapping[str, Any]]:
    if not isinstance(rows, Dataset):
        return list(rows)
    labels = {name: class_labels(feature) for name, feature in rows.features.items()}
    return [{key: decode_labels(row[key], labels[key]) for key in row} for row in rows.to_list()]


def _spans(prediction: Mapping, reference: Mapping) -> tuple[set[Span], set[Span]]:
    """The predicted and the gold slots: both in words, or both in characters."""
    slots, tags = prediction["slots"] or (), reference["slots"]
    if not slots or not isinstance(slots[0], Mapping):
        if slots and len(slots) != len(tags):
            raise DataError(f"{len(slots)} predicted tags for {len(tags)} words")
        return set(spans_of(tuple(slots))), set(spans_of(tuple(tags)))
    utterance = Utterance.from_row(dict(reference))
    if prediction.get("text", utterance.text).rstrip() != utterance.text:
        raise DataError("the prediction was made on another text than the reference's")
    return {Span(s["start"], s["end"], s["label"]) for s in slots}, set(utterance.character_spans)
