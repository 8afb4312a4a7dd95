"""Every feature through Python and the command line, on a small and a large input.

OMP_NUM_THREADS=1 python benchmarks/speed.py DATA WORK --against OLD/bin/python

The rows are MASSIVE Hindi's, to which no speed was tuned. The encoder is tiny, so that the
package's own work is not hidden by the model's. Times are CPU seconds with an empty cache: in
Python after the imports, and on the command line with them. With `--against`, the Python calls
that an older version has are timed there too. `--features million` reads a log of a million lines.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import result_files
from diagnosis_growth import measure, tiny_encoder

import nluaug_hf as nlu
from nluaug_hf.formats import markup

SIZES = {"small": 300, "large": 11_000}
TRAINING = "model_name_or_path='encoder', max_steps=50, output_dir='{cache}/out'"
TRAINING_FLAGS = "--model-name-or-path encoder --max-steps 50 --output-dir {cache}/out"
ASKING, ASKING_FLAGS = "model='m', requests='{cache}/r'", "--model m --requests {cache}/r"
# Each feature's Python call, and its command.
FEATURES = {
    "load": ("load_dataset(rows)", None),
    "slot_sub": (
        "save(augment(load_dataset(rows)), '{cache}/out.jsonl')",
        "augment {rows} --output {cache}/out.jsonl",
    ),
    "auto": (
        "load_dataset(rows, augmentation='auto')",
        "augment {rows} --augmentation auto --output {cache}/out.parquet",
    ),
    "preview": ("str(preview(augment(load_dataset(rows))))", "preview {rows}"),
    "check": ("list(check(rows))", "check {rows}"),
    "generate": (
        f"load_dataset(rows, augmentation=Generate({ASKING}))",
        f"generate {{rows}} {ASKING_FLAGS}",
    ),
    "label": (f"label(log, 'other.tsv', {ASKING})", f"label {{log}} other.tsv {ASKING_FLAGS}"),
    "train": (f"train(rows, {TRAINING})", f"train {{rows}} {TRAINING_FLAGS}"),
    "compare": (
        f"compare(rows, seeds=1, folds=2, {TRAINING})",
        f"compare {{rows}} --seeds 1 --folds 2 {TRAINING_FLAGS}",
    ),
    "predict": ("pipeline('model')(texts)", "predict model --file {log}"),
    "evaluate": ("evaluate('model', rows)", "evaluate model {rows}"),
    "suggest": ("suggest('model', log)", "suggest model {log} --output {cache}/next.yml"),
    "export": (
        "export('model', '{cache}/bot', texts=texts)",
        "export model {cache}/bot --texts {log}",
    ),
    "predict, exported": ("Predictor('bot')(texts)", "predict bot --file {log}"),
}
IN_THE_OLDER = {"load", "slot_sub", "auto", "preview", "train"}
# The first call is not timed. It imports what the feature needs.
TIMER = """
import json, sys, tempfile, time, datasets, nluaug_hf as nlu
names = {name: getattr(nlu, name) for name in nlu.__all__ if name in sys.argv[1]}
seconds = {}
for size in ("small", "small", "large"):
    texts = open(f"{size}.txt", encoding="utf-8").read().splitlines()
    with tempfile.TemporaryDirectory() as cache:
        datasets.config.HF_DATASETS_CACHE, start = cache, time.process_time()
        given = {"rows": f"{size}.tsv", "log": f"{size}.txt", "texts": texts}
        try:
            eval(sys.argv[1].format(cache=cache), names | given)
        except nlu.UsageError as error:
            assert str(error).startswith("Wrote"), error
        seconds[size] = round(time.process_time() - start, 2)
print(json.dumps(seconds))
"""


def prepare(data):
    """Write the inputs into the current folder."""
    corpus = nlu.load_dataset("massive", data_dir=data / "massive", language="hi")
    rows = corpus["train"].shuffle(seed=0).to_list()
    parts = {name: rows[:size] for name, size in SIZES.items()} | {"other": rows[-500:]}
    for name, part in parts.items():
        marked = (f"{markup.render(row, markup.as_link)}\t{row['intent']}\n" for row in part)
        Path(f"{name}.tsv").write_text("".join(["text\tintent\n", *marked]), "utf-8")
        Path(f"{name}.txt").write_text("".join(f"{row['text']}\n" for row in part), "utf-8")
    with Path("million.txt").open("w", encoding="utf-8") as log:
        log.writelines(f"{rows[n % len(rows)]['text']} {n}\n" for n in range(1_000_000))
    shutil.rmtree("encoder", ignore_errors=True)
    tiny_encoder(rows[:1000], Path("encoder"))
    options = {"max_steps": 400, "learning_rate": 5e-3, "overwrite": True}
    nlu.train("other.tsv", model_name_or_path="encoder", output_dir="model", **options)
    nlu.export("model", "bot", overwrite=True)


def in_python(python, call):
    printed = subprocess.check_output([python, "-c", TIMER, call], text=True)
    return json.loads(printed.splitlines()[-1])


def on_command_line(command, size):
    return measure(command, rows=f"{size}.tsv", log=f"{size}.txt")


def timings(feature, against):
    if feature == "million":
        return {size: on_command_line(FEATURES["label"][1], size) for size in ("large", "million")}
    call, command = FEATURES[feature]
    found = {"python": in_python(sys.executable, call)}
    if against and feature in IN_THE_OLDER:
        found["older"] = in_python(against, call)
    return found | {size: on_command_line(command, size) for size in SIZES if command}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=lambda path: Path(path).resolve())
    parser.add_argument("work", type=Path)
    parser.add_argument("--against", type=os.path.abspath, help="An older version's Python.")
    everything = [*FEATURES, "million"]
    parser.add_argument("--features", nargs="+", choices=everything, default=everything)
    asked = parser.parse_args()
    asked.work.mkdir(parents=True, exist_ok=True)
    os.chdir(asked.work)
    if not Path("bot").exists():
        prepare(asked.data)
    for feature in asked.features:
        others = [record for record in result_files.read("speed") if record["feature"] != feature]
        result_files.replace(
            "speed", [*others, {"feature": feature} | timings(feature, asked.against)]
        )
