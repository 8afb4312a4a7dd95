"""Turn a network into an ONNX graph from one window's ids to its logits."""

import logging
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import onnx_ir as ir
import torch
from onnx_ir.passes.common import ClearMetadataAndDocStringPass
from torch import nn

from ..inference.interpreter import Outputs

_LARGE = 4096


def write_graph(network: nn.Module, path: Path, halve: bool) -> None:
    """With `halve`, large float weights are stored in 16 bits, and widened as the graph opens."""
    logger = logging.getLogger("torch.onnx")
    level = logger.level
    # The exporter warns of libraries that are not needed here, and of torch's own internals.
    logger.setLevel(logging.ERROR)
    try:
        with warnings.catch_warnings(action="ignore"), torch.no_grad():
            program: Any = torch.onnx.export(
                network.eval(),
                (torch.arange(5, 10)[None],),
                input_names=["input_ids"],
                output_names=list(Outputs._fields),
                dynamic_shapes=[{1: "pieces"}],
                opset_version=20,
                verbose=False,
            )
    finally:
        logger.setLevel(level)
    # Each node would otherwise carry a stack trace, with the paths of the user's machine.
    ClearMetadataAndDocStringPass()(program.model)
    if halve:
        _halve(program.model.graph)
    program.save(path)


def _halve(graph: Any) -> None:
    for name, weights in list(graph.initializers.items()):
        values = weights.const_value.numpy()
        if values.dtype == np.float32 and values.size >= _LARGE:
            half = ir.val(f"{name}.half", const_value=ir.tensor(values.astype(np.float16)))
            graph.register_initializer(half)
            widen = ir.node("Cast", [half], {"to": ir.DataType.FLOAT})
            graph.insert_before(graph[0], widen)
            weights.replace_all_uses_with(widen.outputs[0])
            del graph.initializers[name]
