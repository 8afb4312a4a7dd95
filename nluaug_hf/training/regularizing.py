"""What keeps a model from learning a few hundred rows by heart. None of it outlasts training.

Each part gains little alone. Together they were chosen on MASSIVE's validation rows.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import torch
from torch import Tensor, nn
from torch.nn.utils import parametrize

from ..core.tags import OUTSIDE
from ..inference.spec import ModelSpec
from ..model.modeling import JointModel

_MORE_DROPOUT, _INTENT_SMOOTHING = 1.8, 0.1
# The top layer learns this many times as fast as the bottom one.
_RATE_RANGE = 3.0
_LAYER = re.compile(r"\.layers?\.(\d+)\.")
_WORD_OF_A_LABEL = 0.5


class SharedParts(nn.Module):
    """Adds to each output's weights those of its parts, so that a rare tag learns from its kin.

    `B-artist_name` has the parts `B-`, `artist_name`, `artist` and `name`.
    """

    shares: Tensor

    def __init__(self, spec: ModelSpec, width: int) -> None:
        super().__init__()
        for_roles = [f"{prefix}-{label}" for label, _ in spec.slot_roles for prefix in "BI"]
        parts = [_parts_of(tag) for tag in [*spec.slot_labels, *for_roles]]
        names = sorted(set().union(*parts))
        shares = torch.tensor([[own.get(name, 0.0) for name in names] for own in parts])
        self.register_buffer("shares", shares, persistent=False)
        self.weight = nn.Parameter(torch.zeros(len(names), width))

    def forward(self, own: Tensor) -> Tensor:
        return own + self.shares @ self.weight


def _parts_of(tag: str) -> dict[tuple[str, str], float]:
    if tag == OUTSIDE:
        return {}
    prefix, _, label = tag.partition("-")
    words = {("word", word): _WORD_OF_A_LABEL for word in re.findall(r"[^\W_]+", label)}
    return {("prefix", prefix): 1.0, ("label", label): 1.0} | words


@contextmanager
def regularized(model: JointModel) -> Iterator[None]:
    """The word embeddings are frozen, so words that no row has stay near those that one does."""
    modules = model.encoder.modules()
    dropouts = {module: module.p for module in modules if isinstance(module, nn.Dropout)}
    for module, chance in dropouts.items():
        module.p = chance * _MORE_DROPOUT
    model.intent_smoothing = _INTENT_SMOOTHING
    model.get_input_embeddings().requires_grad_(False)
    shared = SharedParts(model.config, model.slot_head.in_features).to(model.device)
    parametrize.register_parametrization(model.slot_head, "weight", shared)
    try:
        yield
    finally:
        parametrize.remove_parametrizations(model.slot_head, "weight")
        model.get_input_embeddings().requires_grad_(True)
        model.intent_smoothing = 0.0
        for module, chance in dropouts.items():
            module.p = chance


def rate_factor(parameter: str, layers: int) -> float:
    """Lower layers know more of language and less of the task, so they should change less."""
    found = _LAYER.search(parameter)
    return _RATE_RANGE ** (int(found[1]) / (layers - 1) - 0.5) if found and layers > 1 else 1.0
