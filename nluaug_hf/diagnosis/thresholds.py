"""What each threshold for the fallback would do to some labelled rows."""

from collections.abc import Sequence
from typing import NamedTuple

from ..core.schema import is_off_topic
from ..inference.interpreter import Reading
from .examples import Example

THRESHOLDS = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)


class Tradeoff(NamedTuple):
    """A share of no rows is None."""

    # None stands for the model as it was given.
    threshold: float | None
    # The share of the real requests that are not turned away, and the intent accuracy of those.
    answered: float | None
    accuracy: float | None
    # The share of the off-topic rows that are turned away.
    caught: float | None


def tradeoffs(examples: Sequence[Example], readings: Sequence[Reading]) -> list[Tradeoff]:
    pairs = [(e.intent, each) for e, each in zip(examples, readings, strict=True) if e.intent]
    real = [(intent, reading) for intent, reading in pairs if not is_off_topic(intent)]
    off_topic = [reading for intent, reading in pairs if is_off_topic(intent)]

    def at(threshold: float | None) -> Tradeoff:
        def is_answered(reading: Reading) -> bool:
            if threshold is None:
                return not reading.prediction.get("out_of_scope")
            return reading.certainty > threshold

        right = [each.prediction["intent"] == intent for intent, each in real if is_answered(each)]
        caught = sum(not is_answered(reading) for reading in off_topic)
        shares = ((len(right), real), (sum(right), right), (caught, off_topic))
        return Tradeoff(threshold, *(count / len(of) if of else None for count, of in shares))

    return [at(threshold) for threshold in (None, *THRESHOLDS)] if pairs else []
