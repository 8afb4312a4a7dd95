"""Open a trained or an exported model, loading torch only for the first."""

from typing import Any

from ..inference.exported import check_model_name, exported_config


def open_model(model: Any, token: str | None = None, threshold: float | None = None) -> Any:
    """A Predictor or a pipeline, for a folder or a Hub repo. One that is open is returned as is."""
    if callable(model):
        return model
    check_model_name(model)
    if exported_config(model, token):
        from ..inference.predictor import Predictor

        return Predictor(model, token=token, threshold=threshold)
    from ..model import pipeline

    return pipeline(model, token=token, threshold=threshold)
