"""Run by the launcher in `test_two_processes_train_as_one`. Each process reports what it did."""

import json
import os
import sys
from pathlib import Path

import nluaug_hf as nlu
from nluaug_hf.training import run

folder, options = Path(sys.argv[1]), json.loads(sys.argv[2])
calls, trainers = [], []


def watch(name):
    real = getattr(run, name)
    setattr(run, name, lambda *args: calls.append(name) or real(*args))


watch("prepare_rows")
watch("model_card")
run.report_progress = trainers.append
metrics = nlu.train("demo", output_dir=folder / "model", **options)
(trainer,) = trainers
report = {
    "world_size": trainer.args.world_size,
    "batch": trainer.args.per_device_train_batch_size,
    "weights": [parameter.sum().item() for parameter in trainer.model.parameters()],
    "calls": calls,
    "metrics": metrics,
}
(folder / f"rank{os.environ['RANK']}.json").write_text(json.dumps(report))
