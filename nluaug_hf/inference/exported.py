"""The files of an exported model, and finding them in a folder or on the Hub."""

import json
import re
from os import PathLike
from pathlib import Path
from typing import Any

from ..core.errors import UsageError

CONFIG_FILE = "config.json"
GRAPH_FILE = "model.onnx"
TOKENIZER_FILE = "tokenizer.json"
PIECES_FILE = "pieces.npz"
SCOPE_FILE = "scope.npz"
NGRAMS_FILE = "ngrams.npz"
MODEL_FILES = [CONFIG_FILE, GRAPH_FILE, TOKENIZER_FILE, PIECES_FILE, SCOPE_FILE, NGRAMS_FILE]
# This key of the config says what export did. A trained model's config does not have it.
EXPORT_KEY = "export"


def exported_config(model: Any, token: str | None = None) -> dict[str, Any] | None:
    """The config of a folder or a Hub repo, if it holds an exported model."""
    try:
        config = json.loads((folder_of(model, [CONFIG_FILE], token) / CONFIG_FILE).read_bytes())
    except (OSError, ValueError):
        return None
    return config if isinstance(config, dict) and EXPORT_KEY in config else None


def check_model_name(model: Any) -> None:
    """A repo's name has an owner, so a mistyped folder is not looked for on the Hub."""
    if not isinstance(model, str | PathLike):
        raise UsageError(f"Expected a model's folder or Hub id, not {type(model).__name__}.")
    is_repo = isinstance(model, str) and re.fullmatch(r"\w[\w.-]*/[\w.-]+", model)
    if not (is_repo or Path(model).expanduser().is_dir()):
        raise UsageError(f"Could not load a model from {str(model)!r}: no such folder.")


def check_encoder_name(encoder: str) -> None:
    """The oldest encoders on the Hub have no owner, so a bare name may be one of them."""
    if not re.fullmatch(r"\w[\w.-]*", encoder):
        check_model_name(encoder)


def folder_of(model: Any, files: list[str], token: str | None = None) -> Path:
    """The folder itself or, for a name like `me/bot`, a cached copy of these files of that repo."""
    check_model_name(model)
    if (folder := Path(model).expanduser()).is_dir():
        return folder
    # tokenizers installs it, but it is slow to import and a folder has no need of it.
    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(model, allow_patterns=files, token=token))
    # The client lets its transport's errors through, and they share no base class with its own.
    except Exception as error:
        cause = str(error).strip().split("\n")[0]
        raise UsageError(f"{model!r} is no folder, and the Hub did not give it: {cause}") from error
