"""From a recipe to `TrainingArguments`."""

import math

from transformers import TrainingArguments

from ..errors import UsageError
from .recipe import Recipe
from .tuning import hardware_arguments

# The run depends on these. It keeps its own best weights and its own order of rows.
_FIXED = {
    "load_best_model_at_end": False,
    "metric_for_best_model": None,
    "save_total_limit": None,
    "train_sampling_strategy": "sequential",
    "remove_unused_columns": False,
    "label_names": ["slot_labels", "intent_labels"],
    "dataloader_persistent_workers": False,
    # The frozen embedding table is a buffer, and never changes.
    "ddp_broadcast_buffers": False,
}
_UNSUPPORTED = (
    "label_smoothing_factor",
    "auto_find_batch_size",
    "save_only_model",
    "batch_eval_metrics",
)


def training_arguments(recipe: Recipe) -> tuple[TrainingArguments, int]:
    """The arguments, and the rows in a step over all processes."""
    given = dict(recipe.training_arguments)
    for name in _UNSUPPORTED:
        if given.get(name):
            raise UsageError(f"{name} is not supported by the joint model's training.")
    given["output_dir"] = str(recipe.output_dir)
    if "save_steps" in given:
        given.setdefault("save_strategy", "steps")
    try:
        arguments = TrainingArguments(
            **{"save_strategy": "no", **hardware_arguments(given), **given, **_FIXED}
        )
    except (ValueError, TypeError) as error:
        raise UsageError(f"Invalid training settings: {error}") from None
    parts = arguments.world_size * max(1, arguments.n_gpu) * arguments.gradient_accumulation_steps
    if "per_device_train_batch_size" not in given:
        if recipe.total_batch_size % parts:
            raise UsageError(
                f"total_batch_size={recipe.total_batch_size} cannot be shared evenly among {parts} "
                "parts (devices times gradient_accumulation_steps)."
            )
        arguments.per_device_train_batch_size = recipe.total_batch_size // parts
    return arguments, arguments.per_device_train_batch_size * parts


def step_budget(recipe: Recipe, arguments: TrainingArguments, steps_per_epoch: int) -> int:
    if arguments.max_steps > 0:
        return arguments.max_steps
    return max(recipe.min_steps, math.ceil(arguments.num_train_epochs * steps_per_epoch))
