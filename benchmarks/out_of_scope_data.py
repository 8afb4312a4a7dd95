"""Small bots with off-topic texts, sampled from CLINC150 and MASSIVE Italian."""

import json
from dataclasses import dataclass
from pathlib import Path
from random import Random

from datasets import Dataset, DatasetDict

import nluaug_hf as nlu

INTENTS, ROWS_PER_INTENT = 40, 10


@dataclass
class Bot:
    """`data` is what the user has: ten rows an intent, of which one is for validation.

    `real` and `off_topic` have the corpus's own `validation` and `test` rows, which never train.
    """

    data: DatasetDict
    real: dict[str, list[dict]]
    off_topic: dict[str, list[dict]]


def _sample(train, seed):
    positions = {}
    for position, intent in enumerate(train["intent"]):
        positions.setdefault(intent, []).append(position)
    random = Random(seed)
    enough = sorted(name for name, rows in positions.items() if len(rows) >= ROWS_PER_INTENT)
    chosen = {
        name: random.sample(positions[name], ROWS_PER_INTENT)
        for name in random.sample(enough, INTENTS)
    }
    return set(chosen), DatasetDict(
        train=train.select([position for rows in chosen.values() for position in rows[1:]]),
        validation=train.select([rows[0] for rows in chosen.values()]),
    )


def clinc(folder, seed):
    """The off-topic texts are CLINC's own, which belong to none of its 150 intents."""
    corpus = json.loads((Path(folder) / "clinc" / "data_small.json").read_text())

    def rows(part):
        words = [(text.split(), intent) for text, intent in corpus[part]]
        return [
            {
                "text": " ".join(w),
                "tokens": w,
                "slots": ["O"] * len(w),
                "intent": intent,
                "language": "en",
            }
            for w, intent in words
        ]

    kept, data = _sample(Dataset.from_list(rows("train")), seed)
    parts = {"validation": "val", "test": "test"}
    return Bot(
        data,
        {split: [r for r in rows(part) if r["intent"] in kept] for split, part in parts.items()},
        {split: rows(f"oos_{part}") for split, part in parts.items()},
    )


def massive(folder, seed):
    """The off-topic texts are those of the 20 intents that were left out."""
    corpus = nlu.load_dataset("massive", data_dir=Path(folder) / "massive", language="it")
    kept, data = _sample(corpus["train"], seed)
    parts = {split: corpus[split].to_list() for split in ("validation", "test")}
    return Bot(
        data,
        {split: [r for r in rows if r["intent"] in kept] for split, rows in parts.items()},
        {split: [r for r in rows if r["intent"] not in kept] for split, rows in parts.items()},
    )


BOTS = {"clinc": clinc, "massive-it": massive}
