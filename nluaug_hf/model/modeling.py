"""An encoder with two heads: an intent for the utterance, and a slot tag for each word."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoModel, PreTrainedModel
from transformers.utils import ModelOutput

from ..inference.ngrams import BUCKETS, NgramHead
from ..inference.scope import Scope
from .configuration import JointConfig
from .packing import encode

IGNORED = -100


@dataclass
class JointOutput(ModelOutput):
    loss: Tensor | None = None
    slot_logits: Tensor | None = None
    intent_logits: Tensor | None = None


class JointModel(PreTrainedModel):
    config_class = JointConfig
    base_model_prefix = "joint"
    supports_gradient_checkpointing = True
    _supports_sdpa = True

    def __init__(self, config: JointConfig, encoder: PreTrainedModel | None = None) -> None:
        super().__init__(config)
        self.encoder = encoder or AutoModel.from_config(config.encoder_config)
        if getattr(self.encoder, "pooler", None) is not None:
            self.encoder.pooler = None
        width = config.encoder_config.hidden_size
        self.dropout = nn.Dropout(config.dropout)
        # The label smoothing of the intent loss.
        self.intent_smoothing = 0.0
        self.slot_head = nn.Linear(width, config.head_size)
        self.intent_head = nn.Linear(width, max(1, len(config.intent_labels)))
        if config.scope_size:
            self.register_buffer("scope_projection", torch.empty(width, width))
            self.register_buffer("scope_centres", torch.empty(config.scope_size, width))
        if config.has_linear_head:
            self.register_buffer("ngram_rarities", torch.empty(BUCKETS))
            self.register_buffer("ngram_weights", torch.empty(BUCKETS, len(config.intent_labels)))
        self.post_init()

    def get_input_embeddings(self) -> nn.Module:
        return self.encoder.get_input_embeddings()

    def set_input_embeddings(self, value: nn.Module) -> None:
        self.encoder.set_input_embeddings(value)

    @property
    def scope(self) -> Scope | None:
        """What tells an off-topic text from a real request. It is saved with the weights."""
        return self._arrays("scope", Scope) if self.config.scope_size else None

    @property
    def ngram_head(self) -> NgramHead | None:
        """What an Interpreter adds to the intent logits. It is saved with the weights."""
        return self._arrays("ngram", NgramHead) if self.config.has_linear_head else None

    def set_scope(self, scope: Scope) -> None:
        self.config.scope_size = len(scope.centres)
        self._keep("scope", scope)

    def set_linear_head(self, weights: np.ndarray, biases: np.ndarray, ngrams: NgramHead) -> None:
        self.config.has_linear_head = True
        self.intent_head.load_state_dict(
            {"weight": torch.tensor(weights), "bias": torch.tensor(biases)}
        )
        self._keep("ngram", ngrams)

    def _arrays(self, prefix: str, kind: Any) -> Any:
        return kind(*(self.get_buffer(f"{prefix}_{n}").float().cpu().numpy() for n in kind._fields))

    def _keep(self, prefix: str, arrays: Scope | NgramHead) -> None:
        for name, values in arrays._asdict().items():
            tensor = torch.tensor(values, dtype=torch.float32, device=self.device)
            self.register_buffer(f"{prefix}_{name}", tensor.contiguous())

    def read(self, input_ids: Tensor, attention_mask: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The slot logits of the pieces, the intent logits, and each utterance's vector."""
        return self.heads(encode(self.encoder, input_ids, attention_mask), attention_mask)

    def heads(self, states: Tensor, attention_mask: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        states = self.dropout(states)
        summary = states[:, 0]
        if self.config.mean_pooling:
            is_real = attention_mask[..., None]
            summary = (states * is_real).sum(1) / is_real.sum(1)
        read = nn.functional.normalize(summary) if self.config.has_linear_head else summary
        return self.slot_head(states), self.intent_head(read), summary

    def forward(
        self,
        input_ids: Tensor,
        attention_mask: Tensor | None = None,
        token_type_ids: Tensor | None = None,
        slot_labels: Tensor | None = None,
        intent_labels: Tensor | None = None,
        label_counts: tuple[float, float] | None = None,
    ) -> JointOutput:
        """The loss is the mean over words plus the mean over intents.

        `slot_labels` stand on each word's first piece, and `slot_logits` are those of the pieces.
        `label_counts` replaces the two denominators when this is one part of a larger batch.
        `token_type_ids` is accepted because tokenizers emit it; an utterance is one segment.
        """
        if attention_mask is None:
            attention_mask = torch.ones_like(input_ids)
        slot_logits, intent_logits, _ = self.read(input_ids, attention_mask)
        loss = None
        if slot_labels is not None and intent_labels is not None:
            words, intents = label_counts or (None, None)
            by_word = slot_logits
            if self.config.mean_pooling:
                by_word = _word_means(slot_logits.float(), slot_labels != IGNORED, attention_mask)
            loss = _mean_loss(by_word, slot_labels, words)
            loss = loss + _mean_loss(intent_logits, intent_labels, intents, self.intent_smoothing)
        return JointOutput(loss, slot_logits, intent_logits)


def _word_means(logits: Tensor, starts_word: Tensor, attention_mask: Tensor) -> Tensor:
    """Give each piece the mean logits of its word. [SEP] is in no word, so it is left out."""
    precedes_last = nn.functional.pad(attention_mask[:, 1:], (0, 1))
    word = (starts_word.cumsum(1) * precedes_last)[..., None].expand_as(logits)
    means = torch.zeros_like(logits).scatter_reduce(1, word, logits, "mean", include_self=False)
    return means.gather(1, word)


def _mean_loss(logits: Tensor, labels: Tensor, count: float | None, smoothing: float = 0) -> Tensor:
    logits, labels = logits.flatten(0, -2).float(), labels.flatten()
    total = nn.functional.cross_entropy(
        logits, labels, ignore_index=IGNORED, reduction="sum", label_smoothing=smoothing
    )
    return total / (count or (labels != IGNORED).sum().clamp(min=1))
