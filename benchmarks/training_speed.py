"""A step of the whole mBERT on the tuned path, against a stock Trainer on the same batches.

The stock arm is `tuned=False`: the whole embedding table, padded batches, torch's own dropout.
"""

import time

import torch
from transformers import TrainerCallback

from nluaug_hf.training.recipe import load_recipe
from nluaug_hf.training.run import Run

from .corpora import sample
from .harness import WORK, Results

WARM_UP, STEPS = 2, 10


class Clock(TrainerCallback):
    """Times the steps after the warm-up: in CPU time, or by the clock on a GPU."""

    def on_step_end(self, args, state, control, **kwargs):
        self.end = time.process_time()
        if torch.cuda.is_available():
            torch.cuda.synchronize()
            self.end = time.perf_counter()
        if state.global_step == WARM_UP:
            self.start = self.end


def measure(corpus):
    rows, found = sample(corpus, augmentation="slot_sub")["train"].to_list(), {}
    settings = {"max_steps": WARM_UP + STEPS, "linear_head": False, "output_dir": WORK / "steps"}
    # The stock arm goes first, since the tuned one changes how the process keeps freed memory.
    for arm, changes in {"stock": {"tuned": False, "bf16": False}, "tuned": {}}.items():
        clock = Clock()
        Run(load_recipe("mbert", settings | changes), {"train": rows}).train([clock])
        found[f"{arm}_seconds_per_step"] = (clock.end - clock.start) / STEPS
    return found | {"threads": torch.get_num_threads()}


def main(corpora: list[str]):
    Results("training_speed").fill(measure, corpus=corpora)
