"""How much slower a training step is when another program takes one core, or with many labels.

python benchmarks/busy_core.py --recipe fast

Run it on a quiet machine. The results go to results/busy_core.jsonl.
"""

import argparse
import multiprocessing
import statistics
import time
from contextlib import contextmanager, nullcontext

import result_files
import torch
from transformers import TrainerCallback

from nluaug_hf.training.data import prepare_rows
from nluaug_hf.training.recipe import load_recipe
from nluaug_hf.training.run import Run

WARM_UP = 2


class Clock(TrainerCallback):
    def __init__(self):
        self.seconds = []

    def on_step_begin(self, *args, **kwargs):
        self.began = time.perf_counter()

    def on_step_end(self, *args, **kwargs):
        self.seconds.append(time.perf_counter() - self.began)


def spin():
    while True:
        pass


@contextmanager
def one_core_taken():
    other = multiprocessing.Process(target=spin, daemon=True)
    other.start()
    try:
        yield
    finally:
        other.terminate()
        other.join()


def with_labels(rows, count):
    """The same texts over and over, with one of `count` labels on the first word."""
    return [
        row | {"id": str(n), "source_id": str(n), "slots": [f"B-{n % count}", *tail]}
        for n, row in zip(range(1000), rows * 1000, strict=False)
        for tail in [["O"] * (len(row["tokens"]) - 1)]
    ]


def seconds_per_step(recipe, rows):
    clock = Clock()
    Run(recipe, {"train": rows}).train([clock])
    return statistics.mean(clock.seconds[WARM_UP:])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--recipe", default="fast")
    parser.add_argument("--steps", type=int, default=10)
    arguments = parser.parse_args()
    settings = {"output_dir": "unused", "use_cpu": True, "augmentation": None}
    recipe = load_recipe(arguments.recipe, settings | {"max_steps": WARM_UP + arguments.steps})
    demo = prepare_rows("demo", recipe)["train"]
    result = {"recipe": arguments.recipe, "threads": torch.get_num_threads()}
    for name, rows, load in (
        ("idle", demo, nullcontext),
        ("one_core_taken", demo, one_core_taken),
        ("200_labels", with_labels(demo, 200), nullcontext),
        ("1000_labels", with_labels(demo, 1000), nullcontext),
    ):
        with load():
            result[name] = seconds_per_step(recipe, rows)
    result["busy_ratio"] = result["one_core_taken"] / result["idle"]
    result["labels_ratio"] = result["1000_labels"] / result["200_labels"]
    result_files.add("busy_core", result)
