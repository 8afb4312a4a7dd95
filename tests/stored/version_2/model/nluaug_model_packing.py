"""Run an encoder's dense layers on real tokens only, with attention still per utterance."""

from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from transformers import AttentionInterface, PreTrainedModel

from .nluaug_model_dropout import quick_dropout

ATTENTION = "nluaug_packed"
# In these encoders only attention mixes tokens, so every other layer can take them in any order.
_PACKABLE = ("bert", "xlm-roberta", "distilbert")


class Packing(NamedTuple):
    # For each place in the padded batch, its token in the packed row (any token, for padding).
    to_padded: Tensor
    # For each token in the packed row, its place in the flattened padded batch.
    to_packed: Tensor
    is_real: Tensor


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
    flat = attention_mask.flatten()
    packing = Packing(flat.cumsum(0) - 1, flat.nonzero()[:, 0], attention_mask.bool())
    # RoBERTa's family counts positions from after its padding id.
    first = encoder.config.pad_token_id + 1 if encoder.config.model_type == "xlm-roberta" else 0
    states = encoder(
        input_ids=input_ids.flatten()[packing.to_packed][None],
        position_ids=(packing.to_packed % input_ids.shape[1] + first)[None],
        packing=packing,
    ).last_hidden_state
    return states[0].index_select(0, packing.to_padded).unflatten(0, input_ids.shape)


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
    def padded(states: Tensor) -> Tensor:
        by_token = states.squeeze(0).transpose(0, 1).index_select(0, packing.to_padded)
        return by_token.unflatten(0, packing.is_real.shape).transpose(1, 2)

    query, key, value = map(padded, (query, key, value))
    is_real = packing.is_real[:, None, None, :]
    if query.is_cpu and query.dtype == torch.bfloat16:
        # On inputs this short, two plain products are several times as fast as torch's kernels.
        scores = (query @ key.mT).float() * (scaling or query.shape[-1] ** -0.5)
        weights = scores.masked_fill(~is_real, -torch.inf).softmax(-1).to(value.dtype)
        attended = quick_dropout(weights, dropout) @ value
    else:
        attended = nn.functional.scaled_dot_product_attention(
            query, key, value, attn_mask=is_real, dropout_p=dropout, scale=scaling
        )
    return attended.transpose(1, 2).flatten(0, 1).index_select(0, packing.to_packed)[None], None


AttentionInterface.register(ATTENTION, _attend)
