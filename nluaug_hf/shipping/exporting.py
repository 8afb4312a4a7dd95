"""Write the files that an exported model runs from, and check them against the original."""

import json
import shutil
from collections.abc import Collection, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np

from ..core.errors import UsageError
from ..inference.exported import (
    CONFIG_FILE,
    EXPORT_KEY,
    GRAPH_FILE,
    SCOPE_FILE,
    TOKENIZER_FILE,
    exported_config,
)
from ..inference.predictor import Predictor
from ..inference.spec import ModelSpec
from ..model import JointPipeline
from ..model.bundling import copy_code, flat_name
from .checking import agreement, milliseconds
from .graph import write_graph
from .serving_files import SERVING_FILES, write_serving_files
from .vocabulary import trimmed

_TEMPLATES = Path(__file__).parent / "templates"
_RUNTIME_PACKAGE, _ENTRY_MODULE = "nluaug_runtime", "inference.predictor"


def write_export(
    original: JointPipeline,
    folder: Path,
    texts: Sequence[str],
    scripts: Collection[str] | None,
    int8: bool,
    texts_are_real: bool,
) -> dict[str, Any]:
    """Fill an empty folder, and return its size, and its speed and agreement on `texts`."""
    model, scope = original.model, original.model.scope
    vocabulary = trimmed(original.tokenizer, scripts)
    vocabulary.tokenizer.save(str(folder / TOKENIZER_FILE), pretty=False)
    write_graph(model, vocabulary.kept, folder / GRAPH_FILE, int8)
    if scope:
        np.savez(folder / SCOPE_FILE, **scope._asdict())
    _write_runtime(folder)
    is_trimmed = len(vocabulary.kept) < len(original.tokenizer)
    facts: dict[str, Any] = {
        "int8": int8,
        "has_scope": bool(scope),
        "scripts": sorted(scripts) if scripts is not None and is_trimmed else None,
        "pieces": len(vocabulary.kept),
        "original_pieces": len(original.tokenizer),
    }
    config = {field.name: getattr(model.config, field.name) for field in fields(ModelSpec)}
    config |= {"tokenizer": vocabulary.settings, EXPORT_KEY: facts}
    write_json(folder / CONFIG_FILE, config)

    exported = Predictor(folder)
    weights = sum(tensor.nbytes for tensor in model.state_dict().values())
    facts |= {
        "texts": len(texts),
        "texts_are_real": texts_are_real,
        **agreement(original.read(texts), exported.read(texts)),
        "megabytes": round(sum(path.stat().st_size for path in files_in(folder)) / 1e6, 1),
        "original_megabytes": round(weights / 1e6, 1),
        "milliseconds": milliseconds(exported, texts),
        "original_milliseconds": milliseconds(original, texts),
    }
    write_json(folder / CONFIG_FILE, config)
    return facts


def refuse_clash(folder: Path) -> None:
    """A trained model, or a bot's own code, has files of the same names as an export's."""
    is_export = (folder / _RUNTIME_PACKAGE).is_dir()
    if is_export and (exported_config(folder) or not (folder / CONFIG_FILE).exists()):
        return
    scripts = ("predict.py", "requirements.txt", *SERVING_FILES)
    for name in (CONFIG_FILE, GRAPH_FILE, TOKENIZER_FILE, *scripts):
        if (folder / name).exists():
            raise UsageError(
                f"{folder / name} is not part of an export, so it is never overwritten. "
                "Choose another path."
            )


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def write_json(path: Path, content: Any) -> None:
    path.write_text(json.dumps(content, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")


def _write_runtime(folder: Path) -> None:
    package = folder / _RUNTIME_PACKAGE
    package.mkdir()
    copy_code(_ENTRY_MODULE, package)
    exports = f"from .{flat_name(_ENTRY_MODULE)} import Predictor\n"
    (package / "__init__.py").write_text(exports, encoding="utf-8")
    shutil.copyfile(_TEMPLATES / "predict.py.txt", folder / "predict.py")
    shutil.copyfile(_TEMPLATES / "requirements.txt", folder / "requirements.txt")
    write_serving_files(folder, package)
