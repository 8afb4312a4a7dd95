"""What rows from a language model add, with the default recipe and equal steps.

`requests` writes a sample's batch file, and `keep` stores that batch's output in replies/. The
other commands read the stored replies, so they need no model.
"""

import json
import re
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import nluaug_hf as nlu
from nluaug_hf.core.schema import is_off_topic
from nluaug_hf.generation.batch_files import read_replies
from nluaug_hf.generation.channel import NotSent

from .corpora import load, sample
from .harness import ROOT, WORK, Results, meter

LOG_LINES = 400
SCORES = ("slot_f1", "intent_accuracy")
# What parts a marked-up line into pieces of plain text.
_MARKUP = re.compile(r"(\[|\]\([^)]*\))")


def _ask(corpus, verb, **files):
    """The rows of `generate` or `label`. The log is the rest of the training split."""
    data, options = sample(corpus), {"model": "large-language-model", **files}
    if verb == "label":
        return nlu.label(load(corpus)["train"]["text"][:], data, rows=LOG_LINES, **options)
    rows = nlu.augment(data, nlu.Generate(**options))["train"]
    return rows.filter(lambda kind: kind == "generate", input_columns="augmentation")


def requests(corpus: str, path: Path, verb: str = "generate"):
    """Write the batch file."""
    with suppress(NotSent):
        _ask(corpus, verb, requests=path)


def _prompts(corpus, verb):
    with TemporaryDirectory() as folder:
        requests(corpus, path := Path(folder, "requests.jsonl"), verb)
        records = list(map(json.loads, path.read_bytes().splitlines()))
    return {record["custom_id"]: record["body"]["messages"][-1]["content"] for record in records}


def _stored(corpus, verb):
    return ROOT / f"benchmarks/replies/{corpus}-{verb}.jsonl"


def keep(corpus: str, output: Path, verb: str = "generate"):
    """Store a batch's output. Text of the corpus is stored only as a place in the prompt."""

    def quoted(line, prompt):
        pieces = _MARKUP.split(line)
        if not all(piece in prompt for piece in pieces[::2]):
            return line
        return [p if at % 2 else [prompt.index(p), len(p)] for at, p in enumerate(pieces) if p]

    prompts, lines = _prompts(corpus, verb), []
    for id, [reply] in read_replies([output]).items():
        lists = json.loads(reply.text).items()
        answers = {key: [quoted(line, prompts[id]) for line in own] for key, own in lists}
        lines.append(json.dumps([id, answers], ensure_ascii=False, separators=(",", ":")) + "\n")
    _stored(corpus, verb).write_text("".join(lines), "utf-8")


def _silver(corpus, verb):
    def whole(pieces, prompt):
        return "".join(p if isinstance(p, str) else prompt[p[0] : sum(p)] for p in pieces)

    prompts, path = _prompts(corpus, verb), WORK / f"{corpus}-{verb}-replies.jsonl"
    WORK.mkdir(parents=True, exist_ok=True)
    with path.open("w") as file:
        for id, answers in map(json.loads, _stored(corpus, verb).read_bytes().splitlines()):
            lists = {k: [whole(line, prompts[id]) for line in own] for k, own in answers.items()}
            body = {"choices": [{"message": {"content": json.dumps(lists)}}]}
            print(json.dumps({"custom_id": id, "response": {"body": body}}), file=file)
    return _ask(corpus, verb, replies=path)


def _with_off_topic(predictions, rows):
    """HINT3's measures: a message below a threshold of confidence counts as refused."""
    is_real = np.array([not is_off_topic(row["intent"]) for row in rows])
    is_right = np.array(
        [p["intent"] == r["intent"] for p, r in zip(predictions, rows, strict=True)]
    )
    confidence = np.array([prediction["confidence"] for prediction in predictions])

    def accuracy(refused):
        return float(np.where(refused, ~is_real, is_right).mean())

    return {
        "in_scope_accuracy": float(is_right[is_real].mean()),
        "best_threshold_accuracy": max(accuracy(confidence < tenth / 10) for tenth in range(1, 10)),
        "own_flag_accuracy": accuracy([prediction["out_of_scope"] for prediction in predictions]),
        "caught_at_10": float(
            np.mean(confidence[~is_real] < np.quantile(confidence[is_real], 0.1))
        ),
    }


def _measure(corpus, arm, split, seed):
    data, folder = sample(corpus), WORK / f"{corpus}-{arm}-{seed}"
    extra = None if arm == "none" else _silver(corpus, "generate")
    if arm == "written":
        extra = extra.filter(lambda intent: not is_off_topic(intent), input_columns="intent")
    with meter() as used:
        options = {"seed": seed, "equal_steps": True, "eval_strategy": "no", "overwrite": True}
        metrics = nlu.train(data, extra=extra, output_dir=folder, **options)
    # HINT3 has no validation split, so choices are made on its test file's even rows.
    rows = data[split].to_list() if split in data else data["test"].to_list()[::2]
    predictions = nlu.pipeline(folder)([row["text"] for row in rows])
    if corpus.startswith("hint3"):
        scores = _with_off_topic(predictions, rows)
    else:
        scores = {name: metrics[f"{split}_{name}"] for name in SCORES}
        scores["flagged"] = float(np.mean([each["out_of_scope"] for each in predictions]))
    cost = {"steps": metrics["steps"], "cpu_seconds": round(used["cpu_seconds"])}
    return {"silver": len(extra or ()), **scores, **cost}


def train(corpora: list[str], arms: str = "none,both", split: str = "test", seeds: int = 1):
    """The arms are none, written (without near misses) and both."""
    axes = {"corpus": corpora, "arm": arms.split(","), "split": [split], "seed": range(seeds)}
    Results("generate").fill(_measure, **axes)


def _agreement(corpus, arm):
    truth = {row["text"]: row for row in load(corpus)["train"]}
    # A line with doubled spaces comes back with single ones, and so with other offsets.
    rows = [row for row in _silver(corpus, arm) if row["text"] in truth]
    # By characters, since the corpus may cut its words otherwise.
    spans = (nlu.Utterance.from_row(row).character_spans for row in rows)
    found = [r | {"slots": [s._asdict() for s in own]} for r, own in zip(rows, spans, strict=True)]
    scores = nlu.score(found, [truth[row["text"]] for row in rows])
    return {"silver": len(rows), **{name: scores[name] for name in SCORES}}


def label(corpora: list[str]):
    """How often the labels of `label` are those of the corpus."""
    Results("generate").fill(_agreement, corpus=corpora, arm=["label"])


COMMANDS = [requests, keep, train, label]
