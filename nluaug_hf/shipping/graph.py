"""Turn a trained model into an ONNX graph from one window's ids to its logits."""

import logging
import tempfile
import warnings
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn

from ..inference.interpreter import Outputs
from ..inference.predictor import onnx_runtime
from ..model import JointModel


class Int8Embedding(nn.Module):
    """Each row has a scale of its own, since a few pieces have far larger values than the rest."""

    table: Tensor
    scales: Tensor

    def __init__(self, rows: Tensor) -> None:
        super().__init__()
        scales = rows.abs().amax(1, keepdim=True).clamp(min=1e-12) / 127
        self.register_buffer("table", (rows / scales).round().to(torch.int8))
        self.register_buffer("scales", scales)

    def forward(self, input_ids: Tensor) -> Tensor:
        return self.table[input_ids].float() * self.scales[input_ids]


class _OneWindow(nn.Module):
    def __init__(self, model: JointModel) -> None:
        super().__init__()
        self.model = model

    def forward(self, input_ids: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        # One window has no padding, and the graph is quicker with no mask in its attention.
        states = self.model.encoder(input_ids=input_ids).last_hidden_state
        return self.model.heads(states, torch.ones_like(input_ids))


def write_graph(model: JointModel, kept: Sequence[int], path: Path, int8: bool) -> None:
    """The graph's id `n` is the model's id `kept[n]`. The model is left as it was."""
    whole = model.get_input_embeddings()
    rows = whole.get_parameter("weight").detach()[list(kept)]
    attention = model.encoder.config._attn_implementation
    model.set_input_embeddings(Int8Embedding(rows) if int8 else nn.Embedding.from_pretrained(rows))
    model.encoder.set_attn_implementation("eager")
    try:
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            traced = Path(scratch, path.name) if int8 else path
            _trace(model, traced)
            if int8:
                _quantize(traced, path)
    finally:
        model.set_input_embeddings(whole)
        model.encoder.set_attn_implementation(attention)


def _trace(model: JointModel, path: Path) -> None:
    length = {1: "pieces"}
    with warnings.catch_warnings(), torch.no_grad():
        # Tracing warns of every branch in transformers. Export checks the result itself.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            _OneWindow(model).eval(),
            (torch.arange(5, 10)[None],),
            path,
            input_names=["input_ids"],
            output_names=list(Outputs._fields),
            dynamic_axes={"input_ids": length, "slot_logits": length},
            opset_version=17,
            # The other exporter needs another library and takes several times as long.
            dynamo=False,
        )


def _quantize(source: Path, path: Path) -> None:
    onnx_runtime()
    import onnx
    from onnxruntime.quantization import quantize_dynamic

    graph = onnx.load(source)
    # It writes to the root logger, which would otherwise be given a handler that stays for good.
    root, silence = logging.getLogger(), logging.NullHandler()
    root.addHandler(silence)
    try:
        quantize_dynamic(
            graph,
            path,
            op_types_to_quantize=["MatMul"],
            per_channel=True,
            # With all 8 bits, sums overflow on x86 CPUs that have no VNNI instructions.
            reduce_range=True,
            nodes_to_exclude=[node.name for node in graph.graph.node if "_head/" in node.name],
        )
    finally:
        root.removeHandler(silence)
