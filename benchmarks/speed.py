"""Every feature through Python and the command line, on a small and a large input.

The rows are MASSIVE Hindi's, to which no speed was tuned. The encoder is tiny, so that the model's
work does not hide the package's own. Each time is taken in a new process with an empty cache: in
Python after the imports, and on the command line with them.
"""

import json
import os
import re
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir, suppress
from multiprocessing import get_context
from pathlib import Path

import datasets

import nluaug_hf as nlu
from nluaug_hf.formats import markup
from nluaug_hf.generation.channel import NotSent

from .corpora import load
from .harness import NLUAUG, WORK, Results, meter, meter_command

INPUTS, SIZES = WORK / "speed", (300, 11_000)
ENDINGS = ("आहे का", "मला सांगा", "नाही आहे", "आता करा")
TRAINING = "model_name_or_path='../encoder', max_steps=50, output_dir='out'"
TRAINING_FLAGS = "--model-name-or-path ../encoder --max-steps 50 --output-dir out"
ASKING, ASKING_FLAGS = "model='m', requests='r'", "--model m --requests r"
TRANSLATING = "nlu.translate(rows, 'mr', language='hi', model='m', {})"
TRANSLATING_FLAGS = "translate {rows} --to mr --language hi --model m"
# Each feature's Python call and its command. They run in an empty folder inside `INPUTS`.
FEATURES = {
    "slot_sub": (
        "nlu.save(nlu.augment(nlu.load_dataset(rows)), 'out.jsonl')",
        "augment {rows} --output out.jsonl",
    ),
    "auto": (
        "nlu.load_dataset(rows, augmentation='auto')",
        "augment {rows} --augmentation auto --output out.parquet",
    ),
    "preview": ("str(nlu.preview(nlu.augment(nlu.load_dataset(rows))))", "preview {rows}"),
    "check": ("list(nlu.check(rows))", "check {rows}"),
    "split": ("nlu.split(rows)", "split {rows} --output parts"),
    "generate": (
        f"nlu.load_dataset(rows, augmentation=nlu.Generate({ASKING}))",
        f"generate {{rows}} {ASKING_FLAGS}",
    ),
    "label": (
        f"nlu.label(log, '../other.tsv', {ASKING})",
        f"label {{log}} ../other.tsv {ASKING_FLAGS}",
    ),
    "translate": (TRANSLATING.format("requests='r'"), f"{TRANSLATING_FLAGS} --requests r"),
    "translate-replies": (
        TRANSLATING.format("replies=replies"),
        f"{TRANSLATING_FLAGS} --replies {{replies}} --output out.tsv",
    ),
    "train": (f"nlu.train(rows, {TRAINING})", f"train {{rows}} {TRAINING_FLAGS}"),
    "compare": (
        f"nlu.compare(rows, seeds=1, folds=2, {TRAINING})",
        f"compare {{rows}} --seeds 1 --folds 2 {TRAINING_FLAGS}",
    ),
    "predict": ("nlu.pipeline('../model')(texts)", "predict ../model --file {log}"),
    "evaluate": ("nlu.evaluate('../model', rows)", "evaluate ../model {rows}"),
    "evaluate-baseline": (
        "nlu.evaluate('../model', rows, baseline='../model')",
        "evaluate ../model {rows} --baseline ../model",
    ),
    "metric": ("nlu.metric().compute(predictions=tagged, references=tagged)", None),
    "suggest": ("nlu.suggest('../model', log)", "suggest ../model {log} --output next.yml"),
    "export": ("nlu.export('../model', 'bot', texts=texts)", "export ../model bot --texts {log}"),
    "distill": (
        "nlu.distill('../model', rows, made_up=len(texts), output_dir='out')",
        "distill ../model {rows} --made-up {size} --output-dir out",
    ),
    "predict-rules": ("nlu.pipeline('../ruled')(texts)", "predict ../ruled --file {log}"),
    "predict-exported": ("nlu.Predictor('../bot')(texts)", "predict ../bot --file {log}"),
}


