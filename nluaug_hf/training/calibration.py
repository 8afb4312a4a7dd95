"""Make a trained model's confidences honest, and teach it which texts are out of scope.

Neither changes which intent or slots it predicts. The constants were chosen on validation data
with benchmarks/out_of_scope.py, for a user who has only some forty validation rows.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from random import Random
from typing import Any

import numpy as np
from scipy import optimize, stats

from ..core.rows import Role, Row, role_of
from ..core.schema import as_typed
from ..core.utterance import Utterance
from ..inference.decoding import Decoder, log_softmax
from ..inference.encoding import Encoded
from ..inference.interpreter import Outputs
from ..inference.scope import Scope, unit
from ..model import JointModel, TorchInterpreter

SHARE_TURNED_AWAY = 0.05
# What Rasa, CLINC, LUIS, Dialogflow and Lex call the intent for everything else, and the like.
OFF_TOPIC_NAMES = frozenset(
    {"out_of_scope", "outofscope", "oos", "out_of_domain", "off_topic", "offtopic", "none"}
    | {"fallback", "nlu_fallback", "default_fallback_intent"}
    | {"fallbackintent", "amazon.fallbackintent"}
)
# A few hundred rows cannot fill a covariance matrix, so it is mixed with this much of a round one.
_SHRINKAGE = 0.1
# The spread of the prior on a temperature's logarithm. Without a prior, validation rows that are
# all right would push every confidence to 1.
_TEMPERATURE_SPREAD = 0.3
# More rows than these would cost time and change little.
_MOST_TRAINING_ROWS, _MOST_VALIDATION_ROWS = 2000, 500

# A validation row, and what the model made of it.
Seen = tuple[Row, Encoded, Outputs]


def calibrate(
    model: JointModel, tokenizer: Any, train: Sequence[Row], validation: Sequence[Row]
) -> None:
    """Set the model's temperatures, its Scope and its limit on strangeness, in place.

    Args:
        model: A trained model, with the weights that will be saved.
        tokenizer: Its tokenizer.
        train: The rows that it was trained on.
        validation: Gold rows that it was not trained on. With none, nothing is calibrated.
    """
    spec, interpreter = model.config, TorchInterpreter(model, tokenizer)
    spec.off_topic_intents = [name for name in spec.intent_labels if is_off_topic(name)]
    rows = Random(0).sample(list(validation), min(len(validation), _MOST_VALIDATION_ROWS))
    found = interpreter.outputs([row["text"] for row in rows])
    seen = [(row, *outputs) for row, outputs in zip(rows, found, strict=True)]
    spec.intent_temperature = _intent_temperature(seen, spec.intent_labels)
    spec.slot_temperature = _slot_temperature(seen, interpreter.decoder)

    examples = _examples_by_intent(train)
    real = [outputs for row, _, outputs in seen if not is_off_topic(row["intent"])]
    if not examples or len(real) < 2:
        return
    found = interpreter.outputs([text for texts in examples for text in texts])
    vectors = (outputs.vectors for _, outputs in found)
    scope = fit_scope([np.array([next(vectors) for _ in texts]) for texts in examples])
    model.set_scope(scope)
    # Real requests that the model takes for the off-topic intent use up some of the allowance.
    guesses = [interpreter.decoder.intents(outputs.intent_logits, 1)[0] for outputs in real]
    lost = np.mean([is_off_topic(guess["intent"]) for guess in guesses])
    share = max(SHARE_TURNED_AWAY - float(lost), SHARE_TURNED_AWAY / 2)
    spec.strangeness_limit = limit_for([scope.strangeness(each.vectors) for each in real], share)


def is_off_topic(intent: str | None) -> bool:
    """Rasa's `out_of_scope/weather` is, since it is a kind of `out_of_scope`."""
    return intent is not None and as_typed(str(intent).partition("/")[0]) in OFF_TOPIC_NAMES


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


def _examples_by_intent(rows: Sequence[Row]) -> list[list[str]]:
    """Texts of each real intent. Variants are too like their originals to show how texts vary."""
    texts = defaultdict(list)
    for row in [row for row in rows if role_of(row) is not Role.VARIANT] or rows:
        if not is_off_topic(row["intent"]):
            texts[row["intent"]].append(row["text"])
    most = max(10, _MOST_TRAINING_ROWS // max(1, len(texts)))
    return [Random(0).sample(each, min(most, len(each))) for each in texts.values()]


def _intent_temperature(seen: Sequence[Seen], names: Sequence[str]) -> float:
    ids = {name: number for number, name in enumerate(names)}
    known = [(ids[row["intent"]], outputs) for row, _, outputs in seen if row["intent"] in ids]
    if not known:
        return 1.0
    gold = [number for number, _ in known]
    logits = np.array([outputs.intent_logits for _, outputs in known])
    return _likeliest_temperature(lambda t: log_softmax(logits / t)[range(len(gold)), gold].sum())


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
