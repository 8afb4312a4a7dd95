"""An exported model against the one that it was made from: speed, size and scores.

python benchmarks/export.py fast MODEL massive --data-dir MASSIVE --language it

MODEL was trained on that corpus. All timings are taken in turns in this one run, on test texts,
with as many threads as OMP_NUM_THREADS or the machine has. Run it on a quiet machine. It replaces
the line of that name in results/export.jsonl.
"""

import argparse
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

SINGLE_TEXTS, FILE_TEXTS, TURNS = 100, 500, 3


def seconds(action, *given):
    start = time.perf_counter()
    action(*given)
    return time.perf_counter() - start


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


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name")
    parser.add_argument("model")
    parser.add_argument("corpus")
    parser.add_argument("--data-dir")
    parser.add_argument("--language")
    parser.add_argument("--only", choices=("timings", "scores"), help="Keep the other as it is.")
    arguments = parser.parse_args()
    data = nlu.load_dataset(
        arguments.corpus, data_dir=arguments.data_dir, language=arguments.language
    )
    records = {record["name"]: record for record in result_files.read("export")}
    record = records.setdefault(arguments.name, {"name": arguments.name})
    with tempfile.TemporaryDirectory() as scratch:
        exported = Path(scratch, "exported")
        facts = nlu.export(arguments.model, exported, texts=data["validation"]["text"])
        record |= {"corpus": arguments.corpus, "language": arguments.language}
        record |= {name: facts[name] for name in ("original_megabytes", "megabytes", "pieces")}
        record |= {name: facts[name] for name in ("same_intent", "same_slots")}
        if arguments.only != "timings":
            record |= scores(arguments.model, exported, data["test"])
        if arguments.only != "scores":
            texts = list(dict.fromkeys(data["test"]["text"]))
            record |= timings(arguments.model, exported, Random(0).sample(texts, len(texts)))
    result_files.replace("export", list(records.values()))
