"""The tuned path: the same model and gradients for less work."""

import ctypes
import os
import platform
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any, cast

import torch
from torch import Tensor, nn

from ..model.dropout import QuickDropout
from ..model.modeling import JointModel
from ..model.packing import can_pack, enable_packing


class RowsInUse(nn.Module):
    """An embedding table of which only some rows are parameters. The others still read."""

    table: Tensor
    token_ids: Tensor
    row_of: Tensor

    def __init__(self, embedding: nn.Embedding, token_ids: Collection[int]) -> None:
        super().__init__()
        table, ids = embedding.weight.detach(), torch.tensor(sorted(token_ids))
        row_of = torch.full((len(table),), -1).index_copy(0, ids, torch.arange(len(ids)))
        self.rows = nn.Parameter(table[ids])
        # Not persistent: a checkpoint then holds the trained rows alone.
        for name, buffer in (("table", table), ("token_ids", ids), ("row_of", row_of)):
            self.register_buffer(name, buffer, persistent=False)

    def forward(self, input_ids: Tensor) -> Tensor:
        rows = self.row_of[input_ids]
        trained = nn.functional.embedding(rows.clamp(min=0), self.rows)
        return torch.where((rows >= 0)[..., None], trained, self.table[input_ids])

    def whole_table(self) -> Tensor:
        return self.table.index_copy_(0, self.token_ids, self.rows.detach())


@contextmanager
def tuned(model: JointModel, token_ids: Collection[int], device: torch.device) -> Iterator[None]:
    """Within the block, train on the tuned path if the encoder is a known one."""
    keep_freed_memory()
    if not can_pack(model.encoder):
        yield
        return
    # Apple's MPS compiles a graph for each shape, and every packed batch has its own.
    if device.type != "mps":
        enable_packing(model.encoder)
    for name, module in list(model.named_modules()):
        if type(module) is nn.Dropout:
            model.set_submodule(name, QuickDropout(module.p).train(module.training))
    embedding = cast(nn.Embedding, model.get_input_embeddings())
    in_use = RowsInUse(embedding, token_ids)
    model.set_input_embeddings(in_use)
    try:
        yield
    finally:
        embedding.weight = nn.Parameter(in_use.whole_table())
        model.set_input_embeddings(embedding)


def keep_freed_memory() -> None:
    """glibc hands each large tensor back to the system, which then zeroes its pages every step."""
    if platform.libc_ver()[0] == "glibc":
        trim_threshold, mmap_threshold = -1, -3
        libc = ctypes.CDLL(None)
        libc.mallopt(mmap_threshold, 32 << 20)
        libc.mallopt(trim_threshold, 1 << 30)


def hardware_arguments(given: dict[str, Any]) -> dict[str, Any]:
    """The device and the fastest safe precision, unless the user or the launcher chose them."""
    launched_on_cpu = os.environ.get("ACCELERATE_USE_CPU", "").lower() == "true"
    use_cpu = given.get("use_cpu", launched_on_cpu or not torch.accelerator.is_available())
    chosen = {"use_cpu": use_cpu, "dataloader_pin_memory": torch.cuda.is_available()}
    is_set = "bf16" in given or "fp16" in given
    if not is_set and os.environ.get("ACCELERATE_MIXED_PRECISION", "no") == "no":
        chosen["bf16"] = has_fast_bf16(use_cpu)
    return chosen


def has_fast_bf16(on_cpu: bool) -> bool:
    """Emulated bf16 is slower than fp32."""
    if on_cpu:
        capabilities = torch.cpu.get_capabilities()
        return bool(capabilities.get("avx512_bf16") or capabilities.get("amx_bf16"))
    return torch.cuda.is_available() and torch.cuda.is_bf16_supported(including_emulation=False)
