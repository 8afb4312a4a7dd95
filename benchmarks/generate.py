"""What rows from a language model add to `auto`, with the `fast` recipe and equal steps.

python benchmarks/generate.py requests massive-it --data-dir DATA --seed 1 --output requests.jsonl
python benchmarks/generate.py keep massive-it --data-dir DATA --seed 1 --output output.jsonl
python benchmarks/generate.py test fb-es fb-th --data-dir DATA --arms auto generate
python benchmarks/generate.py validation fb-th --data-dir DATA --arms gold_weight=1
python benchmarks/generate.py rows fb-es fb-th --data-dir DATA

`requests` writes a sample's batch file, and `keep` stores its output under replies/. `test` and
`validation` train and score on that split alone, and skip the runs that results/generate.jsonl
has. `rows` counts what the checks drop, and the test rows that have a near twin. With `--writer
label`, the requests are those that label a log.
"""

import argparse
import random
import time
from difflib import SequenceMatcher
from pathlib import Path

import result_files
import second_rounds
from datasets import Dataset
from samples import CORPORA
from silver_rows import MODEL, WRITERS, Sample

import nluaug_hf as nlu
from nluaug_hf.core.rows import wording
from nluaug_hf.generation.batch_files import write_requests
from nluaug_hf.generation.doubts import doubts
from nluaug_hf.training.data import prepare_rows
from nluaug_hf.training.recipe import load_recipe
from nluaug_hf.training.run import Run

NEAR_TWIN = 0.9


def with_varied(sample, silver):
    """The gold and the silver rows, and `auto`'s variants of the silver ones."""
    scored = {wording(row) for split in ("validation", "test") for row in sample.data[split]}
    silver = [row for row in silver if wording(row) not in scored]
    ids = {row["id"] for row in silver}
    as_gold = [*sample.gold, *(row | {"augmentation": "original"} for row in silver)]
    rows = nlu.augment(Dataset.from_list(as_gold), nlu.Auto(n=8), seed=sample.seed).to_list()
    variants = [row for row in rows if row["source_id"] in ids and row["id"] not in ids]
    return Dataset.from_list([*sample.gold, *silver, *variants])


def generate_with(**settings):
    return lambda sample: {"extra": sample.written(), **settings}


def with_values(sample):
    auto = nlu.Auto(values=second_rounds.value_lists(sample))
    return {"extra": sample.written(), "augmentation": auto}


LONGER = {"num_train_epochs": 21, "min_steps": 300}
# For each arm, its settings for a sample. `train` replaces the gold rows.
ARMS = {
    "auto": lambda sample: {},
    "generate": generate_with(),
    "label": lambda sample: {"extra": sample.labelled()},
    "generate+label": lambda sample: {"extra": sample.written() + sample.labelled()},
    "all-gold": lambda sample: {"train": sample.whole["train"], "num_train_epochs": 5},
    "corrupted": lambda sample: {"extra": sample.corrupted_and_checked()},
    "weak": lambda sample: {"extra": sample.written("weak")},
    "gold_weight=1": generate_with(gold_weight=1.0),
    "varied-silver": lambda sample: {"train": with_varied(sample, sample.written())},
    "longer": generate_with(**LONGER),
    "n=6": lambda sample: {"extra": sample.written("n=6"), **LONGER},
    "n=9": lambda sample: {"extra": sample.written("n=9"), **LONGER},
    "aimed": lambda sample: {"extra": second_rounds.aimed_rows(sample), **LONGER},
    "generate+values": with_values,
}


def prepared(sample, split, recipe, train=None, extra=None, **settings):
    """A run that is scored once, on `split`, with the weights of its last step."""
    usual = {"augmentation": "auto", "equal_steps": True, "eval_strategy": "no"}
    usual |= {"seed": sample.seed, "output_dir": sample.scratch.name}
    plan = load_recipe(recipe, usual | settings | {"extra": extra and Dataset.from_list(extra)})
    # Every split is given, so that no copy of a row of either one trains.
    rows = prepare_rows({**sample.data, "train": train or sample.data["train"]}, plan)
    return Run(plan, {name: rows[name] for name in ("train", split) if name})


def scores(sample, split, recipe, settings):
    started = time.process_time()
    metrics = prepared(sample, split, recipe, **settings).train()
    return {
        "silver": len(settings.get("extra", ())),
        "steps": metrics["steps"],
        **{name: metrics[f"{split}_{name}"] for name in ("slot_f1", "intent_accuracy")},
        "cpu_seconds": round(time.process_time() - started),
    }


def write_batch(sample, writer, path):
    if writer == "values":
        requests = second_rounds.value_requests(sample)
    elif writer == "aimed":
        if not second_rounds.errors_file(sample).exists():
            (first := prepared(sample, None, "fast")).train()
            second_rounds.note_errors(sample, first.interpreter)
        requests = (request for _, request in second_rounds.aimed_requests(sample))
    else:
        return sample.write_requests(writer, path)
    return write_requests(Path(path), {each.id: each.body(MODEL, {}) for each in requests})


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


def as_prediction(row):
    """By characters, since Thai may be cut into other words than the corpus has."""
    slots = [span._asdict() for span in nlu.Utterance.from_row(row).character_spans]
    return {"text": row["text"], "intent": row["intent"], "slots": slots}


def count_rows(sample, writer):
    if writer == "label":
        rows, truth = sample.labelled(), {row["text"]: row for row in sample.whole["train"]}
        # A line with doubled spaces comes back with single ones, and so with other offsets.
        same = [row for row in rows if row["text"] in truth]
        scores = nlu.score(list(map(as_prediction, same)), [truth[row["text"]] for row in same])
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
    parser.add_argument("job", choices=["requests", "keep", "test", "validation", "rows"])
    parser.add_argument("corpora", nargs="+", choices=CORPORA)
    parser.add_argument("--data-dir")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--arms", nargs="+", choices=ARMS, default=["auto", "generate"])
    parser.add_argument("--recipe", default="fast")
    writers = [*WRITERS, "label", "aimed", "values"]
    parser.add_argument("--writer", choices=writers, default="generate")
    parser.add_argument("--output")
    asked = parser.parse_args()
    for corpus in asked.corpora:
        sample = Sample(corpus, asked.seed, asked.data_dir)
        key = {"corpus": corpus, "seed": asked.seed}
        if asked.job == "requests":
            write_batch(sample, asked.writer, asked.output)
        elif asked.job == "keep":
            sample.keep(asked.writer, asked.output)
        elif asked.job == "rows":
            if not result_files.has("generate_rows", key := key | {"writer": asked.writer}):
                result_files.add("generate_rows", key | count_rows(sample, asked.writer))
        else:
            for arm in asked.arms:
                key |= {"recipe": asked.recipe, "arm": arm, "split": asked.job}
                if not result_files.has("generate", key):
                    found = scores(sample, asked.job, asked.recipe, ARMS[arm](sample))
                    result_files.add("generate", key | found)


if __name__ == "__main__":
    main()
