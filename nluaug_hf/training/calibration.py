"""Make a trained model's confidences honest, and teach it which texts are out of scope."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..core.rows import Row, is_gold
from ..core.schema import as_typed
from ..inference.scope import Scope, unit
from ..model import JointModel, TorchInterpreter

SHARE_TURNED_AWAY = 0.05
_SHRINKAGE = 0.2
_MOST_ROWS = 2000
# What Rasa, CLINC, LUIS, Dialogflow and Lex call the intent for everything else.
_OFF_TOPIC_NAMES = {
    *("out_of_scope", "outofscope", "oos", "out_of_domain", "off_topic", "offtopic", "none"),
    *("fallback", "nlu_fallback", "default_fallback_intent"),
    *("fallbackintent", "amazon.fallbackintent"),
}


def calibrate(
    model: JointModel, tokenizer: Any, train: Sequence[Row], validation: Sequence[Row]
) -> None:
    spec, interpreter = model.config, TorchInterpreter(model, tokenizer)
    spec.off_topic_intents = [
        name for name in spec.intent_labels if as_typed(name.partition("/")[0]) in _OFF_TOPIC_NAMES
    ]
    by_intent = defaultdict(list)
    for row in train:
        if is_gold(row) and row["intent"] not in spec.off_topic_intents:
            by_intent[row["intent"]].append(row["text"])
    real = [row["text"] for row in validation if row["intent"] not in spec.off_topic_intents]
    if not by_intent or not real:
        return
    most = max(10, _MOST_ROWS // len(by_intent))
    groups = [
        unit(np.array([r.vector for r in interpreter.read(t[:most])])) for t in by_intent.values()
    ]
    centres = np.array([group.mean(0) for group in groups])
    residuals = np.concatenate([group - group.mean(0) for group in groups])
    variances, axes = np.linalg.eigh(residuals.T @ residuals / len(residuals))
    projection = axes / np.sqrt((1 - _SHRINKAGE) * variances + _SHRINKAGE * variances.mean() + 1e-9)
    model.set_scope(Scope(projection, centres @ projection))
    found = [reading.strangeness or 0 for reading in interpreter.read(real[:_MOST_ROWS])]
    spec.strangeness_limit = float(np.quantile(found, 1 - SHARE_TURNED_AWAY, method="weibull"))
