"""A sample of a corpus, with the rows that a language model wrote or labelled for it."""

import json
import random
import tempfile
from contextlib import suppress
from pathlib import Path

from samples import CORPORA
from stored_replies import replies_file, restore, store

import nluaug_hf as nlu
from nluaug_hf.core.tags import spans_of, tags_of
from nluaug_hf.data.silver import generated
from nluaug_hf.data.source import Source
from nluaug_hf.generation.channel import NotSent
from nluaug_hf.generation.doubts import doubts

MODEL = "large-language-model"
# Each writer's options of Generate. The weak model can manage only a few rows at a time.
WRITERS = {
    "generate": {},
    "n=6": {"n": 6},
    "n=9": {"n": 9},
    "weak": {"n": 1, "rows_per_request": 20},
}
# The writer whose rounds come before this one's.
BEFORE = {"n=6": "generate", "n=9": "n=6"}
# These copy much of what they are shown.
QUOTING = {"label", "weak"}


class Sample:
    def __init__(self, corpus, seed, data_dir):
        name, folder, language, share = CORPORA[corpus]
        options = {"data_dir": Path(data_dir, folder), "language": language}
        self.corpus, self.seed, self.scratch = corpus, seed, tempfile.TemporaryDirectory()
        self.whole = nlu.load_dataset(name, **options)
        self.data = nlu.load_dataset(name, train_fraction=share, seed=seed, **options)
        self.gold, self.logs = self.data["train"].to_list(), self.whole["train"]["text"][:]

    def write_requests(self, writer, path):
        with suppress(NotSent):
            self.labelled(path) if writer == "label" else self.harvest(writer, path)

    def keep(self, writer, output):
        prompts = self.prompts(writer) if writer in QUOTING else None
        store(output, replies_file(self.corpus, self.seed, writer), prompts)

    def prompts(self, writer):
        self.write_requests(writer, path := Path(self.scratch.name, "requests.jsonl"))
        records = map(json.loads, path.read_bytes().splitlines())
        return {each["custom_id"]: each["body"]["messages"][-1]["content"] for each in records}

    def replies(self, writer):
        """The batch outputs of all the writer's rounds."""
        if writer is None:
            return []
        path = replies_file(self.corpus, self.seed, writer)
        if writer in QUOTING:
            restore(path, self.prompts(writer), path := Path(self.scratch.name, "replies.jsonl"))
        return [*self.replies(BEFORE.get(writer)), path]

    def channel(self, writer, requests=None):
        replies = self.replies(BEFORE.get(writer) if requests else writer)
        return {"model": MODEL, "requests": requests, "replies": replies or None}

    def harvest(self, writer="generate", requests=None):
        operation = nlu.Generate(**self.channel(writer, requests), **WRITERS[writer])
        return generated(self.gold, [], Source(augmentation=operation), keep_back=False)

    def written(self, writer="generate"):
        return self.harvest(writer).rows

    def labelled(self, requests=None):
        return nlu.label(self.logs, self.data, **self.channel("label", requests)).to_list()

    def corrupted(self):
        """The written rows, with another intent or slot label in a fifth of them."""
        rng, rows = random.Random(self.seed), self.written()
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
