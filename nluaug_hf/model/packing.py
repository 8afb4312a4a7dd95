"""Run an encoder's dense layers on real tokens only, with attention still per utterance."""

from collections import deque
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AttentionInterface, PreTrainedModel

from .dropout import quick_dropout

ATTENTION = "nluaug_packed"
# In these encoders only attention mixes tokens, so every other layer can take them in any order.
_PACKABLE = ("bert", "xlm-roberta", "distilbert")


class Packing(NamedTuple):
    """Attention runs on a grid of rows, heads and places, where short utterances share a row."""

    # For each cell of the grid, its number among the tokens' heads (any number, for padding).
    to_grid: Tensor
    # For each token and head, its cell in the flattened grid.
    to_tokens: Tensor
    # Added to the attention scores: 0 within an utterance, and minus infinity between two.
    bias: Tensor

    @classmethod
    def of(cls, lengths: list[int], heads: int, device: torch.device) -> "Packing":
        width, starts = max(lengths), _starts(lengths)
        places = np.concatenate([at + np.arange(n) for at, n in zip(starts, lengths, strict=True)])
        rows, columns = np.divmod(places, width)
        # Padding is an utterance of its own, so that every place has something to attend to.
        owners = np.full((rows.max() + 1, width), -1)
        owners[rows, columns] = np.repeat(np.arange(len(lengths)), lengths)
        bias = np.where(owners[:, None, :, None] == owners[:, None, None, :], 0, -np.float32("inf"))
        to_grid = np.zeros((len(owners), heads, width), np.int64)
        to_tokens = np.arange(to_grid.size).reshape(to_grid.shape)[rows, :, columns].ravel()
        to_grid.flat[to_tokens] = np.arange(len(to_tokens))
        return cls(*(torch.as_tensor(each, device=device) for each in (to_grid, to_tokens, bias)))


def _starts(lengths: list[int]) -> list[int]:
    """Where each utterance starts in the rows. Each row takes the longest left, then short ones."""
    width, starts, end = max(lengths), [0] * len(lengths), 0
    waiting = deque(sorted(range(len(lengths)), key=lengths.__getitem__))
    while waiting:
        room = -end % width
        fits = lengths[waiting[0]] <= room
        number = waiting.popleft() if fits else waiting.pop()
        starts[number] = end if fits else end + room
        end = starts[number] + lengths[number]
    return starts


def can_pack(encoder: PreTrainedModel) -> bool:
    config = encoder.config
    return config.model_type in _PACKABLE and not getattr(config, "is_decoder", False)


def enable_packing(encoder: PreTrainedModel) -> None:
    if can_pack(encoder):
        encoder.set_attn_implementation(ATTENTION)


def encode(encoder: PreTrainedModel, input_ids: Tensor, attention_mask: Tensor) -> Tensor:
    """The last hidden states of a right-padded batch, packed if packing is enabled."""
    if encoder.config._attn_implementation != ATTENTION:
        return encoder(input_ids=input_ids, attention_mask=attention_mask).last_hidden_state
    lengths, flat = attention_mask.sum(1).tolist(), attention_mask.flatten()
    at = flat.nonzero()[:, 0]
    # RoBERTa's family counts positions from after its padding id.
    first = encoder.config.pad_token_id + 1 if encoder.config.model_type == "xlm-roberta" else 0
    states = encoder(
        input_ids=input_ids.flatten()[at][None],
        position_ids=(at % input_ids.shape[1] + first)[None],
        packing=Packing.of(lengths, encoder.config.num_attention_heads, input_ids.device),
    ).last_hidden_state
    return states[0].index_select(0, flat.cumsum(0) - 1).unflatten(0, input_ids.shape)


def _attend(
    module: nn.Module,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attention_mask: Tensor | None,
    *,
    packing: Packing,
    dropout: float = 0.0,
    scaling: float | None = None,
    **kwargs: Any,
) -> tuple[Tensor, None]:
    _, heads, _, size = query.shape

    def on_grid(states: Tensor) -> Tensor:
        cells = states.transpose(1, 2).reshape(-1, size).index_select(0, packing.to_grid.flatten())
        return cells.unflatten(0, packing.to_grid.shape)

    query, key, value = map(on_grid, (query, key, value))
    if query.is_cpu and (dropout or query.dtype == torch.bfloat16):
        # On inputs this short, two plain products are faster than torch's kernels for these cases.
        scores = packing.bias.add(query @ key.mT, alpha=scaling or size**-0.5)
        attended = quick_dropout(scores.softmax(-1).to(value.dtype), dropout) @ value
    else:
        attended = nn.functional.scaled_dot_product_attention(
            query, key, value, packing.bias.to(query.dtype), dropout_p=dropout, scale=scaling
        )
    by_token = attended.reshape(-1, size).index_select(0, packing.to_tokens)
    return by_token.view(1, -1, heads, size), None


AttentionInterface.register(ATTENTION, _attend)
