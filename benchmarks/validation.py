"""Compare settings on validation data. The test split is never loaded into a run.

python benchmarks/validation.py defaults fb-es --data-dir FB
python benchmarks/validation.py paths fb-th --data-dir FB

Finished runs are skipped; delete their lines in results/validation.jsonl to run them again.
"""

import argparse
import tempfile

import result_files
from whole_encoders import MBERT

import nluaug_hf as nlu

HALF_BUDGET = {"num_train_epochs": 10}
PLAIN_HEADS = {"mean_pooling": False, "count_transitions": False}
STUDIES = {
    # Each starting value of the default recipe against an alternative.
    "defaults": [
        HALF_BUDGET,
        HALF_BUDGET | {"head_learning_rate": 5e-5},
        HALF_BUDGET | {"learning_rate": 2e-5},
    ],
    # The tuned and the plain path on the same batches, and other seeds for the noise.
    "paths": [
        {"max_steps": 100, "tuned": True},
        {"max_steps": 100, "tuned": False},
        {"max_steps": 100, "tuned": True, "seed": 1, "data_seed": 0},
    ],
}


def run(corpus, data_dir, settings):
    data = nlu.load_dataset(
        corpus, data_dir=data_dir, train_fraction=0.1, augmentation=nlu.SlotSub(grammatical=False)
    )
    del data["test"]
    with tempfile.TemporaryDirectory() as folder:
        metrics = nlu.train(
            data,
            output_dir=folder,
            eval_strategy="no",
            checkpoint_minutes=None,
            **MBERT,
            **PLAIN_HEADS,
            **settings,
        )
        names = ("steps", "validation_slot_f1", "validation_intent_accuracy")
        result = {name: metrics[name] for name in names}
        if settings == HALF_BUDGET:
            free = nlu.pipeline(folder)
            free.model.config.constrained_decoding = False
            predictions = free(data["validation"]["text"][:], batch_size=64)
            result["unconstrained_slot_f1"] = nlu.score(predictions, data["validation"])["slot_f1"]
    return result


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", choices=STUDIES)
    parser.add_argument("corpus")
    parser.add_argument("--data-dir")
    arguments = parser.parse_args()
    for settings in STUDIES[arguments.study]:
        key = {"corpus": arguments.corpus, "settings": settings}
        if not result_files.has("validation", key):
            result_files.add(
                "validation", key | run(arguments.corpus, arguments.data_dir, settings)
            )
