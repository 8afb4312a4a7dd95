"""Time and memory of `check` and `suggest`, from 12,500 to 100,000 rows.

python benchmarks/diagnosis_growth.py DATA WORK

The rows are Slot-Sub's variants of MASSIVE Italian, written as originals. `suggest` runs a tiny
encoder, so that its own work is not hidden by the model's, which is the same for each text. Each
size runs the command in a new process. Finished measurements are skipped.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path

import result_files
from suggest_against_random import CORPORA

import nluaug_hf as nlu
from nluaug_hf.formats import markup

NAME = "diagnosis_growth"
# The first size shows what starting the program costs.
SIZES = (100, 12_500, 25_000, 50_000, 100_000)
COMMANDS = {
    "check": "check {work}/{rows}.tsv --cache-dir {cache}",
    "suggest": "suggest {work}/model {work}/{rows}.txt --output {cache}/next.yml",
    "check --cross-validate": "check {work}/{rows}.tsv --cache-dir {cache} --cross-validate",
}


def tiny_encoder(rows, folder):
    sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
    from tiny import save_encoder

    return save_encoder("bert", sorted({word for row in rows for word in row["tokens"]}), folder)


def prepare(data, work):
    work.mkdir(parents=True, exist_ok=True)
    train = CORPORA["massive-it"](data)["train"]
    rows = nlu.augment(train, nlu.SlotSub(n=20)).shuffle(seed=0).select(range(SIZES[-1])).to_list()
    marked = [f"{markup.render(row, markup.as_link)}\t{row['intent']}\n" for row in rows]
    texts = [f"{row['text']}\n" for row in rows]
    for size in SIZES:
        (work / f"{size}.tsv").write_text("".join(["text\tintent\n", *marked[:size]]))
        (work / f"{size}.txt").write_text("".join(texts[:size]))
    few = train.shuffle(seed=0).select(range(1000))
    with tempfile.TemporaryDirectory() as folder:
        encoder = tiny_encoder(few, Path(folder))
        options = {"max_steps": 500, "learning_rate": 5e-3, "overwrite": True}
        nlu.train(few, model_name_or_path=encoder, output_dir=work / "model", **options)


def measure(command, **values):
    """CPU seconds, and the peak of memory. Linux counts the parent's memory at the fork into that
    peak, so a small process stands between.
    """
    between = (
        "import resource, subprocess, sys;"
        "run = subprocess.run(sys.argv[1:], stdout=subprocess.PIPE, check=False);"
        # `check` exits with 1 when it has findings to print.
        "assert run.stdout or not run.returncode;"
        "used = resource.getrusage(resource.RUSAGE_CHILDREN);"
        "print(used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)"
    )
    with tempfile.TemporaryDirectory() as cache:
        words = [word.format(cache=cache, **values) for word in command.split()]
        printed = subprocess.check_output(
            [sys.executable, "-c", between, Path(sys.executable).with_name("nluaug"), *words],
            env=os.environ | {"OMP_NUM_THREADS": "1", "HF_DATASETS_CACHE": cache},
        )
    seconds, megabytes = map(float, printed.split())
    return {"cpu_seconds": round(seconds, 1), "peak_mb": round(megabytes)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    arguments = parser.parse_args()
    if not (arguments.work / "model" / "config.json").exists():
        prepare(arguments.data, arguments.work)
    for name, rows in product(COMMANDS, SIZES):
        key = {"command": name, "rows": rows}
        if not result_files.has(NAME, key):
            result_files.add(NAME, key | measure(COMMANDS[name], work=arguments.work, rows=rows))
