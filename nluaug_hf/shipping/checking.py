"""Compare an exported model with the one that it was made from."""

from collections.abc import Sequence
from statistics import mean, median
from time import perf_counter
from typing import Any

import numpy as np

from ..core.errors import UsageError
from ..inference.interpreter import Reading
from ..inference.scope import unit
from .output import files_in

CHECKED_TEXTS = 300
# Rounding to int8 leaves the vectors far closer than this, and a wrong graph does not.
_LEAST_SIMILARITY = 0.9
_TIMED_TEXTS = 30


def refuse_unlike(original: Sequence[Reading], exported: Sequence[Reading]) -> None:
    pairs = zip(original, exported, strict=True)
    similarity = mean(float(unit(ours.vector) @ unit(theirs.vector)) for ours, theirs in pairs)
    if not similarity >= _LEAST_SIMILARITY:
        raise UsageError(
            f"The exported model does not read texts as the original does (similarity "
            f"{similarity:.2f}), so nothing was written. Try int8=False (--no-int8)."
        )


def agreement(original: Sequence[Reading], exported: Sequence[Reading]) -> dict[str, float]:
    """The share of texts with the same intent, slots and `out_of_scope`."""
    pairs = zip(original, exported, strict=True)
    decisions = [(_decisions(ours), _decisions(theirs)) for ours, theirs in pairs]
    return {
        f"same_{name}": float(np.mean([ours[name] == theirs[name] for ours, theirs in decisions]))
        for name in decisions[0][0]
    }


def _decisions(reading: Reading) -> dict[str, Any]:
    prediction = reading.prediction
    return {
        "intent": prediction["intent"],
        "slots": [slot | {"confidence": None} for slot in prediction["slots"]],
        "out_of_scope": prediction.get("out_of_scope"),
    }


def costs(original: Any, exported: Any, texts: Sequence[str]) -> dict[str, float]:
    """The size and the speed of a pipeline, and of a Predictor that was made from it."""
    weights = sum(tensor.nbytes for tensor in original.model.state_dict().values())
    size = sum(path.stat().st_size for path in files_in(exported.folder).values())
    return {
        "megabytes": round(size / 1e6, 1),
        "original_megabytes": round(weights / 1e6, 1),
        "milliseconds": _milliseconds(exported, texts),
        "original_milliseconds": _milliseconds(original, texts),
    }


def _milliseconds(predict: Any, texts: Sequence[str]) -> float:
    """The median time to answer one text."""
    times = []
    for text in texts[:_TIMED_TEXTS]:
        start = perf_counter()
        predict(text)
        times.append(perf_counter() - start)
    return round(1000 * median(times), 2)
