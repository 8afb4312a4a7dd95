"""How many variants Crop and Rotate make of a tenth of a corpus, and whether a slot breaks.

PARSERS is a folder from `nluaug train-parser`.
"""

from functools import partial
from pathlib import Path

import nluaug_hf as nlu
from nluaug_hf.core.tags import spans_of

from .corpora import load
from .harness import Results


def values(row):
    spans = spans_of(tuple(row["slots"]))
    return sorted((label, row["tokens"][start:end]) for start, end, label in spans)


def measure(parsers, corpus):
    train = nlu.parse(load(corpus, train_fraction=0.1)["train"], parser=parsers)
    sources = {row["id"]: row for row in train.to_list()}
    found = {"rows": len(train), "broken_slots": 0}
    for name in ("crop", "rotate"):
        made = [row for row in nlu.augment(train, name).to_list() if row["id"] not in sources]
        found[name] = len(made)
        found[f"{name}_reach"] = len({row["source_id"] for row in made}) / len(train)
        for row in made:
            ours, theirs = values(row), values(sources[row["source_id"]])
            is_whole = ours == theirs if name == "rotate" else all(v in theirs for v in ours)
            found["broken_slots"] += not is_whole
    return found


def main(parsers: Path, corpora: list[str]):
    Results("tree_operations").fill(partial(measure, parsers), corpus=corpora)
