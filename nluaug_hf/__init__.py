"""Load intent and slot corpora, augment them without breaking a label, and train on them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .core.errors import DataError, UsageError

__version__ = "0.1.0"

if TYPE_CHECKING:
    from .data.augmenting import augment
    from .data.loading import load_dataset
    from .data.saving import save
    from .data.summarizing import summary
    from .data.trees import parse
    from .display.previewing import preview
    from .display.reporting import report
    from .model import pipeline
    from .operations import Auto, Combine, Crop, Repeat, Rotate, SlotSub
    from .publishing.hub import push_to_hub
    from .study.comparing import compare
    from .training.metrics import score
    from .training.run import train

# Imported on first use: `nluaug --help` needs none of them, and augmenting needs no torch.
_MODULES = {
    "Auto": "operations",
    "Combine": "operations",
    "Crop": "operations",
    "Repeat": "operations",
    "Rotate": "operations",
    "SlotSub": "operations",
    "augment": "data.augmenting",
    "compare": "study.comparing",
    "load_dataset": "data.loading",
    "parse": "data.trees",
    "pipeline": "model",
    "preview": "display.previewing",
    "push_to_hub": "publishing.hub",
    "report": "display.reporting",
    "save": "data.saving",
    "score": "training.metrics",
    "summary": "data.summarizing",
    "train": "training.run",
}

__all__ = [
    "Auto",
    "Combine",
    "Crop",
    "DataError",
    "Repeat",
    "Rotate",
    "SlotSub",
    "UsageError",
    "augment",
    "compare",
    "load_dataset",
    "parse",
    "pipeline",
    "preview",
    "push_to_hub",
    "report",
    "save",
    "score",
    "summary",
    "train",
]


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_MODULES[name]}", __name__), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
