"""Does `suggest` group out-of-scope texts into the intents that a bot lacks?

python benchmarks/missing_intents.py DATA MODEL

MODEL was trained on SNIPS, as the base models of suggest_against_random.py are. The log has SNIPS
requests, 15 CLINC intents and CLINC's off-topic texts. The distance at which groups are joined was
chosen with `--split val`.
"""

import argparse
import json
import random
from collections import Counter
from pathlib import Path

import result_files
from suggest_against_random import CORPORA

import nluaug_hf as nlu


def log_of(data, split):
    """Each text's CLINC intent, or None; and the missing intents."""
    clinc = json.loads((data / "clinc" / "data_small.json").read_text())
    missing = random.Random(split).sample(sorted({intent for _, intent in clinc[split]}), 15)
    log = dict.fromkeys(CORPORA["snips"](data)["train"]["text"][-400:])
    log |= {text: None for text, _ in clinc[f"oos_{split}"][:100]}
    return log | {text: intent for text, intent in clinc[split] if intent in missing}, missing


def measure(model, log, missing):
    """An intent is found if it makes up most of a group, and at least five texts of it."""
    topics = nlu.suggest(model, list(log)).topics
    found, in_majority = set(), 0
    for topic in topics:
        intent, count = Counter(log[text] for text in topic.texts).most_common(1)[0]
        if intent and count > len(topic.texts) / 2:
            in_majority += count
            found |= {intent} if count >= 5 else set()
    share = in_majority / sum(intent is not None for intent in log.values())
    return {"missing": len(missing), "found": len(found), "groups": len(topics), "grouped": share}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("model")
    parser.add_argument("--split", default="test", choices=["val", "test"])
    arguments = parser.parse_args()
    result = measure(arguments.model, *log_of(arguments.data, arguments.split))
    result_files.replace("missing_intents", [{"split": arguments.split} | result])
