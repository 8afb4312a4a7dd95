"""Are 200 rows that `suggest` picks worth more than 200 random ones?

A model trained on 200 random rows picks 200 more from a pool of 3,000, whose labels it does not
see. A new model is trained on all 400, with the corpus's labels.
"""

from random import Random

import nluaug_hf as nlu

from .corpora import load
from .harness import WORK, Results

LABELLED, PICKED, POOL, STEPS = 200, 200, 3000, 200
ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def trained(rows, folder, **options):
    if not (folder / "config.json").exists():
        steps = {"max_steps": STEPS, "eval_steps": STEPS}
        nlu.train(rows, model_name_or_path=ENCODER, output_dir=folder, **steps, **options)
    return folder


def measure(corpus, seed, arm, split):
    data, folder = load(corpus), WORK / "suggest" / f"{corpus}-{seed}"
    train = data["train"]
    order = Random(seed).sample(range(len(train)), LABELLED + POOL)
    labelled, pool = order[:LABELLED], order[LABELLED:]
    picked = pool[:PICKED]
    if arm == "suggest":
        first = trained(train.select(labelled), folder / "first", seed=seed)
        texts = train.select(pool)["text"][:]
        chosen = nlu.suggest(first, texts, rows=PICKED)["text"]
        picked = [pool[texts.index(text)] for text in chosen]
    model = trained(train.select(labelled + picked), folder / arm, seed=seed, validation_fraction=0)
    scores = nlu.score(nlu.pipeline(model)(data[split]["text"][:]), data[split])
    return {name: scores[name] for name in ("exact_match", "slot_f1", "intent_accuracy")}


def main(corpora: list[str], seeds: int = 3, split: str = "test"):
    Results("suggest_against_random").fill(
        measure, corpus=corpora, seed=range(seeds), arm=["random", "suggest"], split=[split]
    )
