"""Are 200 rows that `suggest` picks worth more than 200 random ones?

python benchmarks/suggest_against_random.py DATA WORK

A model trained on 200 random rows picks 200 more from a pool of 3,000, whose labels it does not
see. A new model is trained on all 400, with the corpus's labels. DATA holds `fb`, `snips` and
`massive`. WORK keeps the picks and the models, so finished steps are skipped.
"""

import argparse
import json
import random
from itertools import product
from pathlib import Path

import result_files
from whole_encoders import FAST

import nluaug_hf as nlu

NAME = "suggest_against_random"
LABELLED, PICKED, POOL, STEPS = 200, 200, 3000, 200
# At most this many validation rows are scored. The test split is scored whole.
VALIDATION_ROWS = 1000
CORPORA = {
    "fb-es": lambda data: nlu.load_dataset("fb-es", data_dir=data / "fb"),
    "snips": lambda data: nlu.load_dataset(data / "snips", language="en"),
    "massive-it": lambda data: nlu.load_dataset(
        "massive", data_dir=data / "massive", language="it"
    ),
}


class Trial:
    """One corpus and seed. Every arm shares its labelled rows and its pool."""

    def __init__(self, corpus, seed, data, work):
        self.key, self.seed = {"corpus": corpus, "seed": seed}, seed
        self.splits = CORPORA[corpus](data)
        self.folder = work / f"{corpus}-{seed}"
        order = random.Random(seed).sample(range(len(self.splits["train"])), LABELLED + POOL)
        self.labelled, self.pool = order[:LABELLED], order[LABELLED:]

    def picks(self, arm):
        """The positions of the rows that this arm adds."""
        if arm in ("base", "random"):
            return self.pool[:PICKED] if arm == "random" else []
        path = self.folder / f"{arm}.json"
        if not path.exists():
            texts = self.splits["train"].select(self.pool)["text"][:]
            chosen = nlu.suggest(self.model("base"), texts, rows=PICKED)
            position = dict(zip(reversed(texts), reversed(self.pool), strict=True))
            path.write_text(json.dumps([position[text] for text in chosen["text"]]))
        return json.loads(path.read_text())

    def model(self, arm):
        folder = self.folder / arm
        if not (folder / "config.json").exists():
            nlu.train(
                self.splits["train"].select(self.labelled + self.picks(arm)),
                **FAST,
                seed=self.seed,
                max_steps=STEPS,
                # The base model needs held-out rows for its out-of-scope limit.
                validation_fraction=0.1 if arm == "base" else 0,
                eval_steps=STEPS,
                output_dir=folder,
                checkpoint_minutes=None,
                overwrite=True,
            )
        return folder

    def score(self, arm, split):
        key = self.key | {"arm": arm, "split": split}
        if result_files.has(NAME, key):
            return
        rows = self.splits[split]
        if split == "validation":
            rows = rows.shuffle(seed=0).select(range(min(len(rows), VALIDATION_ROWS)))
        predictions = nlu.pipeline(self.model(arm))(rows["text"][:])
        scores = nlu.score(predictions, rows)
        kept = {name: scores[name] for name in ("exact_match", "slot_f1", "intent_accuracy")}
        result_files.add(NAME, key | kept)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--corpora", nargs="+", default=list(CORPORA)[:2], choices=CORPORA)
    parser.add_argument("--seeds", nargs="+", type=int, default=[0, 1, 2])
    parser.add_argument("--arms", nargs="+", default=["random", "suggest"])
    parser.add_argument("--split", default="test", help="validation, test, or '' to train only")
    arguments = parser.parse_args()
    for corpus, seed in product(arguments.corpora, arguments.seeds):
        trial = Trial(corpus, seed, arguments.data, arguments.work)
        for arm in arguments.arms:
            if not arguments.split:
                trial.model(arm)
                continue
            trial.score(arm, arguments.split)
