"""Pad examples into a batch."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch

from .nluaug_model_modeling import IGNORED


@dataclass(frozen=True)
class JointCollator:
    """An example has `input_ids` and, to train on, `slot_labels` per piece and `intent_labels`."""

    pad_token_id: int

    def __call__(self, examples: Sequence[dict[str, Any]]) -> dict[str, torch.Tensor]:
        width = max(len(example["input_ids"]) for example in examples)

        def padded(rows: list[Sequence[int]], filler: int) -> torch.Tensor:
            return torch.tensor([[*row, *[filler] * (width - len(row))] for row in rows])

        ids = [example["input_ids"] for example in examples]
        batch = {
            "input_ids": padded(ids, self.pad_token_id),
            "attention_mask": padded([[1] * len(row) for row in ids], 0),
        }
        if "slot_labels" in examples[0]:
            batch["slot_labels"] = padded([example["slot_labels"] for example in examples], IGNORED)
            batch["intent_labels"] = torch.tensor(
                [example["intent_labels"] for example in examples]
            )
        return batch
