"""An exported model against the one that it was made from: size, scores and speed.

python benchmarks/export.py fast FB WORK
python benchmarks/export.py default FB WORK --measure timings

The recipe is trained once, into WORK, for 150 steps on a tenth of FB Spanish. Timings are taken
in turns in one run, on test texts, with as many threads as OMP_NUM_THREADS or the machine has.
More than one thread needs a quiet machine. What is measured replaces its earlier figures in
results/export.jsonl.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

import result_files
import torch

import nluaug_hf as nlu

SINGLE_TEXTS, FILE_TEXTS, TURNS = 60, 300, 3


def clock():
    """One thread is timed by the CPU time that it uses, which other programs disturb less."""
    if torch.get_num_threads() > 1:
        return time.perf_counter()
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def seconds(action, *given):
    start = clock()
    action(*given)
    return clock() - start


def in_turns(slow, quick):
    """The median of each one's timings, which alternate so that a busy moment slows both."""
    timings = [(slow(), quick()) for _ in range(TURNS)]
    return [median(side) for side in zip(*timings, strict=True)]


def first_answer(folder, text):
    command = [Path(sys.executable).with_name("nluaug"), "predict", folder, text]
    return seconds(lambda: subprocess.run(command, check=True, capture_output=True))


def timings(model, exported, texts):
    pipeline, predictor = nlu.pipeline(model, device="cpu"), nlu.Predictor(exported)
    singles, file = texts[:SINGLE_TEXTS], texts[:FILE_TEXTS]
    # The bare encoder is given ids that are ready; the predictor goes from text to slots.
    ids = [torch.tensor([e.windows[0].input_ids]) for e in pipeline.interpreter.encoder(singles)]
    with torch.inference_mode():
        one_text = in_turns(
            lambda: 1000 * median(seconds(pipeline.model.encoder, each) for each in ids),
            lambda: 1000 * median(seconds(predictor, text) for text in singles),
        )
    measured = {
        "one_text_ms": one_text,
        "file_s": in_turns(lambda: seconds(pipeline, file), lambda: seconds(predictor, file)),
        "first_answer_s": in_turns(
            lambda: first_answer(model, texts[0]), lambda: first_answer(exported, texts[0])
        ),
    }
    result = {"threads": torch.get_num_threads()}
    for name, (original, ours) in measured.items():
        ratio = f"{name.rpartition('_')[0]}_ratio"
        result |= {f"original_{name}": original, name: ours, ratio: original / ours}
    return result


def scores(model, exported, test):
    result = {"test_rows": len(test)}
    for prefix, predict in (("original_", nlu.pipeline(model)), ("", nlu.Predictor(exported))):
        found = nlu.score(predict(test["text"]), test)
        result |= {prefix + name: found[name] for name in ("slot_f1", "intent_accuracy")}
    return result


def trained(recipe, data_dir, work):
    folder = work / recipe
    if not (folder / "config.json").exists():
        data = nlu.load_dataset("fb-es", data_dir=data_dir, train_fraction=0.1)
        data["validation"] = data["validation"].shuffle(seed=0).select(range(300))
        del data["test"]
        nlu.train(data, recipe=recipe, max_steps=150, eval_steps=150, output_dir=folder)
    return folder


def measure(model, data, measures):
    test = data["test"]
    with tempfile.TemporaryDirectory() as scratch:
        exported = Path(scratch, "exported")
        facts = nlu.export(model, exported, texts=data["validation"]["text"])
        kept = ("original_megabytes", "megabytes", "pieces", "same_intent", "same_slots")
        result = {name: facts[name] for name in kept}
        if "scores" in measures:
            result |= scores(model, exported, test)
        if "timings" in measures:
            texts = list(dict.fromkeys(test["text"]))
            result |= timings(model, exported, Random(0).sample(texts, len(texts)))
    return result


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recipe")
    parser.add_argument("data_dir")
    parser.add_argument("work", type=Path)
    parser.add_argument("--model", help="A model of this recipe and corpus, to train none.")
    both = ("scores", "timings")
    parser.add_argument("--measure", nargs="*", default=both, help="Any of: scores timings")
    arguments = parser.parse_args()
    model = arguments.model or trained(arguments.recipe, arguments.data_dir, arguments.work)
    if arguments.measure:
        data = nlu.load_dataset("fb-es", data_dir=arguments.data_dir)
        result = measure(model, data, arguments.measure)
        records = {record["recipe"]: record for record in result_files.read("export")}
        records.setdefault(arguments.recipe, {"recipe": arguments.recipe}).update(result)
        result_files.replace("export", list(records.values()))
