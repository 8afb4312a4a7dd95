"""Load encoders and trained models, with one message when that fails, and save trained ones."""

import json
import logging
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from torch.nn import ModuleList
from transformers import AutoModel, AutoTokenizer
from transformers.utils import logging as transformers_logging

from ..core.errors import UsageError
from ..core.files import StrPath
from ..inference.exported import check_encoder_name, check_model_name, exported_config
from .bundling import copy_code, flat_name
from .modeling import JointModel
from .pipeline import TASK, JointPipeline

logger = logging.getLogger(__name__)

_ENTRY_MODULE = "model.pipeline"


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
    """The model and its tokenizer, from a folder or the Hub. No code that is there is run."""
    name = os.path.expanduser(name_or_path)  # noqa: PTH111
    check_encoder_name(name)
    options["trust_remote_code"] = False
    try:
        with quietly():
            # On a GPU, transformers would otherwise download compiled kernels and run them.
            model, report = AutoModel.from_pretrained(
                name, dtype=torch.float32, use_kernels=False, output_loading_info=True, **options
            )
            tokenizer = AutoTokenizer.from_pretrained(name, add_prefix_space=True, **options)
    except (OSError, ValueError, ImportError) as error:
        if exported_config(name, options.get("token")):
            raise UsageError(
                f"{name} is an exported model, and this needs a trained one. To predict with it, "
                "use nlu.Predictor."
            ) from None
        raise UsageError(f"Could not load a model from {name!r}: {_cause(error)}") from error
    missing = sorted(key for key in report["missing_keys"] if "pooler" not in key)
    if missing:
        raise UsageError(
            f"{name!r} has no weights for {missing[0]}. If it is a checkpoint, finish its run."
        )
    return model, tokenizer


def _cause(error: Exception) -> str:
    # When transformers cannot read a SentencePiece file it tries tiktoken, and blames that.
    if "tiktoken" in str(error).lower():
        return (
            "its tokenizer could not be read. If that is a SentencePiece file, as mDeBERTa's is, "
            "run `pip install sentencepiece protobuf`."
        )
    return str(error).strip().split("\n")[0]


def keep_lower_layers(encoder: Any, count: int) -> None:
    """Drop the layers above the first `count`, which mostly serve the pretraining task."""
    config, depth = encoder.config, encoder.config.num_hidden_layers
    if count >= depth:
        return
    stacks = [m for m in encoder.modules() if isinstance(m, ModuleList) and len(m) == depth]
    if len(stacks) != 1 or hasattr(config, "layer_types"):
        logger.warning("A %s encoder cannot be cut, so it keeps all its layers.", config.model_type)
        return
    del stacks[0][count:]
    config.num_hidden_layers = count


def load_pipeline(model: StrPath, *, token: str | None = None, **options: Any) -> JointPipeline:
    """Load a trained model, as a function from a text or a list of texts to predictions.

    Args:
        model: The folder that `train` wrote, or a repo on the Hub.
        token: A Hub token, for a private repo.
        **options: `top_k` and `batch_size` for every call, `threshold` as for Predictor, or a
            transformers Pipeline's options, such as `device`.
    """
    check_model_name(model)
    joint, tokenizer = load(model, token=token)
    if not isinstance(joint, JointModel):
        raise UsageError(f"{model} is not a model that nluaug-hf trained.")
    joint.config.check_version(model)
    return JointPipeline(model=joint, tokenizer=tokenizer, task=TASK, **options)


def save(model: JointModel, tokenizer: Any, folder: StrPath) -> None:
    """Write a trained model, with the code that lets stock transformers load it."""
    folder, entry = Path(folder), flat_name(_ENTRY_MODULE)
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    copy_code(_ENTRY_MODULE, folder)
    path = folder / "config.json"
    config = json.loads(path.read_text(encoding="utf-8")) | {
        "auto_map": {"AutoConfig": f"{entry}.JointConfig", "AutoModel": f"{entry}.JointModel"},
        # Not under the name TASK, or that task would need trust_remote_code with the package too.
        "custom_pipelines": {"nluaug": {"impl": f"{entry}.JointPipeline", "pt": ["AutoModel"]}},
    }
    path.write_text(json.dumps(config, indent=2, sort_keys=True) + "\n", encoding="utf-8")
    # safetensors writes files that only their owner can read.
    for weights in folder.glob("*.safetensors"):
        shutil.copymode(path, weights)
