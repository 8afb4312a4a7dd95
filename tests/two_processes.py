"""Run by the launcher in `test_two_processes_train_as_one`. Each process reports what it did."""

import json
import os
import sys
from pathlib import Path

from transformers import TrainerCallback

import nluaug_hf as nlu
from nluaug_hf.publishing import model_card
from nluaug_hf.training import data

folder, options = Path(sys.argv[1]), json.loads(sys.argv[2])
calls, seen = [], {}


def watch(module, name):
    real = getattr(module, name)
    setattr(module, name, lambda *args: calls.append(name) or real(*args))


watch(data, "ready_for_run")
watch(model_card, "model_card")


class Spy(TrainerCallback):
    def on_train_end(self, args, state, control, model, **kwargs):
        seen.update(args=args, model=model)


metrics = nlu.train("demo", output_dir=folder / "model", callbacks=[Spy()], **options)
report = {
    "world_size": seen["args"].world_size,
    "batch": seen["args"].per_device_train_batch_size,
    "weights": [parameter.sum().item() for parameter in seen["model"].parameters()],
    "calls": calls,
    "metrics": metrics,
}
(folder / f"rank{os.environ['RANK']}.json").write_text(json.dumps(report))
