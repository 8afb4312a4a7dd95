"""Score a shipped recipe, with the whole of its encoder, on a tenth of a corpus.

python benchmarks/other_recipes.py best fb-es --data-dir FB --seeds 3

Finished runs are skipped; delete their lines in results/other_recipes.jsonl to run them again.
"""

import argparse
import tempfile

import result_files
from whole_encoders import whole

import nluaug_hf as nlu

KEPT = ("steps", "validation_slot_f1", "test_slot_f1", "test_intent_accuracy", "test_exact_match")

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recipe")
    parser.add_argument("corpus")
    parser.add_argument("--data-dir")
    parser.add_argument("--seeds", type=int, default=1)
    arguments = parser.parse_args()
    for seed in range(arguments.seeds):
        key = {"recipe": arguments.recipe, "corpus": arguments.corpus, "seed": seed}
        if result_files.has("other_recipes", key):
            continue
        with tempfile.TemporaryDirectory() as folder:
            metrics = nlu.train(
                arguments.corpus,
                **whole(arguments.recipe),
                data_dir=arguments.data_dir,
                train_fraction=0.1,
                seed=seed,
                output_dir=folder,
                checkpoint_minutes=None,
            )
        result_files.add("other_recipes", key | {name: metrics[name] for name in KEPT})