def write_rows(name, rows):
    marked = (f"{markup.render(row, markup.as_link)}\t{row['intent']}\n" for row in rows)
    Path(f"{name}.tsv").write_text("".join(["text\tintent\n", *marked]), "utf-8")
    Path(f"{name}.txt").write_text("".join(f"{row['text']}\n" for row in rows), "utf-8")


def write_replies(size):
    """In place of a translation, each line comes back with a Marathi word or two added."""
    with suppress(NotSent):
        nlu.translate(f"{size}.tsv", "mr", language="hi", model="m", requests=f"{size}.asked")
    with Path(f"{size}.replies").open("w", encoding="utf-8") as file:
        for request in map(json.loads, Path(f"{size}.asked").read_text("utf-8").splitlines()):
            lines = re.findall(
                r'^"(\d+)": "(.*)"$', request["body"]["messages"][-1]["content"], re.M
            )
            found = {key: [f"{text} {end}" for end in ENDINGS] for key, text in lines}
            body = {"choices": [{"message": {"content": json.dumps(found)}}]}
            print(json.dumps(request | {"response": {"body": body}}), file=file)


def write_inputs():
    rows = load("massive-hi")["train"].shuffle(seed=0).to_list()
    for size in SIZES:
        write_rows(size, rows[:size])
        write_replies(size)
    if not Path("bot").exists():
        from tests.tiny import save_encoder  # It imports torch, which most features do without.

        write_rows("other", rows[-500:])
        words = sorted({word for row in rows[:1000] for word in row["tokens"]})
        options = {"max_steps": 400, "learning_rate": 1e-3, "language": "hi", "overwrite": True}
        options["regularize"] = False  # With it, a random encoder learns too little.
        options["model_name_or_path"] = save_encoder("bert", words, Path("encoder"))
        nlu.train("other.tsv", output_dir="model", **options)
        listed = "".join(f"    - {' '.join(row['tokens'][-2:])}\n" for row in rows)
        blocks = (f"- {kind}: person\n  examples: |\n{listed}" for kind in ("intent", "lookup"))
        Path("lists.yml").write_text("".join(["nlu:\n", *blocks]), "utf-8")
        rules = {"bot": "lists.yml", "slot_types": {"date": "time", "time": "time"}}
        nlu.train("other.tsv", output_dir="ruled", **rules, **options)
        nlu.export("model", "bot")


def inputs_of(size):
    names = {"rows": "tsv", "log": "txt", "replies": "replies"}
    return {name: f"../{size}.{suffix}" for name, suffix in names.items()} | {"size": size}


def in_python(call, size):
    """The first call only imports what the feature needs."""
    for name in (SIZES[0], size):
        rows = nlu.load_dataset(f"{name}.tsv", split="train")
        given = {
            "texts": rows["text"][:],
            "tagged": rows.select_columns(["intent", "slots"]).to_list(),
        }
        with tempfile.TemporaryDirectory(dir=INPUTS) as folder, chdir(folder):
            datasets.config.HF_DATASETS_CACHE = Path(folder, "cache")
            with meter() as used, suppress(NotSent):
                eval(call, {"nlu": nlu} | given | inputs_of(name))
    return {"python_cpu_seconds": used["cpu_seconds"]}


def on_command_line(command, size):
    words = command.format(**inputs_of(size)).split()
    with tempfile.TemporaryDirectory(dir=INPUTS) as folder:
        environment = os.environ | {"HF_DATASETS_CACHE": f"{folder}/cache"}
        # `check` exits with 1 when it finds an error.
        statuses = (0, 1) if words[0] == "check" else (0,)
        return meter_command(NLUAUG, *words, statuses=statuses, cwd=folder, env=environment)


def measure(feature, rows):
    call, command = FEATURES[feature]
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        found = process.submit(in_python, call, rows).result()
    return found | on_command_line(command, rows) if command else found


def main(feature: list[str] = tuple(FEATURES)):
    INPUTS.mkdir(parents=True, exist_ok=True)
    with chdir(INPUTS):
        write_inputs()
        Results("speed").fill(measure, feature=feature, rows=SIZES)
