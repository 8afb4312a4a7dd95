"""The tuned path against a stock Trainer with dynamic padding, on the same batches.

python benchmarks/training_speed.py --data-dir FB

Run it on a quiet machine. Each arm gets its own process, so that its peak memory is its own.
The stock arm is `tuned=False`: the whole embedding table, padded batches, torch's own dropout.
"""

import argparse
import multiprocessing
import resource
import tempfile
import time

import result_files
import torch
from transformers import TrainerCallback
from whole_encoders import MBERT

import nluaug_hf as nlu
from nluaug_hf.training.tuning import has_fast_bf16

WARM_UP = 2
ON_GPU = torch.cuda.is_available()


def now():
    if ON_GPU:
        torch.cuda.synchronize()
    return time.perf_counter()


class Clock(TrainerCallback):
    """Times the steps after the warm-up, and counts the useful work in them."""

    def on_train_begin(self, args, state, control, model, **kwargs):
        self.tokens = 0
        model.register_forward_pre_hook(self.count, with_kwargs=True)
        linear = [m for m in model.encoder.modules() if isinstance(m, torch.nn.Linear)]
        # Forward and two backward products, of a multiplication and an addition each.
        self.flops_per_token = 6 * sum(module.weight.numel() for module in linear)

    def count(self, model, args, kwargs):
        self.tokens += int(kwargs["attention_mask"].sum())

    def on_step_end(self, args, state, control, **kwargs):
        if state.global_step == WARM_UP:
            self.start, self.tokens = now(), 0
        self.end = now()


def arm(corpus, data_dir, steps, settings):
    clock = Clock()
    train = nlu.load_dataset(
        corpus, data_dir=data_dir, train_fraction=0.1, augmentation="slot_sub"
    )["train"]
    options = {
        **MBERT,
        "validation_fraction": 0,
        "checkpoint_minutes": None,
        "disable_tqdm": True,
        "callbacks": [clock],
    }
    with tempfile.TemporaryDirectory() as folder:
        nlu.train(train, output_dir=folder, max_steps=WARM_UP + steps, **options, **settings)
    seconds = clock.end - clock.start
    peak = (
        torch.cuda.max_memory_allocated()
        if ON_GPU
        else resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
    )
    gflops = clock.tokens * clock.flops_per_token / seconds / 1e9
    return {"seconds_per_step": seconds / steps, "peak_gb": peak / 1e9, "gflops": gflops}


def matrix_peak(dtype, size):
    matrix = torch.randn(size, size, dtype=dtype, device="cuda" if ON_GPU else "cpu")
    best = float("inf")
    for _ in range(5):
        start = now()
        matrix @ matrix.T
        best = min(best, now() - start)
    return 2 * size**3 / best / 1e9


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir")
    parser.add_argument("--steps", type=int, default=20)
    arguments = parser.parse_args()
    fast_bf16 = has_fast_bf16(on_cpu=not ON_GPU)
    size = 8192 if ON_GPU else 2048
    machine = {
        "device": torch.cuda.get_device_name()
        if ON_GPU
        else torch.cpu.get_capabilities()["cpu_name"],
        "threads": torch.get_num_threads(),
        "has_bf16": fast_bf16,
        "fp32_peak_gflops": matrix_peak(torch.float32, size),
        "bf16_peak_gflops": matrix_peak(torch.bfloat16, size if fast_bf16 else 512),
    }
    arms = {"stock fp32": {"tuned": False, "bf16": False}, "tuned": {}}
    if fast_bf16:
        arms["stock bf16"] = {"tuned": False, "bf16": True}
    results = [machine]
    for corpus in ("fb-es", "fb-th"):
        for name, settings in arms.items():
            with multiprocessing.get_context("spawn").Pool(1) as pool:
                result = pool.apply(arm, (corpus, arguments.data_dir, arguments.steps, settings))
            results.append({"corpus": corpus, "arm": name, "steps": arguments.steps} | result)
    result_files.replace("training_speed_bf16" if fast_bf16 else "training_speed", results)
