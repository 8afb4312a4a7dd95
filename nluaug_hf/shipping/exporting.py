"""Write the files that an exported or a distilled model runs from."""

import json
import shutil
from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np
from torch import nn

from ..inference.exported import CONFIG_FILE, EXPORT_KEY, GRAPH_FILE, NGRAMS_FILE, SCOPE_FILE
from ..inference.ngrams import NgramHead
from ..inference.scope import Scope
from ..inference.spec import ModelSpec
from ..model import JointPipeline
from ..model.bundling import copy_code, flat_name
from .graph import write_graph
from .output import RUNTIME_PACKAGE
from .serving_files import write_serving_files
from .vocabulary import write_tokenizer

_TEMPLATES = Path(__file__).parent / "templates"
_ENTRY_MODULE = "inference.predictor"


class ExportFolder:
    """Fills an empty folder with `network`, and with all else that `original` predicts by."""

    def __init__(self, path: Path, original: JointPipeline, network: nn.Module, int8: bool) -> None:
        self.path = path
        self.facts: dict[str, Any] = {"int8": int8}
        self.config = {"tokenizer": write_tokenizer(original.tokenizer, path)}
        self.float_type = np.float16 if int8 else np.float32
        write_graph(network, path / GRAPH_FILE, halve=int8)
        _write_runtime(path, original.spec)
        if ngrams := original.interpreter.ngram_head:
            # With only some 250 values among them, the weights compress to under a byte each.
            step = np.abs(ngrams.weights).max() / 127 or 1
            rounded = ngrams._replace(weights=(ngrams.weights / step).round() * step + 0.0)
            self._write_arrays(NGRAMS_FILE, rounded if int8 else ngrams)
        self.facts["has_ngrams"] = bool(ngrams)
        self.set_calibration(original.spec, original.interpreter.scope)

    def set_calibration(self, spec: ModelSpec, scope: Scope | None) -> None:
        if scope:
            self._write_arrays(SCOPE_FILE, scope)
        self.config |= {field.name: getattr(spec, field.name) for field in fields(ModelSpec)}
        self.add_facts(has_scope=bool(scope))

    def add_facts(self, **facts: Any) -> None:
        self.facts |= facts
        write_json(self.path / CONFIG_FILE, self.config | {EXPORT_KEY: self.facts})

    def _write_arrays(self, file: str, arrays: Scope | NgramHead) -> None:
        named = {name: each.astype(self.float_type) for name, each in arrays._asdict().items()}
        np.savez_compressed(self.path / file, **named)


def write_json(path: Path, content: Any) -> None:
    path.write_text(json.dumps(content, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")


def _write_runtime(folder: Path, spec: ModelSpec) -> None:
    package = folder / RUNTIME_PACKAGE
    package.mkdir()
    copy_code(_ENTRY_MODULE, package)
    exports = f"from .{flat_name(_ENTRY_MODULE)} import Predictor\n"
    (package / "__init__.py").write_text(exports, encoding="utf-8")
    shutil.copyfile(_TEMPLATES / "predict.py.txt", folder / "predict.py")
    shutil.copyfile(_TEMPLATES / "requirements.txt", folder / "requirements.txt")
    write_serving_files(folder, package, spec)
