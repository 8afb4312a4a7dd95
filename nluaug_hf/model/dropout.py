"""Faster dropout on a CPU: one random number decides four elements, where torch's decides one."""

import torch
from torch import Tensor, nn


def quick_dropout(input: Tensor, p: float) -> Tensor:
    if not (input.is_cpu and 0 < p < 1):
        return nn.functional.dropout(input, p)
    draws = torch.empty(input.numel() // 4 + 1, dtype=torch.int64).random_(-(2**63), None)
    noise = draws.view(torch.int16)[: input.numel()].view(input.shape)
    # As floats, since torch's operations on booleans are not vectorised.
    kept = noise.float().ge_(round(p * 2**16) - 2**15)
    return input * kept.mul_(1 / (1 - p)).to(input.dtype)


class QuickDropout(nn.Dropout):
    def forward(self, input: Tensor) -> Tensor:
        return quick_dropout(input, self.p) if self.training else input
