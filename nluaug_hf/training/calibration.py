"""Make a trained model's confidences honest, and teach it which texts are out of scope.

Neither changes which intent or slots it predicts. The constants were chosen on validation data.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

import numpy as np
from scipy import optimize, stats
from scipy.special import log_softmax

from ..core.rows import Role, Row, role_of
from ..core.schema import is_off_topic
from ..core.utterance import Utterance
from ..inference.decoding import Decoder
from ..inference.encoding import Encoded
from ..inference.interpreter import Interpreter, Outputs
from ..inference.scope import Scope, unit
from ..inference.spec import ModelSpec

SHARE_TURNED_AWAY = 0.055
# A few hundred rows cannot fill a covariance matrix, so it is mixed with this much of a round one.
# Fine-tuning packs each intent's rows tightly, and such a covariance needs far less.
_SHRINKAGE, UNTUNED_SHRINKAGE = 0.1, 0.8
# The spread of the prior on a temperature's logarithm. Without a prior, validation rows that are
# all right would push every confidence to 1.
_TEMPERATURE_SPREAD = 0.3
# More rows than these would cost time and change little.
_MOST_TRAINING_ROWS, _MOST_VALIDATION_ROWS = 2000, 500


class Seen(NamedTuple):
    """A row, and what the model made of it."""

    row: Row
    encoded: Encoded
    outputs: Outputs


def seen_in(interpreter: Interpreter, rows: Sequence[Row]) -> list[Seen]:
    found = interpreter.outputs([row["text"] for row in rows])
    return [Seen(row, *outputs) for row, outputs in zip(rows, found, strict=True)]


def calibrate(
    interpreter: Interpreter, train: Sequence[Row], validation: Sequence[Row]
) -> Scope | None:
    """Set a model's temperatures and its limit on strangeness in place, and return its Scope.

    Args:
        interpreter: Of a trained model, with the weights that will be saved.
        train: The rows that it was trained on.
        validation: Gold rows that it was not trained on. With none, nothing is calibrated.
    """
    typical = [train[at] for at in _typical(train)] if validation else []
    scope = scope_of(seen_in(interpreter, typical))
    calibrate_on(interpreter, validation, scope)
    return scope


def calibrate_on(interpreter: Interpreter, validation: Sequence[Row], scope: Scope | None) -> None:
    rows = Random(0).sample(list(validation), min(len(validation), _MOST_VALIDATION_ROWS))
    seen, spec = seen_in(interpreter, rows), interpreter.spec
    spec.slot_temperature = _slot_temperature(seen, interpreter.decoder)
    strangeness = [scope.strangeness(each.outputs.vectors) for each in seen] if scope else []
    calibrate_intents(spec, seen, strangeness)


def calibrate_intents(spec: ModelSpec, seen: Sequence[Seen], strangeness: Sequence[float]) -> None:
    """From rows that the model had not learnt, and the strangeness of each if it has a Scope."""
    spec.intent_temperature = _intent_temperature(seen, spec.intent_labels)
    real = [at for at in range(len(strangeness)) if not is_off_topic(seen[at].row["intent"])]
    if len(real) < 2:
        return
    # Real requests that the model takes for the off-topic intent use up some of the allowance.
    off_topic = set(map(spec.intent_labels.index, spec.off_topic_intents))
    lost = np.mean([seen[at].outputs.intent_logits.argmax() in off_topic for at in real])
    share = max(SHARE_TURNED_AWAY - float(lost), SHARE_TURNED_AWAY / 2)
    spec.strangeness_limit = limit_for([strangeness[at] for at in real], share)


def scope_of(seen: Sequence[Seen], shrinkage: float = _SHRINKAGE) -> Scope | None:
    """From training rows. None if no row is a real request."""
    vectors = defaultdict(list)
    for at in _typical([each.row for each in seen]):
        vectors[seen[at].row["intent"]].append(seen[at].outputs.vectors)
    return fit_scope(list(map(np.array, vectors.values())), shrinkage) if vectors else None


def fit_scope(groups: Sequence[np.ndarray], shrinkage: float = _SHRINKAGE) -> Scope:
    """From the vectors of each intent's rows. All intents share one covariance."""
    groups = [unit(group) for group in groups]
    residuals = np.concatenate([group - group.mean(0) for group in groups])
    variances, axes = np.linalg.eigh(residuals.T @ residuals / len(residuals))
    # With one row for each intent there is no variance, and any round covariance will do.
    round_variance = variances.mean() or 1.0
    projection = axes / np.sqrt((1 - shrinkage) * variances + shrinkage * round_variance)
    return Scope(projection, np.array([group.mean(0) for group in groups]) @ projection)


