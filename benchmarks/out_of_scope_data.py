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
    real: dict[str, list[tuple[str, str]]]
    off_topic: dict[str, list[str]]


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
    texts, intents = zip(*corpus["train"], strict=True)
    tokens = [text.split() for text in texts]
    train = Dataset.from_dict(
        {
            "tokens": tokens,
            "slots": [["O"] * len(words) for words in tokens],
            "intent": intents,
            "language": ["en"] * len(texts),
        }
    )
    kept, data = _sample(train, seed)
    splits = {"validation": "val", "test": "test"}
    return Bot(
        data,
        {ours: [(t, i) for t, i in corpus[theirs] if i in kept] for ours, theirs in splits.items()},
        {ours: [text for text, _ in corpus[f"oos_{theirs}"]] for ours, theirs in splits.items()},
    )


def massive(folder, seed):
    """The off-topic texts are those of the 20 intents that were left out."""
    corpus = nlu.load_dataset("massive", data_dir=Path(folder) / "massive", language="it")
    kept, data = _sample(corpus["train"], seed)
    rows = {
        split: list(zip(corpus[split]["text"], corpus[split]["intent"], strict=True))
        for split in ("validation", "test")
    }
    return Bot(
        data,
        {split: [(t, i) for t, i in pairs if i in kept] for split, pairs in rows.items()},
        {split: [t for t, i in pairs if i not in kept] for split, pairs in rows.items()},
    )


BOTS = {"clinc": clinc, "massive-it": massive}
