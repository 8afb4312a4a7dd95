"""Load intent and slot corpora, augment them without breaking a label, and train on them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.3.0"

if TYPE_CHECKING:
    from .api.comparing import compare, report
    from .api.diagnosing import check, evaluate, suggest
    from .api.distilling import distill
    from .api.exporting import export
    from .api.saving import save
    from .api.splitting import split
    from .api.training import train
    from .core.errors import DataError, UsageError
    from .core.utterance import Utterance
    from .data.augmenting import augment
    from .data.labelling import label
    from .data.loading import load_dataset
    from .data.summarizing import summary
    from .data.translating import translate
    from .data.trees import parse
    from .display.previewing import preview
    from .generation.generate import Generate
    from .inference.predictor import Predictor
    from .model import pipeline
    from .operations import Auto, Combine, Crop, Operation, Repeat, Rotate, SlotSub
    from .publishing.hub import push_to_hub
    from .training.joint_metric import metric
    from .training.metrics import score

# Imported on first use: `nluaug --help` needs none of them, and augmenting needs no torch.
_NAMES = {
    "api.comparing": "compare report",
    "api.diagnosing": "check evaluate suggest",
    "api.distilling": "distill",
    "api.exporting": "export",
    "api.saving": "save",
    "api.splitting": "split",
    "api.training": "train",
    "core.errors": "DataError UsageError",
    "core.utterance": "Utterance",
    "data.augmenting": "augment",
    "data.labelling": "label",
    "data.loading": "load_dataset",
    "data.summarizing": "summary",
    "data.translating": "translate",
    "data.trees": "parse",
    "display.previewing": "preview",
    "generation.generate": "Generate",
    "inference.predictor": "Predictor",
    "model": "pipeline",
    "operations": "Auto Combine Crop Operation Repeat Rotate SlotSub",
    "publishing.hub": "push_to_hub",
    "training.joint_metric": "metric",
    "training.metrics": "score",
}
_MODULES = {name: module for module, names in _NAMES.items() for name in names.split()}
__all__ = sorted(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_MODULES[name]}", __name__), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
