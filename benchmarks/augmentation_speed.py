"""Slot-Sub on copies of MASSIVE Italian, in turns with adept-augmentations (to be installed)."""

import tempfile
from statistics import median

import datasets
from adept_augmentations import EntitySwapAugmenter

import nluaug_hf as nlu
from nluaug_hf.core.tags import tag_set

from .corpora import load
from .harness import Results, meter

N, TURNS = 5, 3


def measure(copies):
    # Without ids a row's id is its position, so every copy gets variants of its own.
    train = load("massive-it")["train"].remove_columns(["id", "source_id"])
    ours = datasets.concatenate_datasets([train] * copies)
    names = tag_set(tag[2:] for tags in train["slots"] for tag in tags if tag != "O")
    numbered = [list(map(names.index, tags)) for tags in ours["slots"]]
    theirs = datasets.Dataset.from_dict({"tokens": ours["tokens"][:], "ner_tags": numbered})
    arms = {
        "ours": lambda cache: nlu.augment(ours, nlu.SlotSub(n=N), cache_dir=cache),
        "adept": lambda _: EntitySwapAugmenter(theirs, names).augment(N=N),
    }
    rates = {name: [] for name in arms}
    for name in [*arms] * TURNS:
        with tempfile.TemporaryDirectory() as cache, meter() as used:
            rows = len(arms[name](cache))
        rates[name].append(rows / used["cpu_seconds"])
    return {f"{name}_rows_per_second": round(median(rates[name])) for name in arms}


def main(copies: list[int]):
    Results("augmentation_speed").fill(measure, copies=copies)
