"""Refuse a run that cannot learn, and a model that did not."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

import torch

from ..core.errors import DataError, UsageError
from ..core.rows import ORIGINAL, Row
from ..core.tags import spans_of
from ..inference.encoding import TextEncoder
from ..model import JointModel
from ..model.packing import encode
from .metrics import score
from .trainer import JointTrainer

logger = logging.getLogger(__name__)

# The fewest that a recipe takes by itself. A shorter run may be a trial, and need learn nothing.
_SERIOUS_STEPS = 180
_SAMPLED_ROWS, _TEXTS_TO_READ = 128, 1000
_CHANCE_F1 = 0.05
# Intents are at chance unless the model avoids this share of a constant answer's errors.
_CHANCE_GAIN = 0.1
# An encoder has collapsed if its words differ by less than this share of what they did at first.
_COLLAPSED_SPREAD = 0.1


def check_has_labels(rows: Sequence[Row]) -> None:
    if not _kinds_of_label(rows):
        intents = {row["intent"] for row in rows} - {None}
        found = f"only the intent {min(intents)!r}" if intents else "no intent"
        raise DataError(
            f"There is nothing to learn: the training rows have {found} and no slot. "
            "If the labels are in a column, name it with columns= (--columns)."
        )


def check_can_read(encoder: TextEncoder, rows: Sequence[Row], name: str) -> None:
    """Refuse an encoder that lacks the letters of most words, in any one language of the rows."""
    for language in sorted({row["language"] for row in rows}):
        texts = [row["text"] for row in rows if row["language"] == language]
        texts = Random(0).sample(texts, min(len(texts), _TEXTS_TO_READ))
        unknown = list(_are_unknown(encoder, texts))
        if sum(unknown) > len(unknown) / 2:
            raise UsageError(
                f"The encoder {name} cannot read this data (language {language}): it sees "
                f"{sum(unknown) / len(unknown):.0%} of the words as {encoder.tokenizer.unk_token}. "
                "Choose one that knows the script, with model_name_or_path=."
            )


def _are_unknown(encoder: TextEncoder, texts: list[str]) -> Iterator[bool]:
    for encoded in encoder(texts):
        words = iter(encoded.words)
        for ids, starts in encoded.windows:
            for first, after in zip(starts, [*starts[1:], len(ids) - 1], strict=True):
                if any(map(str.isalpha, encoded.text[slice(*next(words))])):
                    yield encoder.tokenizer.unk_token_id in ids[first:after]


class LearningCheck:
    """Made before training and called after it, to tell a failed run from one that is just short.

    A model has not learnt its intents, or its slots, if on its own training rows it does no better
    than a constant answer. The run has failed if that holds for both after a serious number of
    steps, or for either with an encoder that has collapsed.
    """

    def __init__(self, model: JointModel, batch: dict[str, Any]) -> None:
        self.model, self.batch = model, batch
        self.first_spread = self._spread()

    def __call__(
        self, trainer: JointTrainer, train: list[Row], validation: list[Row], predictions: list[Row]
    ) -> str | None:
        """The message, if the run failed. Good `predictions` for `validation` spare the work."""
        at_chance = _at_chance(predictions, validation)
        if at_chance.keys() == _kinds_of_label(train) and not any(at_chance.values()):
            return None
        sample = Random(0).sample(train, min(len(train), _SAMPLED_ROWS))
        sample = sample if _kinds_of_label(sample) == _kinds_of_label(train) else train
        at_chance = _at_chance(trainer.predict_rows(sample), sample)
        failed = " or ".join(kind for kind, is_chance in at_chance.items() if is_chance)
        steps = trainer.state.global_step
        summary = f"After {steps} steps the model has not learnt the {failed} of its training rows."
        # Weights that are no longer numbers fail this comparison too.
        if failed and not self._spread() >= _COLLAPSED_SPREAD * self.first_spread:
            return (
                f"{summary} The encoder collapsed, so nothing was saved. Try half the "
                "learning_rate or another seed; for XLM-R, use the recipe 'best'."
            )
        if failed and all(at_chance.values()) and trainer.state.max_steps >= _SERIOUS_STEPS:
            return (
                f"{summary} Nothing was saved. Try another learning_rate, another seed or more "
                "early_stopping_patience, and check the labels."
            )
        if failed and trainer.is_world_process_zero():
            logger.warning("%s It may need more steps.", summary)
        return None

    @torch.no_grad()
    def _spread(self) -> float:
        """How much the encoder's states differ from token to token, relative to their size."""
        ids, mask = (self.batch[k].to(self.model.device) for k in ("input_ids", "attention_mask"))
        states = encode(self.model.eval().encoder, ids, mask)[mask.bool()].float()
        return float((states - states.mean(0)).norm() / states.norm())


def _at_chance(predictions: list[Row], rows: list[Row]) -> dict[str, bool]:
    """For each kind of label that the rows have, whether the predictions are as bad as chance."""
    kinds, verdicts = _kinds_of_label(rows), {}
    # A run may have no gold training row, and this score is not reported.
    rows = [row | {"augmentation": ORIGINAL} for row in rows]
    scores = score(predictions, rows) if kinds else {}
    if "intents" in kinds:
        intents = Counter(row["intent"] for row in rows if row["intent"] is not None)
        commonest = max(intents.values()) / intents.total()
        verdicts["intents"] = (scores["intent_accuracy"] - commonest) / (
            1 - commonest
        ) < _CHANCE_GAIN
    if "slots" in kinds:
        verdicts["slots"] = scores["slot_f1"] < _CHANCE_F1
    return verdicts


def _kinds_of_label(rows: Sequence[Row]) -> set[str]:
    """What there is to learn. A single intent is nothing, since any model gets it right."""
    has_intents = len({row["intent"] for row in rows} - {None}) > 1
    has_slots = any(spans_of(tuple(row["slots"])) for row in rows)
    return {kind for kind, has in (("intents", has_intents), ("slots", has_slots)) if has}
