"""Plain text in; the intent and slots out."""

from collections.abc import Iterable
from typing import Any

import torch
from transformers import AutoModel, Pipeline
from transformers.pipelines import PIPELINE_REGISTRY

from ..core.errors import UsageError
from ..inference.encoding import Window
from ..inference.interpreter import Interpreter, Reading
from ..inference.ngrams import NgramHead
from ..inference.scope import Scope
from .collator import JointCollator
from .configuration import JointConfig
from .modeling import JointModel

# A saved model's config names these three in its copy of this module.
__all__ = ["JointConfig", "JointModel", "JointPipeline"]

TASK = "intent-and-slots"


class TorchInterpreter(Interpreter):
    """Predicts with a model as it is now, on its own device, even in the middle of training."""

    def __init__(self, model: JointModel, tokenizer: Any, threshold: float | None = None) -> None:
        super().__init__(tokenizer, model.config, threshold)
        self.model = model

    @property
    def scope(self) -> Scope | None:
        return self.model.scope

    @property
    def ngram_head(self) -> NgramHead | None:
        return self.model.ngram_head

    @torch.no_grad()
    def run_batch(self, windows: list[Window]) -> Iterable[Any]:
        model, was_training = self.model, self.model.training
        collate = JointCollator(self.encoder.tokenizer.pad_token_id)
        batch = collate([{"input_ids": window.input_ids} for window in windows])
        try:
            if was_training:
                model.eval()
            outputs = model.read(**{name: ids.to(model.device) for name, ids in batch.items()})
        finally:
            if was_training:
                model.train()
        return zip(*(output.float().cpu().numpy() for output in outputs), strict=True)


class JointPipeline(Pipeline):
    """A transformers Pipeline that leaves batching to an Interpreter, which sorts by length."""

    _load_tokenizer = True

    def __init__(self, *args: Any, batch_size: int | None = None, **kwargs: Any) -> None:
        top_k, threshold = kwargs.pop("top_k", None), kwargs.pop("threshold", None)
        super().__init__(*args, **kwargs)
        self.defaults = {"batch_size": batch_size, "top_k": top_k}
        self.interpreter = TorchInterpreter(self.model, self.tokenizer, threshold)
        self.spec = self.model.config

    def __call__(self, inputs: Any, *, num_workers: int | None = None, **options: Any) -> Any:
        self._sanitize_parameters(**options)
        return self.interpreter(inputs, **self.defaults | options)

    __call__.__doc__ = Interpreter.__call__.__doc__

    def read(self, texts: Any, top_k: int | None = None) -> list[Reading]:
        """Each text's prediction, with its vector and how sure of it the model is."""
        return self.interpreter.read(texts, top_k)

    def save_pretrained(self, save_directory: Any, **options: Any) -> None:
        """Pipeline's own would look for this class's imports beside its file, and fail."""
        self.model.save_pretrained(save_directory, **options)
        self.tokenizer.save_pretrained(save_directory, **options)

    def _sanitize_parameters(self, **options: Any) -> tuple[dict[str, Any], ...]:
        for name in options.keys() - {"batch_size", "top_k", "now", "timezone"}:
            raise UsageError(f"Unknown pipeline option {name!r}.")
        return {}, {}, {}

    # Pipeline requires these three steps. The interpreter does all the work in the middle one.
    def preprocess(self, texts: Any) -> Any:
        return texts

    def _forward(self, texts: Any) -> Any:
        return self(texts)

    def postprocess(self, predictions: Any) -> Any:
        return predictions


if TASK not in PIPELINE_REGISTRY.get_supported_tasks():
    PIPELINE_REGISTRY.register_pipeline(
        TASK, pipeline_class=JointPipeline, pt_model=AutoModel, type="text"
    )
