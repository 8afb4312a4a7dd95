"""What rows from a language model add to `auto`, with the `fast` recipe and equal steps.

python benchmarks/generate.py requests massive-it --data-dir DATA --seed 1 --output requests.jsonl
python benchmarks/generate.py keep massive-it --data-dir DATA --seed 1 --output output.jsonl
python benchmarks/generate.py run fb-es fb-th --data-dir DATA --arms auto generate
python benchmarks/generate.py rows fb-es fb-th --data-dir DATA

`requests` writes a sample's batch file, and `keep` stores its output under replies/. `run` trains,
and skips the runs that results/generate.jsonl has. `rows` counts what the checks drop, and the test
rows that have a near twin. With `--writer label`, the requests are those that label a log.
"""

import argparse
import json
import random
import re
import tempfile
import time
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path

import result_files
from datasets import Dataset

import nluaug_hf as nlu
from nluaug_hf.core.rows import wording
from nluaug_hf.core.tags import spans_of, tags_of
from nluaug_hf.data.silver import generated
from nluaug_hf.data.source import Source
from nluaug_hf.generation.batch_files import read_replies
from nluaug_hf.generation.channel import NotSent
from nluaug_hf.generation.doubts import doubts

REPLIES = Path(__file__).parent / "replies"
MODEL = "large-language-model"
# The source, its folder in DATA, its language, the share that is gold, and the default steps there.
CORPORA = {
    "fb-es": ("fb-es", "fb", None, 0.1, 460),
    "fb-th": ("fb-th", "fb", None, 0.1, 300),
    "massive-it": ("massive", "massive", "it", 0.05, 720),
    "massive-hi": ("massive", "massive", "hi", 0.05, 720),
    "massive-tr": ("massive", "massive", "tr", 0.05, 720),
    "snips-en": ("snips", "", "en", 0.05, 820),
}
NEAR_TWIN = 0.9