def limit_for(strangeness: Sequence[float], share: float = SHARE_TURNED_AWAY) -> float:
    """The strangeness that about this share of new real requests will exceed."""
    count = len(strangeness)
    # Harrell and Davis's estimate weighs all the highest values, so it wavers less than any one
    # of them. In a small sample it comes out low, which the added term makes up for.
    level = min(1 - share + 0.4 / count, 0.99)
    limit = stats.mstats.hdquantiles(strangeness, [level])[0]
    if count * share < 1:
        # So few rows are likely to be all below the limit, which is then found by extrapolation.
        logs = np.log(np.maximum(strangeness, 1e-9))
        reach = stats.t.ppf(1 - share, count - 1) * np.sqrt(1 + 1 / count)
        limit = max(limit, np.exp(logs.mean() + reach * logs.std(ddof=1)))
    return float(limit)


def _typical(rows: Sequence[Row]) -> list[int]:
    """Positions of each real intent's rows. Variants are too alike to show how texts vary."""
    positions = defaultdict(list)
    originals = [at for at, row in enumerate(rows) if role_of(row) is not Role.VARIANT]
    for at in originals or range(len(rows)):
        if not is_off_topic(rows[at]["intent"]):
            positions[rows[at]["intent"]].append(at)
    most = max(10, _MOST_TRAINING_ROWS // max(1, len(positions)))
    return [at for own in positions.values() for at in Random(0).sample(own, min(most, len(own)))]


def _intent_temperature(seen: Sequence[Seen], names: Sequence[str]) -> float:
    ids = {name: number for number, name in enumerate(names)}
    known = [(ids[row["intent"]], outputs) for row, _, outputs in seen if row["intent"] in ids]
    if not known:
        return 1.0
    gold = range(len(known)), [number for number, _ in known]
    logits = np.array([outputs.intent_logits for _, outputs in known])
    return _likeliest_temperature(lambda t: log_softmax(logits / t, 1)[gold].sum())


def _slot_temperature(seen: Sequence[Seen], decoder: Decoder) -> float:
    """Under which a slot's confidence is the chance that its label and both its edges are right."""
    gold = [set(Utterance.from_row(row).character_spans) for row, _, _ in seen]

    def log_likelihood(temperature: float) -> float:
        decoder.config.slot_temperature = temperature
        chances = [
            slot["confidence"]
            if (slot["start"], slot["end"], slot["label"]) in spans
            else 1 - slot["confidence"]
            for spans, (_, encoded, outputs) in zip(gold, seen, strict=True)
            for slot in decoder.slots(encoded, outputs.slot_logits)[0]
        ]
        return np.log(np.maximum(chances, 1e-9)).sum()

    return _likeliest_temperature(log_likelihood) if any(gold) else 1.0


def _likeliest_temperature(log_likelihood: Callable[[float], float]) -> float:
    best = optimize.minimize_scalar(
        lambda log: (log / _TEMPERATURE_SPREAD) ** 2 / 2 - log_likelihood(np.exp(log)),
        bounds=(-2, 2),
        options={"xatol": 0.01},
    )
    return round(float(np.exp(best.x)), 3)
