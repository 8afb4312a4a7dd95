"""Rows as the Trainer consumes them."""

import math
from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Any

import numpy as np
from transformers import EvalPrediction

from ..core.rows import Role, Row, family_of, is_gold, role_of, wording
from ..core.tags import project, tags_of
from ..core.utterance import Utterance
from ..inference.decoding import Decoder
from ..inference.encoding import TextEncoder
from ..model.modeling import IGNORED
from .metrics import score
from .mixing import counts_as_silver, silver_turns
from .recipe import MixSettings

Example = dict[str, Any]

# However many variants a row has, the row itself gets about a quarter of the turns.
_VARIANTS_PER_ORIGINAL = 3


class TrainingSet(list[Example]):
    """An epoch shows each gold family once and the next few silver ones, each by one member.

    When balanced, a family is a row with its variants; otherwise each row is its own. The order is
    fixed here and every batch is full, so a step's rows do not depend on the processes.
    """

    def __init__(
        self,
        rows: list[Row],
        encoder: TextEncoder,
        balance: bool,
        batch_size: int,
        seed: int,
        mix: MixSettings | None = None,
    ) -> None:
        gold: dict[object, list[Example]] = {}
        silver: dict[object, list[Example]] = {}
        sizes = Counter(map(family_of, rows))
        labelled = zip(rows, _labelled(rows, encoder), counts_as_silver(rows), strict=True)
        for position, (row, windows, is_silver) in enumerate(labelled):
            family, turns = family_of(row) if balance else position, 1
            if balance and role_of(row) is not Role.VARIANT:
                turns = max(1, (sizes[family_of(row)] - 1) // _VARIANTS_PER_ORIGINAL)
            for number, example in enumerate(windows):
                members = (silver if is_silver else gold).setdefault((family, number), [])
                members += [example] * turns
        self.families, self.seed = list(gold.values()), seed
        self.silver = Random(seed).sample(list(silver.values()), len(silver))
        for members in self.families + self.silver:
            Random(f"{seed} {members[0]['input_ids']}").shuffle(members)
        self.silver_turns = silver_turns(mix or MixSettings(), len(gold), len(silver))
        self.length = math.ceil((len(gold) + self.silver_turns) / batch_size) * batch_size
        self.set_epoch(0)

    def set_epoch(self, epoch: int) -> None:
        """accelerate's data loader calls this before each epoch."""
        # Each family with the number of its earlier visits, which picks the member to show.
        visits = [(family, epoch) for family in self.families]
        for turn in range(epoch * self.silver_turns, (epoch + 1) * self.silver_turns):
            earlier, number = divmod(turn, len(self.silver))
            visits.append((self.silver[number], earlier))
        visits = Random(f"{self.seed} {epoch}").sample(visits, len(visits))
        self.clear()
        for position in range(self.length):
            # The last batch is filled by starting on a second lap.
            lap, number = divmod(position, len(visits))
            members, earlier = visits[number]
            self.append(members[(earlier + lap) % len(members)])

    @property
    def token_ids(self) -> set[int]:
        examples = (example for family in self.families + self.silver for example in family)
        return {id for example in examples for id in example["input_ids"]}


def _labelled(rows: list[Row], encoder: TextEncoder) -> Iterator[list[Example]]:
    """For each row, an example for each of its windows, with a word's tag on its first piece."""
    tag_ids = {tag: number for number, tag in enumerate(encoder.config.slot_labels)}
    intent_ids = {name: number for number, name in enumerate(encoder.config.intent_labels)}
    for row, encoded in zip(rows, encoder([row["text"] for row in rows]), strict=True):
        spans = project(Utterance.from_row(row).character_spans, encoded.words)
        tags, examples = iter(tags_of(spans, len(encoded.words))), []
        for window in encoded.windows:
            labels = [IGNORED] * len(window.input_ids)
            for start in window.word_starts:
                labels[start] = tag_ids[next(tags)]
            intent = intent_ids.get(row["intent"], IGNORED)
            examples.append(_example(window.input_ids, labels, intent))
        yield examples


class EvaluationSet(list[Example]):
    """Rows to score as raw text, exactly as the pipeline would read them.

    Given the `train` rows, it also scores the novel rows apart: those that no original spells.
    """

    def __init__(
        self, rows: list[Row], encoder: TextEncoder, train: list[Row] | None = None
    ) -> None:
        self.rows, self.config = rows, encoder.config
        self.known = {wording(row) for row in train or () if is_gold(row)}
        self.encoded = encoder([row["text"] for row in rows])
        # Each distinct input once, and by length so that batches have little padding.
        inputs = {window.input_ids for encoded in self.encoded for window in encoded.windows}
        self.inputs = sorted(inputs, key=lambda ids: (-len(ids), ids))
        # Trainer calls compute_metrics only for labelled batches; the gold itself is in `rows`.
        self.extend(_example(ids, [IGNORED] * len(ids), IGNORED) for ids in self.inputs)

    def score(self, output: EvalPrediction) -> dict[str, Any]:
        slot_logits, intent_logits = output.predictions
        # Strict, so that an input that was gathered twice or never cannot pass.
        position = dict(zip(self.inputs, range(len(slot_logits)), strict=True))
        decode, predictions = Decoder(self.config), []
        for encoded in self.encoded:
            found = np.array([position[window.input_ids] for window in encoded.windows])
            predictions.append(decode(encoded, slot_logits[found], intent_logits[found]))
        scores = score(predictions, self.rows) | {"rows": len(predictions)}
        self.scores = scores | self._out_of_reach() | self._novel(predictions)
        return dict(self.scores)

    def _novel(self, predictions: list[Row]) -> dict[str, Any]:
        if not self.known:
            return {}
        novel = [at for at, row in enumerate(self.rows) if wording(row) not in self.known]
        scores = {"rows": len(novel)}
        if novel:
            scores |= score([predictions[at] for at in novel], [self.rows[at] for at in novel])
        kept = ("rows", "slot_f1", "intent_accuracy", "exact_match")
        return {f"novel_{name}": scores[name] for name in kept if name in scores}

    def _out_of_reach(self) -> dict[str, int]:
        """Gold that no model of this config can get right. It still counts against the score."""
        labels = {tag[2:] for tag in self.config.slot_labels}
        unseen = inside_word = 0
        for row, encoded in zip(self.rows, self.encoded, strict=True):
            starts, ends = map(set, zip(*encoded.words, strict=True))
            for start, end, label in Utterance.from_row(row).character_spans:
                unseen += label not in labels
                inside_word += start not in starts or end not in ends
        intents = {*self.config.intent_labels, None}
        return {
            "slots_with_unseen_label": unseen,
            "slots_inside_a_word": inside_word,
            "rows_with_unseen_intent": sum(row["intent"] not in intents for row in self.rows),
        }


def _example(ids: tuple[int, ...], slot_labels: list[int], intent: int) -> Example:
    return {"input_ids": ids, "slot_labels": slot_labels, "intent_labels": intent}
