"""A whole `nluaug train` command with `auto`: its time and its scores.

OMP_NUM_THREADS=1 python benchmarks/whole_training.py fast fb-es fb-th --data-dir DATA --work WORK
OMP_NUM_THREADS=1 python benchmarks/whole_training.py default fb-es ... --against OLD/bin/nluaug

The time is CPU time, from the start of the program to the saved model, which stays in WORK. With
`--against`, another installation's command runs first on the same data. Finished runs are skipped.
"""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path

import result_files
from samples import CORPORA

SCORES = [f"{s}_{m}" for s in ("validation", "test") for m in ("slot_f1", "intent_accuracy")]


def children_seconds():
    return os.times().children_user + os.times().children_system


def train(command, recipe, corpus, data_dir, folder):
    name, place, language, share = CORPORA[corpus]
    flags = {
        "recipe": recipe,
        "augmentation": "auto",
        "data-dir": Path(data_dir, place),
        "language": language,
        "train-fraction": share,
        "output-dir": folder,
    }
    given = [f"--{flag}={value}" for flag, value in flags.items() if value]
    before = children_seconds()
    subprocess.run([command, "train", name, *given, "--overwrite"], check=True)
    metrics = json.loads((folder / "metrics.json").read_bytes())
    return {
        "version": json.loads((folder / "run.json").read_bytes())["versions"]["nluaug-hf"],
        "cpu_seconds": round(children_seconds() - before),
        "megabytes": round((folder / "model.safetensors").stat().st_size / 1e6),
    } | {name: metrics[name] for name in ("steps", *SCORES)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recipe")
    parser.add_argument("corpora", nargs="+", choices=CORPORA)
    parser.add_argument("--data-dir", required=True)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--against", help="The nluaug command of another version.")
    asked = parser.parse_args()
    commands = {"other": asked.against, "this": Path(sys.executable).with_name("nluaug")}
    for corpus in asked.corpora:
        for installation, command in commands.items():
            key = {"recipe": asked.recipe, "corpus": corpus, "installation": installation}
            if command and not result_files.has("whole_training", key):
                folder = asked.work / "-".join(key.values())
                found = train(command, asked.recipe, corpus, asked.data_dir, folder)
                result_files.add("whole_training", key | found)
