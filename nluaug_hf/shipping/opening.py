"""Open a trained or an exported model, loading torch only for the first."""

from os import PathLike
from typing import Any

from ..inference.exported import exported_config


def open_model(model: Any, token: str | None = None) -> Any:
    """A Predictor or a pipeline, for a folder or a Hub repo. One that is open is returned as is."""
    if not isinstance(model, str | PathLike):
        return model
    if exported_config(model, token):
        from ..inference.predictor import Predictor

        return Predictor(model, token=token)
    from ..model import pipeline

    return pipeline(model, token=token)
