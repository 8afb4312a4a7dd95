"""A trained model beside its export, its student, fastText and Rasa's DIET, on the test rows.

The models are those that `recipes` leaves in the work folder. `peer` needs the Python
of an environment that has fasttext or rasa.
"""

import json
import subprocess
import sys
from functools import cache
from importlib import import_module
from itertools import product
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

import torch
from transformers import AutoModel

import nluaug_hf as nlu
from nluaug_hf.training.encoders import MULTILINGUAL

from .corpora import CORPORA, load, sample
from .harness import WORK, Results, meter, meter_command
from .recipes import folder_of
from .serving import ENVIRONMENT
from .typing_habits import habits, typed

RESULTS, SCORES = Results("export"), ("slot_f1", "intent_accuracy")


def folder(corpus, arm):
    return folder_of(corpus, 0) if arm == "model" else WORK / f"{arm}-{corpus}"


def scores(predictions, rows):
    return {name: nlu.score(predictions, rows)[name] for name in SCORES}


def answered(python, kind, path, texts):
    """In a process of its own, whose memory is then the model's."""
    words = [python, Path(__file__).with_name("in_one_process.py"), kind, path]
    printed = subprocess.check_output(words, input=json.dumps(texts), text=True)
    return json.loads(printed.splitlines()[-1])


def plain_pass(encoded):
    """All twelve layers, which are given ready ids."""
    encoder = AutoModel.from_pretrained(MULTILINGUAL)
    ids = {each.text: torch.tensor([each.windows[0].input_ids]) for each in encoded}
    return torch.inference_mode()(lambda text: encoder(ids[text]))


def speed_up(ours, theirs, texts):
    """The two take turns of 20 texts."""
    times = {ours: [], theirs: []}
    for first, predict in product(range(0, len(texts), 20), times):
        for text in texts[first : first + 20]:
            start = process_time()
            predict(text)
            times[predict].append(process_time() - start)
    return median(times[theirs]) / median(times[ours])


def measure(corpus, arm):
    data, path, model = sample(corpus), folder(corpus, arm), folder(corpus, "model")
    if arm == "model":
        metrics = json.loads((path / "metrics.json").read_bytes())
        return {name: metrics[f"test_{name}"] for name in SCORES}
    # The texts of the whole training split stand in for a bot's log.
    log = load(corpus)["train"].select_columns("text") if arm == "distill-log" else None
    with meter() as used:
        if arm == "export":
            nlu.export(model, path, overwrite=True)
        else:
            data["validation"] = data["validation"].shuffle(seed=0).select(range(300))
            nlu.distill(model, data, output_dir=path, extra=log, overwrite=True)
    predictions = nlu.Predictor(path)(data["test"]["text"][:])
    return scores(predictions, data["test"]) | {"cpu_seconds": used["cpu_seconds"]}


def ours(corpora: list[str]):
    RESULTS.fill(measure, corpus=corpora, arm=["model", "export", "distill", "distill-log"])


def measure_costs(corpus, arm):
    path, texts = folder(corpus, arm), Random(0).sample(load(corpus)["test"]["text"][:], 200)
    found = answered(sys.executable, "nluaug", path, texts)
    del found["predictions"]
    if arm == "model":
        return found
    # Another Predictor makes the ids, so that the timed one has seen none of the words.
    plain = plain_pass(nlu.Predictor(path).encoder(texts))
    return found | {"speed_up": speed_up(nlu.Predictor(path), plain, texts)}


def costs(corpora: list[str]):
    """The size, memory and latency of what `ours` made. It is short, for a quiet machine."""
    arms = ["model", "export", "distill-log"]
    Results("export_costs").fill(measure_costs, corpus=corpora, arm=arms)


def beside(corpus: str, other: Path):
    """OTHER is an export that another version wrote, and runs on its own copy of the code."""
    sys.path.append(str(other))
    both = nlu.Predictor(folder(corpus, "export")), import_module("nluaug_runtime").Predictor(other)
    found = {"speed_up": speed_up(*both, Random(0).sample(load(corpus)["test"]["text"][:], 200))}
    RESULTS.add({"corpus": corpus, "arm": "beside"}, found)


def typing(corpus: str):
    """Scores under each typing habit, on 500 test rows."""
    rows = Random(0).sample(load(corpus)["test"].to_list(), 500)
    model, student = nlu.pipeline(folder(corpus, "model")), nlu.Predictor(folder(corpus, "distill"))
    for arm, predict in {"model": model.interpreter, "distill": student}.items():
        run_one = cache(lambda window, run=predict.run_batch: next(iter(run([window]))))
        predict.run_batch, found = lambda windows, run=run_one: map(run, windows), {}
        for name, habit in habits(CORPORA[corpus].language, Random(0)).items():
            changed = [typed(row, **habit) for row in rows]
            found[name] = scores(predict([row["text"] for row in changed]), changed)
        Results("export_typing").add({"corpus": corpus, "arm": arm}, found)


def train_fasttext(python, data, path):
    for split in ("train", "validation"):
        lines = (f"__label__{r['intent']} {' '.join(r['tokens'])}\n" for r in data[split])
        (path / split).write_text("".join(lines), "utf-8")
    return path / "model.ftz", answered(python, "train-fasttext", path, [])["cpu_seconds"]


def train_rasa(python, data, path):
    """With the pipeline that Rasa chooses when it is given none."""
    nlu.save(data["train"], path / "nlu.yml", overwrite=True)
    (path / "config.yml").write_text(f"language: {data['train'][0]['language']}\npipeline:\n")
    words = [python, "-m", "rasa", "train", "nlu", "--nlu=nlu.yml", "--fixed-model-name=model"]
    used = meter_command(*words, cwd=path, env=ENVIRONMENT)
    return path / "models/model.tar.gz", used["cpu_seconds"]


def peer(kind: str, python: Path, corpora: list[str]):
    """KIND is fasttext or rasa."""
    train = {"fasttext": train_fasttext, "rasa": train_rasa}[kind]
    for corpus in corpora:
        data, path = sample(corpus), folder(corpus, kind)
        path.mkdir(exist_ok=True)
        model, seconds = train(python, data, path)
        texts = [" ".join(r["tokens"]) if kind == "fasttext" else r["text"] for r in data["test"]]
        found = answered(python, kind, model, texts)
        found |= scores(found.pop("predictions"), data["test"])
        RESULTS.add({"corpus": corpus, "arm": kind}, found | {"cpu_seconds": seconds})


COMMANDS = [ours, costs, beside, typing, peer]
