"""Load encoders and trained models, with one message when that fails."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
from transformers import AutoModel, AutoTokenizer
from transformers.utils import logging as transformers_logging

from ..core.errors import UsageError
from ..core.files import StrPath


@contextmanager
def quietly() -> Iterator[None]:
    """Hide transformers' report on the unused pretraining head."""
    verbosity = transformers_logging.get_verbosity()
    transformers_logging.set_verbosity_error()
    try:
        yield
    finally:
        transformers_logging.set_verbosity(verbosity)


def load(name_or_path: StrPath, **options: Any) -> tuple[Any, Any]:
    """The model and its tokenizer, from a folder or the Hub."""
    name = str(name_or_path)
    try:
        with quietly():
            model, report = AutoModel.from_pretrained(
                name, dtype=torch.float32, output_loading_info=True, **options
            )
            tokenizer = AutoTokenizer.from_pretrained(name, add_prefix_space=True, **options)
    except (OSError, ValueError) as error:
        cause = str(error).strip().split("\n")[0]
        raise UsageError(f"Could not load a model from {name!r}: {cause}") from error
    missing = sorted(key for key in report["missing_keys"] if "pooler" not in key)
    if missing:
        raise UsageError(
            f"{name!r} has no weights for {missing[0]}. If it is a checkpoint, finish its run."
        )
    return model, tokenizer
