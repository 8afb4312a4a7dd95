"""Plain text in; the intent and slots out."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import torch
from transformers import Pipeline
from transformers.pipelines.base import ChunkPipeline

from ..core.errors import DataError, UsageError
from ..core.files import StrPath
from ..core.utterance import check_length, check_unicode
from ..inference.decoding import Decoder
from ..inference.encoding import TextEncoder
from ..inference.spec import FORMAT_VERSION
from . import pretrained
from .modeling import JointModel
from .packing import enable_packing

TASK = "intent-and-slots"
MAX_CHARACTERS = 100_000


class JointPipeline(ChunkPipeline):
    """Returns `text`, `intent`, `confidence` and `slots`, for a text or for each of a list.

    A slot has `label`, `text`, `start`, `end` (characters) and `confidence`.
    """

    _load_tokenizer = True

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.tokenizer.padding_side = "right"
        self._encoder = TextEncoder(self.tokenizer, self.model.config)
        self._decoder = Decoder(self.model.config)

    def _sanitize_parameters(self, **options: Any) -> tuple[dict[str, Any], ...]:
        if options:
            raise UsageError(f"Unknown pipeline option {next(iter(options))!r}.")
        return {}, {}, {}

    def preprocess(self, text: str) -> Iterator[dict[str, Any]]:
        check_text(text)
        (encoded,) = self._encoder([text])
        for number, window in enumerate(encoded.windows, start=1):
            ids = torch.tensor([window.input_ids])
            yield {
                "input_ids": ids,
                "attention_mask": torch.ones_like(ids),
                "encoded": encoded,
                "is_last": number == len(encoded.windows),
            }

    def _forward(self, inputs: dict[str, Any]) -> dict[str, Any]:
        output = self.model(inputs["input_ids"], inputs["attention_mask"])
        return {**output, "encoded": inputs["encoded"], "is_last": inputs["is_last"]}

    def postprocess(self, outputs: list[dict[str, Any]]) -> dict[str, Any]:
        slots, intents = (
            [output[name][0].float().numpy() for output in outputs]
            for name in ("slot_logits", "intent_logits")
        )
        return self._decoder(outputs[0]["encoded"], slots, np.stack(intents))


def check_text(text: object) -> None:
    if not isinstance(text, str):
        raise DataError(f"expected a text, not {type(text).__name__}")
    check_length(len(text), MAX_CHARACTERS)
    check_unicode(text)
    if not text.strip():
        raise DataError("the text is empty")


def pipeline(model: StrPath, *, token: str | None = None, **options: Any) -> Pipeline:
    """Load a trained model from a folder or the Hub. `options` are a transformers Pipeline's."""
    joint, tokenizer = pretrained.load(model, token=token)
    if not isinstance(joint, JointModel):
        raise UsageError(f"{model} is not a model that nluaug-hf trained.")
    if joint.config.format_version > FORMAT_VERSION:
        raise UsageError(f"{model} was saved by a newer nluaug-hf; upgrade to use it.")
    enable_packing(joint.encoder)
    return JointPipeline(model=joint, tokenizer=tokenizer, task=TASK, **options)
