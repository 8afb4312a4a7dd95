"""A whole `nluaug train` command on a small sample: its scores, its time and its size.

The models stay in the work folder, for the other benchmarks. `--command` names the `nluaug` of
another installation, which is then measured in place of this one.
"""

import json
import subprocess
from pathlib import Path

from .corpora import CORPORA, located
from .harness import NLUAUG, WORK, Results, meter_command

SCORES = [f"{s}_{m}" for s in ("validation", "test") for m in ("slot_f1", "intent_accuracy")]


def folder_of(corpus, seed, recipe="default"):
    return WORK / f"{recipe}-{corpus}-{seed}"


def main(corpora: list[str], recipe: str = "default", seeds: int = 2, command: Path = NLUAUG):
    def measure(version, recipe, seed, corpus):
        source, options = located(corpus)
        folder = folder_of(corpus, seed, recipe if command == NLUAUG else f"{recipe}-{version}")
        options |= {"recipe": recipe, "seed": seed, "output_dir": folder}
        options["train_fraction"] = CORPORA[corpus].share
        flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
        used = meter_command(command, "train", source, *flags, "--overwrite")
        metrics = json.loads((folder / "metrics.json").read_bytes())
        return {name: metrics[name] for name in ("steps", *SCORES)} | {
            "cpu_seconds": round(used["cpu_seconds"]),
            "megabytes": round((folder / "model.safetensors").stat().st_size / 1e6),
        }

    version = subprocess.check_output([command, "--version"], text=True).strip()
    axes = {"version": [version], "recipe": [recipe], "seed": range(seeds), "corpus": corpora}
    Results("recipes").fill(measure, **axes)
