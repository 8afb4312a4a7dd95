"""What lookups add on MASSIVE, and how many of NLU++'s dates and times are resolved rightly."""

import json
from collections import Counter, defaultdict
from datetime import datetime
from pathlib import Path

import nluaug_hf as nlu
from nluaug_hf.data.bot import Bot
from nluaug_hf.inference.decoding import Decoder
from nluaug_hf.inference.rules import letters
from nluaug_hf.inference.spec import ModelSpec
from nluaug_hf.inference.typed_values import Resolver
from nluaug_hf.operations.listed import Lookups
from nluaug_hf.training.rules import rule_fields

from .corpora import load, sample
from .harness import DATA, Results

KINDS = "artist business place song movie app game radio podcast playlist audiobook"
NAMES = {f"{kind}_name" for kind in KINDS.split()}
NAMES |= {"person", "audiobook_author", "transport_agency", "music_album"}
CASES = {"as_typed": str, "title": str.title, "upper": str.upper}


def slots_of(row):
    spans = nlu.Utterance.from_row(row).character_spans
    return [(label, letters(row["text"][start:end])) for start, end, label in spans]


def lookups(model: Path, corpus: str, split: str = "test"):
    """MODEL was trained on the corpus's sample, with no list. So only prediction is measured."""
    whole, train = load(corpus), sample(corpus)["train"].to_list()
    rows, interpreter = whole[split].to_list(), nlu.pipeline(model).interpreter
    spec = interpreter.spec

    def decoded(outputs, listed):
        tables = [(label, [value]) for label, value in listed]
        vars(spec).update(rule_fields(train, Bot(lookups=[Lookups([], tables, [])]), {}))
        decoder = Decoder(spec)
        return [{"slots": decoder.slots(text, each.slot_logits)[0]} for text, each in outputs]

    # As a bot's owner would have them: from other rows than those that are scored.
    others = {slot for row in whole["train"] for slot in slots_of(row)}
    outputs = interpreter.outputs([row["text"] for row in rows])
    found = {
        f"slot_f1_{name}": nlu.score(decoded(outputs, listed), rows)["slot_f1"]
        for name, listed in (("no_lists", ()), ("all_lists", others))
    }
    # Now with the scored rows' names listed too. Counted are those of one label, and in no row.
    names = {slot for slot in others.union(*map(slots_of, rows)) if slot[0] in NAMES}
    labels, trained = Counter(value for _, value in names), [letters(row["text"]) for row in train]
    new = {
        (label, value)
        for label, value in names
        if labels[value] == 1 and f"B-{label}" in spec.slot_labels
        if not any(value in text for text in trained)
    }
    rows = [row for row in rows if new.intersection(slots_of(row))]
    due = [new.intersection(slots_of(row)) for row in rows]
    found["new_values"] = sum(map(len, due))
    for case, respell in CASES.items():
        outputs = interpreter.outputs([respell(row["text"]) for row in rows])
        for name, listed in (("unlisted", ()), ("listed", names)):
            slots = (
                {(s["label"], letters(s["text"])) for s in each["slots"]}
                for each in decoded(outputs, listed)
            )
            found[f"{name}_{case}"] = (
                sum(map(len, map(set.intersection, due, slots))) / found["new_values"]
            )
    Results("bot_rules").add({"corpus": corpus, "split": split}, found)


def typed_values():
    """From the gold slots' words. The even rows were used to make choices."""
    resolver = Resolver(ModelSpec(slot_types={"when": "time"}, language="en"))
    right = defaultdict(list)
    for number, row in enumerate(json.loads((DATA / "nlupp/hotels.json").read_bytes())):
        for label, gold in row.get("slots", {}).items():
            if label.startswith(("date", "time")) and not label.endswith("period"):
                slot = {"label": "when", "text": gold["text"]}
                resolver.resolve([{"text": row["text"], "slots": [slot]}], "2022-03-15T09:00", None)
                value = slot["resolved"] or {}
                moment = datetime.fromisoformat(value.get("from", value).get("value", "0001-01-01"))
                is_right = bool(value) and all(
                    getattr(moment, unit) == n for unit, n in gold["value"].items()
                )
                for part in ("all", "odd" if number % 2 else "even"):
                    right[f"{label[:4]}s_{part}"].append(is_right)
    found = {
        name: {"slots": len(each), "right": sum(each) / len(each)} for name, each in right.items()
    }
    Results("bot_rules").add({"corpus": "nlupp-hotels"}, found)


COMMANDS = [lookups, typed_values]
