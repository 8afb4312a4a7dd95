"""Open a trained or an exported model, loading torch only for the first."""

from os import PathLike
from typing import Any


def open_model(model: Any, token: str | None = None) -> Any:
    if not isinstance(model, str | PathLike):
        return model
    from ..model import pipeline

    return pipeline(model, token=token)
