"""A trained model as its exported graph computes it: the same network, in fewer bits."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from ..model import JointModel, JointPipeline
from .rounding import round_layers
from .table import PieceTable, Tier
from .vocabulary import likeliest_first, pieces_in, vectors_of

# The multilingual MiniLM's pieces get 384, 192, 96 and 24 bytes each.
_TIERS = [Tier(5_000, 1), Tier(25_000, 2), Tier(40_000, 4), Tier(None, 16)]
# So much text shows which of a layer's inputs are large.
_EXAMPLES, _PIECES_OF_AN_EXAMPLE = 48, 64
_FUSABLE = ("bert", "xlm-roberta")


class OneWindow(nn.Module):
    """A copy of a trained model, which finds its pieces' vectors in `table`."""

    def __init__(self, model: JointModel, table: nn.Module | None = None) -> None:
        super().__init__()
        own = model.get_input_embeddings()
        self.table, self.model = table or own, deepcopy(model, {id(own): None})
        self.model.encoder.set_attn_implementation("eager")
        self.eval()

    def forward(self, input_ids: Tensor) -> tuple[Tensor, ...]:
        # One window has no padding, and the graph is quicker with no mask in its attention.
        states = self.model.encoder(inputs_embeds=self.table(input_ids)).last_hidden_state
        return self.model.heads(states, torch.ones_like(input_ids))


def shrunk(
    original: JointPipeline, texts: Sequence[str], real: Sequence[str], trim: bool
) -> OneWindow:
    """With all but its heads rounded to 8 bits, to suit `texts`.

    With `trim`, a piece gets fewer the less it is like those of the training rows and of `real`.
    """
    model, encode = original.model, original.interpreter.encoder
    vectors, trained, seen = (
        vectors_of(model),
        model.config.trained_pieces or (),
        pieces_in(encode(real)),
    )
    order, tiers = np.arange(len(vectors)), [Tier(None, 1)]
    if trim and (trained or seen):
        order, tiers = likeliest_first(original.tokenizer, vectors, trained, seen), _TIERS
    network = OneWindow(model, PieceTable(vectors, order, tiers))
    examples = [
        each.windows[0].input_ids[:_PIECES_OF_AN_EXAMPLE] for each in encode(texts[:_EXAMPLES])
    ]
    round_layers(network.model.encoder, lambda: [network(torch.tensor([ids])) for ids in examples])
    encoder: Any = network.model.encoder
    for layer in encoder.encoder.layer if encoder.config.model_type in _FUSABLE else ():
        layer.attention.self = GraphAttention(layer.attention.self)
    return network


class GraphAttention(nn.Module):
    """BERT's self-attention as one operator of ONNX Runtime's, in place of eleven."""

    def __init__(self, own: Any) -> None:
        super().__init__()
        self.inputs = nn.ModuleList([own.query, own.key, own.value])
        self.heads = own.num_attention_heads

    def forward(self, states: Tensor, *_: Any, **options: Any) -> tuple[Tensor, None]:
        attended = torch.onnx.ops.symbolic(
            "com.microsoft::MultiHeadAttention",
            [layer(states) for layer in self.inputs],
            {"num_heads": self.heads},
            dtype=states.dtype,
            shape=states.shape,
            version=1,
        )
        return attended, None
