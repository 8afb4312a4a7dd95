"""A bot in a new language from English rows alone, with `translate` and the default settings.

`requests` writes a sample's batch file. Its output goes in replies/, where `train` reads it.
"""

import json
from contextlib import suppress
from pathlib import Path

from datasets import concatenate_datasets

import nluaug_hf as nlu
from nluaug_hf.generation.channel import NotSent

from .corpora import CORPORA, load, sample
from .harness import DATA, ROOT, WORK, Results, meter

FB_ROWS = 400


def _fb_english(seed):
    """Of FB's English only the validation file is at hand. It is lower-cased, as the others are."""
    lines = (DATA / "fb/en/eval-en.tsv").read_text("utf-8").splitlines()
    path = WORK / "fb-en/train.jsonl"
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8") as file:
        for intent, slots, text, *_ in (line.split("\t") for line in lines):
            spans = [slot.split(":") for slot in slots.split(",") if slot]
            entities = [{"start": int(a), "end": int(b), "label": label} for a, b, label in spans]
            row = {"text": text.lower(), "intent": intent, "entities": entities}
            print(json.dumps(row), file=file)
    share = (FB_ROWS + 0.5) / len(lines)
    return nlu.load_dataset(path, language="en", train_fraction=share, seed=seed)["train"]


def _training_rows(corpus, seed, gold):
    """The English rows, and so many `gold` rows of the corpus's own language."""
    rows = _fb_english(seed) if corpus.startswith("fb") else sample("massive-en", seed)["train"]
    if not gold:
        return rows
    return concatenate_datasets([rows, load(corpus)["train"].shuffle(seed).take(gold)])


def _translated(corpus, seed, gold, **options):
    name = f"{corpus}-translate-seed{seed}{f'-gold{gold}' * bool(gold)}.jsonl"
    data, to = _training_rows(corpus, seed, gold), CORPORA[corpus].language
    replies = ROOT / "benchmarks/replies" / name
    return nlu.translate(data, to, model="large-language-model", replies=replies, **options)


def requests(corpus: str, path: Path, seed: int = 0, gold: int = 0):
    """Write the requests that have no stored reply."""
    with suppress(NotSent):
        _translated(corpus, seed, gold, requests=path)


def _measure(corpora, gold, seed):
    """Nothing is held out, so no row of a target language chooses the weights."""
    names = corpora.split("+")
    extra = [_translated(name, seed, gold) for name in names if name != "massive-en"]
    scored = dict.fromkeys(names + ["massive-en"] * names[0].startswith("massive"))
    data = {"train": _training_rows(names[0], seed, gold)}
    data["test"] = concatenate_datasets([load(name)["test"] for name in scored])
    folder = WORK / f"translate-{corpora}-{gold}-{seed}"
    with meter() as used:
        metrics = nlu.train(
            data, extra=extra, validation_fraction=0, seed=seed, output_dir=folder, overwrite=True
        )
    whole = {name: metrics[f"test_{name}"] for name in ("slot_f1", "intent_accuracy")}
    languages = metrics.get("test_per_language", {CORPORA[names[0]].language: whole})
    return {
        "silver": sum(map(len, extra)),
        "steps": metrics["steps"],
        **{code: {name: scores[name] for name in whole} for code, scores in languages.items()},
        "cpu_seconds": round(used["cpu_seconds"]),
    }


def train(corpora: list[str], gold: int = 0, seeds: int = 1):
    """One model for each entry. `massive-it+massive-hi` is one model for both, and English."""
    Results("translate").fill(_measure, corpora=corpora, gold=[gold], seed=range(seeds))


COMMANDS = [requests, train]
