"""Bots with intents alone, beside SetFit: accuracy on the test rows that have one, and CPU time.

The time is that of training and saving, without imports and scoring. SetFit (`pip install setfit`)
gets the same encoder and its defaults, but for `num_iterations=20`, which bounds its pairs.
"""

from datasets import Dataset

import nluaug_hf as nlu
from nluaug_hf.training import encoders

from .corpora import load, located
from .harness import WORK, Results, meter


def ours(corpus, seed, **settings):
    folder, train = WORK / f"intents-{corpus}-{seed}", nlu.train
    with meter() as used:
        path = located(corpus)[0] / "train.csv"
        train(path, seed=seed, output_dir=folder, overwrite=True, **settings)
    predict = nlu.pipeline(folder)
    return lambda texts: [found["intent"] for found in predict(texts)], used


def setfit(corpus, seed):
    from setfit import SetFitModel, Trainer, TrainingArguments

    rows = load(corpus)["train"]
    rows = Dataset.from_dict({"text": rows["text"][:], "label": rows["intent"][:]})
    arguments = TrainingArguments(str(WORK / "setfit"), num_iterations=20, seed=seed)
    with meter() as used:
        model = SetFitModel.from_pretrained(encoders.ENGLISH)
        Trainer(model, arguments, train_dataset=rows).train()
    return model.predict, used


SYSTEMS = {
    "nluaug": ours,
    "multilingual": lambda *run: ours(*run, model_name_or_path=encoders.MULTILINGUAL),
    "fine-tuned": lambda *run: ours(*run, model_name_or_path=encoders.ENGLISH, fine_tune=True),
    "setfit": setfit,
}


def measure(system, corpus, seed):
    predict, used = SYSTEMS[system](corpus, seed)
    rows = [row for row in load(corpus)["test"] if row["intent"] != "out_of_scope"]
    found = predict([row["text"] for row in rows])
    right = sum(intent == row["intent"] for intent, row in zip(found, rows, strict=True))
    return {"accuracy": right / len(rows), "cpu_seconds": round(used["cpu_seconds"], 1)}


def main(corpora: list[str], system: str = "nluaug", seeds: int = 2):
    Results("intents").fill(measure, system=[system], corpus=corpora, seed=range(seeds))
