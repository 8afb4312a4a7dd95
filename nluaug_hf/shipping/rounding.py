"""Round an encoder's linear layers to 8 bits, as an exported graph runs them."""

from collections.abc import Callable

import torch
from torch import Tensor, nn

# With all 8 bits, sums overflow on x86 CPUs that have no VNNI instructions.
_LARGEST_WEIGHT = 63
# How much of an input's excess over the typical one is moved into its weights, as a power.
_SMOOTHING = 0.6


class Int8Linear(nn.Module):
    """A linear layer that only works in an exported graph. `inputs` are examples, one to a row.

    ONNX Runtime rounds all of a layer's inputs with one scale. A few inputs of the feed-forward
    layers are 20 to 90 times the usual size, and would leave the others a handful of levels. So
    those are shrunk, and their weights grown (SmoothQuant, Xiao et al. 2023).
    """

    shrink: Tensor
    weights: Tensor
    scales: Tensor
    bias: Tensor

    def __init__(self, layer: nn.Linear, inputs: Tensor) -> None:
        super().__init__()
        peaks = inputs.abs().amax(0) + 1e-6
        shrink = (peaks / peaks.median()).clamp(min=1) ** -_SMOOTHING
        grown = (layer.weight / shrink).T
        scales = grown.abs().amax(0).clamp(min=1e-12) / _LARGEST_WEIGHT
        weights = (grown / scales).round()
        # What rounding takes from an average input's output goes back in through the bias.
        bias = layer.forward(inputs.mean(0)) - (inputs.mean(0) * shrink) @ (weights * scales)
        buffers = {"weights": weights.to(torch.int8).contiguous(), "scales": scales, "bias": bias}
        for name, values in (buffers | {"shrink": shrink}).items():
            self.register_buffer(name, values)

    def forward(self, inputs: Tensor) -> Tensor:
        return torch.onnx.ops.symbolic(
            "com.microsoft::DynamicQuantizeMatMul",
            (inputs * self.shrink, self.weights, self.scales, None, self.bias),
            dtype=inputs.dtype,
            shape=(*inputs.shape[:-1], len(self.bias)),
            version=1,
        )


@torch.no_grad()
def round_layers(encoder: nn.Module, run_examples: Callable[[], object]) -> None:
    """Replace each linear layer, given a function that runs the encoder on typical texts."""
    names = {m: name for name, m in encoder.named_modules() if isinstance(m, nn.Linear)}
    seen: dict[nn.Linear, list[Tensor]] = {}
    for layer in names:
        layer.register_forward_pre_hook(
            lambda layer, given: seen.setdefault(layer, []).append(given[0].flatten(0, -2))
        )
    run_examples()
    for layer, inputs in list(seen.items()):
        encoder.set_submodule(names[layer], Int8Linear(layer, torch.cat(inputs)))
