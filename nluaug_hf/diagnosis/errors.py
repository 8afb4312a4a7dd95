"""How a prediction differs from the gold, one error at a time."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..core.tags import Span
from ..core.utterance import Utterance
from ..training.attributes import scored_spans
from .examples import Example

KINDS = ("wrong_intent", "missed_slot", "extra_slot", "wrong_label", "wrong_edge")


@dataclass(frozen=True)
class Error:
    """A wrong intent, or a stretch of the text whose slots are wrong."""

    kind: str
    # The gold and the prediction: an intent, slots as `[Roma](city)`, or nothing.
    expected: str
    predicted: str
    # The model's confidence in what it predicted. A missed slot has none.
    confidence: float | None
    example: Example = field(repr=False)
    prediction: Mapping[str, Any] = field(repr=False)
    # The slots concerned, in characters.
    expected_spans: tuple[Span, ...] = field(default=(), repr=False)
    predicted_spans: tuple[Span, ...] = field(default=(), repr=False)

    @property
    def id(self) -> str:
        return self.example.id

    @property
    def text(self) -> str:
        return self.example.text

    @property
    def place(self) -> str:
        return self.example.place


def spans_compared(example: Example, prediction: Mapping[str, Any]) -> tuple[list[Span], ...]:
    """The gold slots and the predicted ones, in characters, as the scores compare them."""
    predicted, gold = scored_spans(prediction["slots"], Utterance.from_row(example.row))
    return list(gold), list(predicted)


def errors_in(example: Example, prediction: Mapping[str, Any]) -> Iterator[Error]:
    """A row has no error exactly when it counts as an exact match."""
    if example.intent is not None and prediction["intent"] != example.intent:
        intent, confidence = prediction["intent"] or "", prediction["confidence"]
        yield Error("wrong_intent", example.intent, intent, confidence, example, prediction)

    def written(spans: tuple[Span, ...]) -> str:
        return " ".join(f"[{example.text[start:end]}]({label})" for start, end, label in spans)

    gold, predicted = map(set, spans_compared(example, prediction))
    confidences = {slot["start"]: slot["confidence"] for slot in prediction["slots"]}
    for stretch in _overlapping(gold ^ predicted):
        ours = tuple(span for span in stretch if span in predicted)
        theirs = tuple(span for span in stretch if span in gold)
        if ours and theirs:
            kind = "wrong_edge" if len({span.label for span in stretch}) == 1 else "wrong_label"
        else:
            kind = "extra_slot" if ours else "missed_slot"
        confidence = min((confidences[span.start] for span in ours), default=None)
        yield Error(
            kind, written(theirs), written(ours), confidence, example, prediction, theirs, ours
        )


def _overlapping(spans: set[Span]) -> list[list[Span]]:
    """Spans that overlap make one error: a slot that is cut in two is one wrong edge."""
    stretches: list[list[Span]] = []
    end = 0
    for span in sorted(spans):
        if span.start >= end:
            stretches.append([])
        stretches[-1].append(span)
        end = max(end, span.end)
    return stretches
