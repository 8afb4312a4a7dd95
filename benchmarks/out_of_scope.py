"""Off-topic texts caught and real ones lost, by bots of 40 CLINC intents with ten rows each."""

from random import Random

import numpy as np
from datasets import Dataset

import nluaug_hf as nlu

from .corpora import load
from .harness import WORK, Results

INTENTS, ROWS_PER_INTENT = 40, 10


def calibration_error(confidences, are_right):
    """The mean gap between confidence and accuracy, over ten bins."""
    bins = np.minimum(confidences * 10, 9).astype(int)
    return float(np.abs(np.bincount(bins, confidences - are_right)).sum() / len(bins))


def measure(split, seed):
    corpus, rng, folder = load("clinc"), Random(seed), WORK / f"clinc-{seed}"
    rows = corpus["train"].to_list()
    kept, train = rng.sample(sorted({row["intent"] for row in rows}), INTENTS), []
    for intent in kept:
        train += rng.sample([row for row in rows if row["intent"] == intent], ROWS_PER_INTENT)
    nlu.train(Dataset.from_list(train), output_dir=folder, seed=seed, overwrite=True)
    predict = nlu.pipeline(folder)
    real = [row for row in corpus[split] if row["intent"] in kept]
    found = predict([row["text"] for row in real])
    others = predict([row["text"] for row in corpus[split] if row["intent"] == "out_of_scope"])
    right = np.array([a["intent"] == b["intent"] for a, b in zip(found, real, strict=True)])
    confidences = np.array([each["confidence"] for each in found])
    others_confidences = np.array([each["confidence"] for each in others])
    lost = float(np.mean([each["out_of_scope"] for each in found]))
    return {
        "caught": float(np.mean([each["out_of_scope"] for each in others])),
        "lost": lost,
        # The baseline: a threshold on the confidence, placed in hindsight to lose as many.
        "caught_by_confidence": float(np.mean(others_confidences < np.quantile(confidences, lost))),
        "accuracy": float(right.mean()),
        "calibration_error": calibration_error(confidences, right),
    }


def main(split: str = "test", seeds: int = 3):
    Results("out_of_scope").fill(measure, split=[split], seed=range(seeds))
