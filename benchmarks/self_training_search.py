"""Ways for a model to learn from its own labels of a log, on validation rows at equal steps.

python benchmarks/self_training_search.py massive-it fb-es --data-dir DATA --work WORK

The log is the rest of the training split. The teacher is the `fast` recipe with `auto`, and its
outputs are kept in WORK. Finished runs are skipped.
"""

import argparse
import pickle
from collections import defaultdict
from pathlib import Path
from random import Random
from unittest.mock import patch

import numpy as np
import result_files
import torch
from generate import prepared, with_varied
from samples import CORPORA
from silver_rows import Sample

from nluaug_hf.core.rows import wording
from nluaug_hf.data.predicted import predicted_rows
from nluaug_hf.inference.decoding import Decoder, log_softmax
from nluaug_hf.model import JointCollator, JointModel
from nluaug_hf.model.modeling import _word_means

LINES, SUREST, MASKED = 4000, 0.7, 0.15


def lesson(sample, run):
    """Train, and give the scores and the outputs for the log's lines."""
    known = {wording(row) for rows in sample.data.values() for row in rows}
    new = {wording(row): row["text"] for row in sample.whole["train"] if wording(row) not in known}
    texts = Random(0).sample(list(new.values()), min(LINES, len(new)))
    return run.train(), run.model.config, run.interpreter.outputs(texts)


def by_word(outputs):
    """Add to each word's logits the tags that the same word got elsewhere in the log."""
    totals, seen = defaultdict(float), []
    for encoded, found in outputs:
        words = [encoded.text[start:end].lower() for start, end in encoded.words]
        seen.append((words, chances := np.exp(log_softmax(found.slot_logits))))
        for word, own in zip(words, chances, strict=True):
            totals[word] = totals[word] + own
    for (encoded, found), (words, chances) in zip(outputs, seen, strict=True):
        elsewhere = np.array([totals[word] for word in words]) - chances
        yield encoded, found._replace(slot_logits=found.slot_logits + np.log(elsewhere + 0.3) / 2)


def surest(sample, config, outputs, share=SUREST):
    """That share of each intent's lines, as silver rows."""
    decoder, by_intent = Decoder(config), defaultdict(list)
    for encoded, found in outputs:
        slots, chance = decoder.slots(encoded, found.slot_logits)
        (best,) = decoder.intents(found.intent_logits, 1)
        prediction = {"text": encoded.text, **best, "slots": slots}
        by_intent[best["intent"]].append((chance * best["confidence"], prediction))
    kept = [
        prediction
        for own in by_intent.values()
        for _, prediction in sorted(own, key=lambda pair: -pair[0])[: round(share * len(own))]
    ]
    return predicted_rows(kept, corpus="log", language=sample.gold[0]["language"]).to_list()


def student(sample, silver, is_noisy=False):
    given = {"train": with_varied(sample, silver)} if is_noisy else {"extra": silver}
    return prepared(sample, "validation", "fast", **given)


def soft(sample, config, outputs):
    """Every line with the teacher's probabilities as its labels, and some of its pieces masked."""
    run = student(sample, surest(sample, config, outputs, 1))
    targets = {e.windows[0].input_ids: found for e, found in outputs if len(e.windows) == 1}
    collate, rng = JointCollator.__call__, Random(0)

    def with_targets(self, examples):
        if "slot_labels" not in (batch := collate(self, examples)):
            return batch
        tags, intents = batch["slot_labels"], batch["intent_labels"]
        words = torch.eye(config.head_size)[tags.clamp(min=0)]
        whole = torch.eye(len(config.intent_labels))[intents]
        for at, example in enumerate(examples):
            if found := targets.get(example["input_ids"]):
                words[at, tags[at] >= 0] = torch.tensor(found.slot_logits).softmax(-1).float()
                whole[at] = torch.tensor(found.intent_logits).softmax(-1)
                for piece in range(1, len(example["input_ids"]) - 1):
                    if rng.random() < MASKED:
                        batch["input_ids"][at, piece] = run.tokenizer.mask_token_id
        return batch | {"targets": (words[tags >= 0], whole)}

    def with_soft_loss(self, input_ids, attention_mask, slot_labels, intent_labels, targets):
        slots, intents, _ = self.read(input_ids, attention_mask)
        slots = _word_means(slots, slot_labels >= 0, attention_mask)[slot_labels >= 0]
        loss = torch.nn.functional.cross_entropy
        return {"loss": loss(slots, targets[0]) + loss(intents, targets[1])}

    with (
        patch.object(JointCollator, "__call__", with_targets),
        patch.object(JointModel, "forward", with_soft_loss),
    ):
        return run.train()


def second_round(sample, config, outputs):
    _, config, outputs = lesson(sample, student(sample, surest(sample, config, outputs)))
    return student(sample, surest(sample, config, outputs)).train()


CANDIDATES = {
    "surest": lambda s, c, outputs: student(s, surest(s, c, outputs)).train(),
    "noisy": lambda s, c, outputs: student(s, surest(s, c, outputs), True).train(),
    "by-word": lambda s, c, outputs: student(s, surest(s, c, by_word(outputs))).train(),
    "soft": soft,
    "two-rounds": second_round,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", choices=CORPORA)
    parser.add_argument("--data-dir")
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--candidates", nargs="*", choices=CANDIDATES, default=list(CANDIDATES))
    asked = parser.parse_args()
    for corpus in asked.corpora:
        sample, kept = Sample(corpus, 0, asked.data_dir), asked.work / f"{corpus}.pickle"
        if not kept.exists():
            kept.write_bytes(pickle.dumps(lesson(sample, prepared(sample, "validation", "fast"))))
        teacher, *taught = pickle.loads(kept.read_bytes())
        for name in ("teacher", *asked.candidates):
            key = {"corpus": corpus, "candidate": name}
            if not result_files.has("self_training_search", key):
                metrics = CANDIDATES[name](sample, *taught) if name in CANDIDATES else teacher
                scores = {m: metrics[f"validation_{m}"] for m in ("slot_f1", "intent_accuracy")}
                result_files.add("self_training_search", key | scores)
