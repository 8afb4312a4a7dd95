"""How many wrong labels does `check` find, when 5% of the rows are given one?

The margins of the cross-validated check were chosen with `--split validation`.
"""

from random import Random

from datasets import Dataset

import nluaug_hf as nlu
from nluaug_hf.core.tags import spans_of, tags_of

from .corpora import load
from .harness import Results

SHARE = 0.05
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


def measure(corpus, split, rows, cross_validate):
    whole = load(corpus)[split].to_list()
    sample = Random(0).sample(whole, min(rows, len(whole)))
    found = {"accused_before": len(accused(sample, cross_validate)) / len(sample)}
    for what in ("intent", "slot"):
        changed, ids = corrupted(sample, what, Random(0))
        named = accused(changed, cross_validate)
        found[f"{what}_found"] = len(named & ids) / len(ids)
        found[f"{what}_precision"] = len(named & ids) / max(1, len(named))
    return found


def main(corpora: list[str], split: str = "train", rows: list[int] = (500, 3000)):
    Results("corrupted_labels").fill(
        measure, corpus=corpora, split=[split], rows=rows, cross_validate=[False, True]
    )
