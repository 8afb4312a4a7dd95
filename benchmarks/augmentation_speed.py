"""Slot-Sub's speed and memory on MASSIVE Italian at 1, 10 and 100 times its size.

python benchmarks/augmentation_speed.py --data-dir MASSIVE

Run it on a quiet machine. If `adept_augmentations` can be imported, it is timed beside ours.
Each measurement gets its own process, with one worker and, unless it is the hit, an empty cache.
The short ones take turns, and the median counts.
"""

import argparse
import importlib.util
import multiprocessing
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import datasets
import result_files

import nluaug_hf as nlu
from nluaug_hf import augment, load_dataset

N = 5
datasets.disable_progress_bars()


def memory_gb(field):
    """Not getrusage, whose peak a new process inherits from its parent."""
    status = dict(line.split(":") for line in Path("/proc/self/status").read_text().splitlines())
    return int(status[field].split()[0]) * 1024 / 1e9


def timed(function):
    start = time.perf_counter()
    rows = len(function())
    seconds = time.perf_counter() - start
    return {
        "rows": rows,
        "seconds": seconds,
        "rows_per_second": round(rows / seconds),
        # The peak counts the pages of mapped Arrow files, which the system can drop at any time.
        "peak_gb": memory_gb("VmHWM"),
        "heap_gb": memory_gb("RssAnon"),
    }


def ours(folder, cache):
    source = datasets.load_from_disk(folder)
    return timed(lambda: augment(source, nlu.SlotSub(n=N), cache_dir=cache))


def by_name(data_dir, cache):
    options = {
        "data_dir": data_dir,
        "language": "it",
        "augmentation": "slot_sub",
        "cache_dir": cache,
    }
    return timed(lambda: load_dataset("massive", **options)["train"])


def adept(folder):
    from adept_augmentations import EntitySwapAugmenter

    rows = datasets.load_from_disk(folder).to_dict()
    labels = sorted({tag[2:] for tags in rows["slots"] for tag in tags} - {""})
    names = ["O", *(f"{prefix}-{label}" for label in labels for prefix in "BI")]
    ids = {name: number for number, name in enumerate(names)}
    tags = [[ids[tag] for tag in row] for row in rows["slots"]]
    source = datasets.Dataset.from_dict({"tokens": rows["tokens"], "ner_tags": tags})
    return timed(lambda: EntitySwapAugmenter(source, names).augment(N=N))


def alone(function, *arguments):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(function, arguments)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir")
    parser.add_argument("--scales", type=int, nargs="+", default=[1, 10, 100])
    arguments = parser.parse_args()
    train = load_dataset("massive", data_dir=arguments.data_dir, language="it", split="train")
    results = []
    for scale in arguments.scales:
        with tempfile.TemporaryDirectory() as scratch:
            folder, cache = f"{scratch}/source", f"{scratch}/cache"
            # Without ids a row's id is its position, so every copy gets variants of its own.
            copies = datasets.concatenate_datasets(
                [train.remove_columns(["id", "source_id"])] * scale
            )
            copies.save_to_disk(folder)
            key = {"scale": scale, "source_rows": len(copies)}
            arms = defaultdict(list)
            for turn in range(5 if scale == 1 else 3 if scale <= 10 else 1):
                for name in ("nluaug-hf", "cache hit"):
                    arms[name].append(alone(ours, folder, f"{cache}{turn}"))
                if scale <= 10 and importlib.util.find_spec("adept_augmentations"):
                    arms["adept-augmentations"].append(alone(adept, folder))
            for name, turns in arms.items():
                median = sorted(turns, key=lambda result: result["seconds"])[len(turns) // 2]
                results.append(key | {"arm": name, "turns": len(turns)} | median)
            if scale == 1:
                alone(by_name, arguments.data_dir, cache)
                results.append(
                    key | {"arm": "load_dataset hit"} | alone(by_name, arguments.data_dir, cache)
                )
    result_files.replace("augmentation_speed", results)
