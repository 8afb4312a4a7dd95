"""How many off-topic texts a small bot turns away, and how honest its confidences are.

python benchmarks/out_of_scope.py DATA WORK --split validation   # the scores that were tried
python benchmarks/out_of_scope.py DATA WORK --split test         # what the package does

DATA has clinc/data_small.json and massive/it-IT.jsonl. Each bot's model is trained once, into
WORK, and is calibrated afresh, so trying another score costs no training. Finished lines of
results/out_of_scope.jsonl are skipped.
"""

import argparse
from pathlib import Path

import numpy as np
import result_files
from out_of_scope_data import BOTS
from scipy.special import logsumexp, softmax
from sklearn.metrics import roc_auc_score
from whole_encoders import FAST

import nluaug_hf as nlu
from nluaug_hf.core.utterance import Utterance
from nluaug_hf.inference.scope import unit
from nluaug_hf.training.calibration import calibrate, fit_scope, limit_for

SAMPLES = ["clinc-0", "clinc-1", "clinc-2", "massive-it-0"]


def calibration_error(confidences, are_right):
    """The mean gap between confidence and accuracy, over ten bins of equal width."""
    gaps = np.subtract(confidences, are_right, dtype=float)
    bins = np.minimum(np.multiply(confidences, 10).astype(int), 9)
    return float(np.abs(np.bincount(bins, gaps)).sum() / len(gaps))


def calibration_errors(predict, rows):
    predictions = predict([row["text"] for row in rows])
    intents, slots = [], []
    for prediction, row in zip(predictions, rows, strict=True):
        intents.append((prediction["confidence"], prediction["intent"] == row["intent"]))
        gold = Utterance.from_row(row).character_spans
        slots += [
            (slot["confidence"], (slot["start"], slot["end"], slot["label"]) in gold)
            for slot in prediction["slots"]
        ]
    errors = {"intent_ece": calibration_error(*zip(*intents, strict=True))}
    if slots:
        errors["slot_ece"] = calibration_error(*zip(*slots, strict=True))
    return errors | {"intent_accuracy": float(np.mean([right for _, right in intents]))}


def separation(real, off_topic):
    """With the limit that loses exactly 5% of these real requests, which no user has."""
    labels = [0] * len(real) + [1] * len(off_topic)
    return {
        "caught_at_5": float(np.mean(off_topic > np.quantile(real, 0.95))),
        "auroc": float(roc_auc_score(labels, [*real, *off_topic])),
    }


def as_shipped(predict, bot, split):
    real, off_topic = (
        predict.read([row["text"] for row in rows[split]]) for rows in (bot.real, bot.off_topic)
    )
    result = {
        name: float(np.mean([reading.prediction["out_of_scope"] for reading in readings]))
        for name, readings in (("lost", real), ("caught", off_topic))
    }
    result |= separation(*(np.array([r.strangeness for r in rs]) for rs in (real, off_topic)))
    result |= calibration_errors(predict, bot.real[split])
    predict.spec.intent_temperature = predict.spec.slot_temperature = 1.0
    raw = calibration_errors(predict, bot.real[split])
    return result | {f"raw_{name}": raw[name] for name in raw if name.endswith("_ece")}


def candidates(predict, bot):
    """Each score, with what it catches and loses on average over draws of 40 validation rows."""

    def seen(rows):
        outputs = [each for _, each in predict.interpreter.outputs([row["text"] for row in rows])]
        return np.array([o.intent_logits for o in outputs]), np.array([o.vectors for o in outputs])

    train = bot.data["train"].to_list()
    vectors, intents = seen(train)[1], np.array([row["intent"] for row in train])
    groups = [vectors[intents == name] for name in np.unique(intents)]

    def distance(scope):
        return lambda _, vectors: np.array([scope.strangeness(vector) for vector in vectors])

    by_intent, overall = (distance(fit_scope(each)) for each in (groups, [vectors]))
    scores = {
        "softmax": lambda logits, _: 1 - softmax(logits, axis=1).max(1),
        "energy": lambda logits, _: -logsumexp(logits, axis=1),
        "nearest row": lambda _, found: 1 - (unit(found) @ unit(vectors).T).max(1),
        "relative mahalanobis": lambda *found: by_intent(*found) ** 2 - overall(*found) ** 2,
        **{f"mahalanobis {a}": distance(fit_scope(groups, a)) for a in (0.02, 0.1, 0.5, 1.0)},
    }
    sides = [seen(rows["validation"]) for rows in (bot.real, bot.off_topic)]
    result = {}
    for name, score in scores.items():
        real, off_topic = (score(*side) for side in sides)
        draws = np.random.default_rng(0).choice(real, (200, 40))
        limits = np.array([[limit_for(draw)] for draw in draws])
        lost, caught = ((side > limits).mean(1) for side in (real, off_topic))
        figures = {"lost": lost.mean(), "lost_sd": lost.std(), "caught": caught.mean()}
        figures |= separation(real, off_topic)
        result[name] = {key: round(float(value), 4) for key, value in figures.items()}
    return result


def remember_outputs(interpreter):
    """Each text is read several times, and need go through the network only once."""
    run_batch, known = interpreter.run_batch, {}

    def remembering(windows):
        if new := [window for window in windows if window not in known]:
            known.update(zip(new, run_batch(new), strict=True))
        return [known[window] for window in windows]

    interpreter.run_batch = remembering


def run(sample, data_dir, work, split, settings):
    corpus, _, seed = sample.rpartition("-")
    bot, folder = BOTS[corpus](data_dir, int(seed)), work / sample
    if not (folder / "config.json").exists():
        nlu.train(bot.data, seed=int(seed), output_dir=folder, **settings)
    predict = nlu.pipeline(folder)
    rows = (bot.data[name].to_list() for name in ("train", "validation"))
    calibrate(predict.model, predict.tokenizer, *rows)
    remember_outputs(predict.interpreter)
    result = as_shipped(predict, bot, split)
    return result | ({"scores": candidates(predict, bot)} if split == "validation" else {})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--split", choices=("validation", "test"), required=True)
    parser.add_argument("--samples", nargs="+", default=SAMPLES)
    parser.add_argument("--cut", action="store_true", help="Keep eight layers, as `fast` does.")
    arguments = parser.parse_args()
    name, work, settings = "out_of_scope", arguments.work, FAST
    if arguments.cut:
        name, work, settings = "out_of_scope_cut", work / "cut", {"recipe": "fast"}
    for sample in arguments.samples:
        key = {"sample": sample, "split": arguments.split}
        if not result_files.has(name, key):
            result_files.add(
                name, key | run(sample, arguments.data, work, arguments.split, settings)
            )
