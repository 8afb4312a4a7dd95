"""How many wrong labels does `check` find, when 5% of the rows are given one?

python benchmarks/corrupted_labels.py DATA

DATA holds `fb`, `snips` and `massive`. Finished lines in results/corrupted_labels.jsonl are
skipped. The margins of the cross-validated check were chosen with `--split validation`.
"""

import argparse
import random
from itertools import product
from pathlib import Path

import result_files
from datasets import Dataset
from suggest_against_random import CORPORA

import nluaug_hf as nlu
from nluaug_hf.core.tags import spans_of, tags_of

NAME, SHARE = "corrupted_labels", 0.05
# The findings that say that a label is wrong.
KINDS = ("conflict", "inconsistent_slot", "mislabelled")


def corrupt_intent(row, intents, labels, rng):
    return {"intent": rng.choice([name for name in intents if name != row["intent"]])}


def corrupt_slot(row, intents, labels, rng):
    """One slot is dropped, given another label, or has an edge moved by a word."""
    spans, tags = list(spans_of(tuple(row["slots"]))), row["slots"]
    start, end, label = spans.pop(rng.randrange(len(spans)))
    moved = [(start + 1, end), (start, end - 1)] if end - start > 1 else []
    moved += [(start - 1, end)] * (start > 0 and tags[start - 1] == "O")
    moved += [(start, end + 1)] * (end < len(tags) and tags[end] == "O")
    ways = [[], [(start, end, rng.choice([name for name in labels if name != label]))]]
    ways += [[(*rng.choice(moved), label)]] if moved else []
    return {"slots": tags_of(spans + rng.choice(ways), len(tags))}


def corrupted(rows, what, rng):
    """The rows, and the ids of those that were changed."""
    intents = sorted({row["intent"] for row in rows})
    labels = sorted({tag[2:] for row in rows for tag in row["slots"]} - {""})
    eligible = [row["id"] for row in rows if what == "intent" or set(row["slots"]) != {"O"}]
    ids = set(rng.sample(eligible, round(SHARE * len(rows))))
    change = {"intent": corrupt_intent, "slot": corrupt_slot}[what]
    return [r | change(r, intents, labels, rng) if r["id"] in ids else r for r in rows], ids


def accused(rows, cross_validate):
    findings = nlu.check(Dataset.from_list(rows), cross_validate=cross_validate)
    return {example.id for found in findings if found.kind in KINDS for example in found.examples}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", default="train")
    parser.add_argument("--rows", nargs="+", type=int, default=[500, 3000])
    arguments = parser.parse_args()
    for corpus in CORPORA:
        split = CORPORA[corpus](arguments.data)[arguments.split].to_list()
        for size, cross_validate in product(arguments.rows, (False, True)):
            key = {"corpus": corpus, "split": arguments.split, "rows": min(size, len(split))}
            key |= {"cross_validate": cross_validate}
            if result_files.has(NAME, key):
                continue
            rows = random.Random(0).sample(split, key["rows"])
            result = {"accused_before": len(accused(rows, cross_validate)) / len(rows)}
            for what in ("intent", "slot"):
                changed, ids = corrupted(rows, what, random.Random(0))
                named = accused(changed, cross_validate)
                result[f"{what}_found"] = len(named & ids) / len(ids)
                result[f"{what}_precision"] = len(named & ids) / max(1, len(named))
            result_files.add(NAME, key | result)
