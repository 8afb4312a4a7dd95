"""Settings for the benchmarks whose figures are those of all twelve layers."""

from nluaug_hf.training.recipe import read_settings


def whole(recipe):
    """The recipe with its own encoder named, which then trains whole."""
    return {"recipe": recipe, "model_name_or_path": read_settings(recipe, {})["model_name_or_path"]}


MBERT, FAST = whole("default"), whole("fast")
