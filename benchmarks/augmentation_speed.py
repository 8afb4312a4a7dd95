"""Slot-Sub on MASSIVE Italian at several times its size, beside adept-augmentations.

The peer must be importable. Each measurement has a process of its own, with one worker and, unless
it is the hit, an empty cache. The arms take turns, and the median counts.
"""

import multiprocessing
import tempfile

import datasets

import nluaug_hf as nlu

from .corpora import load
from .harness import Results, meter

N = 5
datasets.disable_progress_bars()


def timed(make):
    with meter() as used:
        rows = len(make())
    return {"rows": rows, "rows_per_second": round(rows / used["cpu_seconds"])} | used


def ours(folder, cache):
    source, augment, operation = datasets.load_from_disk(folder), nlu.augment, nlu.SlotSub(n=N)
    return timed(lambda: augment(source, operation, cache_dir=cache))


def adept(folder, _):
    from adept_augmentations import EntitySwapAugmenter

    rows = datasets.load_from_disk(folder).to_dict()
    labels = sorted({tag[2:] for tags in rows["slots"] for tag in tags} - {""})
    names = ["O", *(f"{prefix}-{label}" for label in labels for prefix in "BI")]
    tags = [list(map(names.index, row)) for row in rows["slots"]]
    source = datasets.Dataset.from_dict({"tokens": rows["tokens"], "ner_tags": tags})
    return timed(lambda: EntitySwapAugmenter(source, names).augment(N=N))


def alone(function, *arguments):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(function, arguments)


def main(scales: list[int], turns: int = 3):
    # Without ids a row's id is its position, so every copy gets variants of its own.
    train = load("massive-it")["train"].remove_columns(["id", "source_id"])
    arms = {"nluaug-hf": ours, "cache hit": ours, "adept-augmentations": adept}
    for scale in scales:
        with tempfile.TemporaryDirectory() as scratch:
            datasets.concatenate_datasets([train] * scale).save_to_disk(f"{scratch}/source")
            found = [
                {
                    name: alone(arm, f"{scratch}/source", f"{scratch}/{turn}")
                    for name, arm in arms.items()
                }
                for turn in range(turns)
            ]
        for name in arms:
            middle = sorted((turn[name] for turn in found), key=lambda each: each["cpu_seconds"])
            Results("augmentation_speed").add({"scale": scale, "arm": name}, middle[turns // 2])
