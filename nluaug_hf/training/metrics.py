"""CoNLL slot F1, intent accuracy and exact match."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from datasets import Dataset

from ..core.errors import DataError
from ..core.rows import is_gold
from ..core.schema import UNKNOWN_LANGUAGE
from ..core.tags import OUTSIDE, Span, spans_of
from ..core.utterance import Utterance
from ..formats.features import class_labels, decode_labels
from .attributes import scored_spans

logger = logging.getLogger(__name__)

Rows = Iterable[Mapping[str, Any]]


def score(predictions: Rows, references: Rows) -> dict[str, Any]:
    """Score predictions against the gold, as fractions. Slots are counted as conlleval does.

    If the gold has several languages, `per_language` has the same scores and the `rows` of each.

    Args:
        predictions: Rows with `intent` and `slots`: either tags, one for each gold word, or a
            pipeline's spans, which must match the gold to the character, and in role if it has one.
        references: The gold rows. Variants, silver rows and rows that were never labelled are left
            out, and if no row has an intent, so is `intent_accuracy`.
    """
    predicted, gold = plain_rows(predictions), plain_rows(references)
    if len(predicted) != len(gold) or not gold:
        raise DataError(f"Cannot score {len(predicted)} predictions against {len(gold)} rows.")
    numbers, languages = scored_positions(gold), defaultdict[str, list[int]](list)
    scores = _scores(predicted, gold, numbers)
    for number in numbers:
        languages[gold[number].get("language") or UNKNOWN_LANGUAGE].append(number)
    if len(languages) > 1:
        scores["per_language"] = {
            language: _scores(predicted, gold, own) | {"rows": len(own)}
            for language, own in sorted(languages.items())
        }
    return scores


def _scores(
    predicted: Sequence[Mapping[str, Any]], gold: Sequence[Mapping[str, Any]], numbers: list[int]
) -> dict[str, Any]:
    found, wanted, right = Counter[str](), Counter[str](), Counter[str]()
    intents, exact = [], 0
    for number in numbers:
        prediction, reference = predicted[number], gold[number]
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
    overall = rates(right.total(), found.total(), wanted.total())
    scores: dict[str, Any] = {f"slot_{name}": rate for name, rate in overall.items()}
    scores["per_label"] = {
        label: rates(right[label], found[label], wanted[label]) | {"support": wanted[label]}
        for label in sorted(found | wanted)
    }
    if intents:
        scores["intent_accuracy"] = sum(intents) / len(intents)
    return scores | {"exact_match": exact / len(numbers)}


def scored_positions(rows: Sequence[Mapping[str, Any]]) -> list[int]:
    """Those of the labelled gold rows."""
    numbers = labelled(rows)
    if not numbers:
        raise DataError("The references have no intent and no slot, so there is nothing to score.")
    gold = [number for number in numbers if is_gold(rows[number])]
    if not gold:
        raise DataError("The references are all variants or silver rows, which are never scored.")
    if len(gold) < len(numbers):
        logger.warning(
            f"Only {len(gold):,} of the {len(numbers):,} rows are scored: the others are variants "
            "or a model's work. Split before augmenting."
        )
    return gold


def labelled(rows: Sequence[Mapping[str, Any]]) -> list[int]:
    """The positions of the rows that can be scored.

    A row with no intent and no slot was never labelled, unless the set has slots and no intents.
    """
    has_intent = [row.get("intent") is not None for row in rows]
    has_slot = [any(tag not in (OUTSIDE, "o") for tag in row.get("slots") or ()) for row in rows]
    is_slots_only = any(has_slot) and not any(has_intent)
    return [at for at in range(len(rows)) if is_slots_only or has_intent[at] or has_slot[at]]


def rates(right: int, found: int, wanted: int) -> dict[str, float]:
    f1 = 2 * right / (found + wanted or 1)
    return {"precision": right / (found or 1), "recall": right / (wanted or 1), "f1": f1}


def plain_rows(rows: Rows) -> list[Mapping[str, Any]]:
    """With the names of a Dataset's class labels in place of their numbers."""
    if not isinstance(rows, Dataset):
        return list(rows)
    labels = {name: class_labels(feature) for name, feature in rows.features.items()}
    return [{key: decode_labels(row[key], labels[key]) for key in row} for row in rows.to_list()]


def _spans(prediction: Mapping, reference: Mapping) -> tuple[set[Span], set[Span]]:
    """The predicted and the gold slots: both in words, or both in characters."""
    slots, tags = prediction["slots"] or (), reference["slots"]
    is_spans = isinstance(slots[0], Mapping) if slots else bool(reference.get("slot_attributes"))
    if not is_spans:
        if slots and len(slots) != len(tags):
            raise DataError(f"{len(slots)} predicted tags for {len(tags)} words")
        return set(spans_of(tuple(slots))), set(spans_of(tuple(tags)))
    utterance = Utterance.from_row(dict(reference))
    if prediction.get("text", utterance.text).rstrip() != utterance.text:
        raise DataError("the prediction was made on another text than the reference's")
    ours, theirs = scored_spans(slots, utterance)
    return set(ours), set(theirs)
