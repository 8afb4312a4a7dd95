"""A step of the whole mBERT in fp32: the tuned path against a stock Trainer, on the same batches.

The stock arm is `tuned=False`: the whole embedding table, padded batches, torch's own dropout.
"""

import time
from timeit import repeat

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


def products(run):
    """The least that a step's dense layers could take on the CPU: at a large product's rate."""
    shown = run.train_set[WARM_UP * run.batch_size :][: STEPS * run.batch_size]
    tokens = sum(len(example["input_ids"]) for example in shown) / STEPS
    dense = (each for each in run.model.encoder.modules() if isinstance(each, torch.nn.Linear))
    square = torch.ones(2000, 2000)
    seconds = min(repeat(lambda: square @ square, timer=time.process_time, number=1))
    # One product forward, and two backward.
    return 3 * tokens * sum(layer.weight.numel() for layer in dense) * seconds / 2000**3


def measure(corpus):
    rows, found = sample(corpus, augmentation="slot_sub")["train"].to_list(), {}
    settings = {"max_steps": WARM_UP + STEPS, "linear_head": False, "output_dir": WORK / "steps"}
    # The stock arm goes first, since the tuned one changes how the process keeps freed memory.
    for arm in ("stock", "tuned"):
        recipe = load_recipe("mbert", settings | {"tuned": arm == "tuned", "bf16": False})
        (run := Run(recipe, {"train": rows})).train([clock := Clock()])
        found[f"{arm}_seconds_per_step"] = (clock.end - clock.start) / STEPS
    return found | {"product_seconds_per_step": products(run), "threads": torch.get_num_threads()}


def main(corpora: list[str]):
    Results("training_speed").fill(measure, corpus=corpora)