class Sample:
    def __init__(self, corpus, seed, data_dir):
        name, folder, language, share, self.steps = CORPORA[corpus]
        options = {"data_dir": Path(data_dir, folder), "language": language}
        self.corpus, self.seed, self.scratch = corpus, seed, tempfile.TemporaryDirectory()
        self.whole = nlu.load_dataset(name, **options)
        self.data = nlu.load_dataset(name, train_fraction=share, seed=seed, **options)
        self.gold = self.data["train"].to_list()

    def write_requests(self, writer, path):
        with suppress(NotSent):
            self.labelled(path) if writer == "label" else self.harvest(writer, path)

    def prompts(self, writer):
        self.write_requests(writer, path := Path(self.scratch.name, "requests.jsonl"))
        records = map(json.loads, path.read_bytes().splitlines())
        return {each["custom_id"]: each["body"]["messages"][-1]["content"] for each in records}

    def replies(self, writer):
        """A batch output: the stored one, with what it quotes from the requests filled in."""
        stored = replies_file(self.corpus, self.seed, writer)
        if writer == "generate":
            return stored
        prompts, whole = self.prompts(writer), Path(self.scratch.name, "replies.jsonl")
        with whole.open("w", encoding="utf-8") as file:
            for record in map(json.loads, stored.read_bytes().splitlines()):
                id, [choice] = record["custom_id"], record["response"]["body"]["choices"]
                text = "".join(
                    piece if isinstance(piece, str) else prompts[id][piece[0] : sum(piece)]
                    for piece in choice["message"]["content"]
                )
                file.write(completion(id, text, choice["finish_reason"]))
        return whole

    def channel(self, writer, requests=None):
        replies = None if requests else self.replies(writer)
        return {"model": MODEL, "requests": requests, "replies": replies}

    def harvest(self, writer="generate", requests=None):
        # The weak model was asked for few rows at a time, which is all that it can manage.
        size = {"n": 1, "rows_per_request": 20} if writer == "weak" else {}
        source = Source(augmentation=nlu.Generate(**self.channel(writer, requests), **size))
        return generated(self.gold, [], source, keep_back=False)

    def labelled(self, requests=None):
        logs = self.whole["train"]["text"][:]
        return nlu.label(logs, self.data, **self.channel("label", requests)).to_list()

    def corrupted(self):
        """The written rows, with another intent or slot label in a fifth of them."""
        rng, rows = random.Random(self.seed), self.harvest().rows
        intents = sorted({row["intent"] for row in self.gold})
        labels = sorted({tag[2:] for row in self.gold for tag in row["slots"]} - {""})
        changed = set(rng.sample(range(len(rows)), len(rows) // 5))
        for row in (rows[at] for at in sorted(changed)):
            spans = list(spans_of(tuple(row["slots"])))
            if (at := rng.randint(0, len(spans))) == len(spans):
                row["intent"] = rng.choice([name for name in intents if name != row["intent"]])
            else:
                others = [name for name in labels if name != spans[at].label]
                spans[at] = spans[at]._replace(label=rng.choice(others))
                row["slots"] = tags_of(spans, len(row["tokens"]))
        return rows, changed

    def corrupted_and_checked(self):
        rows, _ = self.corrupted()
        doubted = doubts(self.gold, rows)
        return [row for at, row in enumerate(rows) if at not in doubted]


def written(sample):
    return sample.harvest().rows


# Each arm's silver rows and settings. Only the arms in TESTED ever see the test rows.
ARMS = {
    "auto": (None, {}),
    "generate": (written, {}),
    "label": (Sample.labelled, {}),
    "generate+label": (lambda sample: written(sample) + sample.labelled(), {}),
    "all-gold": (None, {}),
    "corrupted": (Sample.corrupted_and_checked, {}),
    "weak": (lambda sample: sample.harvest("weak").rows, {}),
    "gold_weight=1": (written, {"gold_weight": 1.0}),
    "gold_weight=4": (written, {"gold_weight": 4.0}),
    "varied-silver": (written, {"vary": True}),
    "twice-the-steps": (written, {"steps": 2}),
}
TESTED = {"auto", "generate", "label", "generate+label", "all-gold"}


def replies_file(corpus, seed, writer):
    return REPLIES / f"{corpus}-seed{seed}-{writer}.jsonl"


def completion(id, text, finish_reason):
    choice = {"message": {"content": text}, "finish_reason": finish_reason}
    record = {"custom_id": id, "response": {"body": {"choices": [choice]}}}
    return json.dumps(record, ensure_ascii=False, separators=(",", ":")) + "\n"


def quoting(text, prompt):
    """The text in pieces, with the start and the length of each that is copied from the prompt."""
    pieces = re.split(r"((?m:^\d+ \| \S+ \| |^- )|\[|\]\([^)]*\)|\n)", text)
    return [
        [prompt.index(piece), len(piece)] if number % 2 == 0 and piece in prompt else piece
        for number, piece in enumerate(pieces)
        if piece
    ]


def keep(sample, writer, output):
    """Store a batch's output with only the fields that are read, and no text of the corpus."""
    prompts = sample.prompts(writer)
    with replies_file(sample.corpus, sample.seed, writer).open("w", encoding="utf-8") as file:
        for id, (text, is_cut_off) in read_replies([Path(output)]).items():
            stored = text if writer == "generate" else quoting(text, prompts[id])
            file.write(completion(id, stored, "length" if is_cut_off else "stop"))


def with_varied(sample, silver):
    """The gold and the silver rows, and `auto`'s variants of the silver ones."""
    ids = {row["id"] for row in silver}
    as_gold = [*sample.gold, *(row | {"augmentation": "original"} for row in silver)]
    rows = nlu.augment(Dataset.from_list(as_gold), nlu.Auto(n=8), seed=sample.seed).to_list()
    variants = [row for row in rows if row["source_id"] in ids and row["id"] not in ids]
    return Dataset.from_list([*sample.gold, *silver, *variants])


def run(sample, arm, recipe):
    silver, settings = ARMS[arm]
    settings, extra = dict(settings), silver(sample) if silver else []
    result = {"silver": len(extra)}
    data = dict(sample.whole if arm == "all-gold" else sample.data)
    if arm not in TESTED:
        del data["test"]
    if settings.pop("vary", False):
        data["train"], extra = with_varied(sample, extra), []
    started = time.process_time()
    with tempfile.TemporaryDirectory() as folder:
        metrics = nlu.train(
            data,
            recipe=recipe,
            augmentation="auto",
            extra=Dataset.from_list(extra) if extra else None,
            seed=sample.seed,
            max_steps=sample.steps * settings.pop("steps", 1),
            eval_strategy="no",
            checkpoint_minutes=None,
            output_dir=folder,
            **settings,
        )
    names = [f"{s}_{m}" for s in ("validation", "test") for m in ("slot_f1", "intent_accuracy")]
    scores = {name: metrics[name] for name in ("steps", *names) if name in metrics}
    return {**result, **scores, "cpu_seconds": round(time.process_time() - started)}


def near_twins(test, others):
    """The share of the test rows whose wording is at least 90% like that of one of the others."""
    wordings, twins = sorted(set(map(wording, others))), 0
    pairs = [{text[at : at + 2] for at in range(len(text))} for text in wordings]
    for text in map(wording, test):
        own, matcher = {text[at : at + 2] for at in range(len(text))}, SequenceMatcher(b=text)
        for other, theirs in zip(wordings, pairs, strict=True):
            # Texts that share under half of their pairs of letters are nowhere near.
            if 2 * len(own & theirs) >= len(own):
                matcher.set_seq1(other)
                if matcher.quick_ratio() >= NEAR_TWIN and matcher.ratio() >= NEAR_TWIN:
                    twins += 1
                    break
    return twins / len(test)


def count_rows(sample, writer):
    if writer == "label":
        rows, truth = sample.labelled(), {row["text"]: row for row in sample.whole["train"]}
        scores = nlu.score(rows, [truth[row["text"]] for row in rows])
        return {"kept": len(rows)} | {name: scores[name] for name in ("slot_f1", "intent_accuracy")}
    rows, dropped = sample.harvest(writer)
    counts = {"gold": len(sample.gold), "kept": len(rows), "dropped": dict(dropped)}
    if writer == "weak":
        return counts
    gold = set(map(wording, sample.gold))
    rest = [row for row in sample.whole["train"].to_list() if wording(row) not in gold]
    real = random.Random(sample.seed).sample(rest, min(len(rows), len(rest)))
    test = sample.data["test"].to_list()
    corrupted, changed = sample.corrupted()
    return counts | {
        "corrupted_caught": len(changed & doubts(sample.gold, corrupted).keys()) / len(changed),
        "twins_among_written": near_twins(test, rows),
        "twins_among_real": near_twins(test, real),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["requests", "keep", "run", "rows"])
    parser.add_argument("corpora", nargs="+", choices=CORPORA)
    parser.add_argument("--data-dir")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--arms", nargs="+", choices=ARMS, default=["auto", "generate"])
    parser.add_argument("--recipe", default="fast")
    parser.add_argument("--writer", choices=["generate", "label", "weak"], default="generate")
    parser.add_argument("--output")
    asked = parser.parse_args()
    for corpus in asked.corpora:
        sample = Sample(corpus, asked.seed, asked.data_dir)
        key = {"corpus": corpus, "seed": asked.seed}
        if asked.job == "requests":
            sample.write_requests(asked.writer, asked.output)
        elif asked.job == "keep":
            keep(sample, asked.writer, asked.output)
        elif asked.job == "rows":
            if not result_files.has("generate_rows", key := key | {"writer": asked.writer}):
                result_files.add("generate_rows", key | count_rows(sample, asked.writer))
        else:
            for arm in asked.arms:
                if not result_files.has(
                    "generate", key := key | {"recipe": asked.recipe, "arm": arm}
                ):
                    result_files.add("generate", key | run(sample, arm, asked.recipe))


if __name__ == "__main__":
    main()
