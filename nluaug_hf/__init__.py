"""Load intent and slot corpora, augment them without breaking a label, and train on them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import DataError, UsageError

__version__ = "0.1.0"

if TYPE_CHECKING:
    from .augmenting import augment
    from .hub import push_to_hub
    from .loading import load_dataset
    from .model import pipeline
    from .operations import Auto, Combine, Crop, Repeat, Rotate, SlotSub
    from .parsing import parse
    from .previewing import preview
    from .saving import save
    from .study.comparing import compare
    from .study.reporting import report
    from .summarizing import summary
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
    "augment": "augmenting",
    "compare": "study.comparing",
    "load_dataset": "loading",
    "parse": "parsing",
    "pipeline": "model",
    "preview": "previewing",
    "push_to_hub": "hub",
    "report": "study.reporting",
    "save": "saving",
    "score": "training.metrics",
    "summary": "summarizing",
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
