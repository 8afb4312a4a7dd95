"""From a recipe to `TrainingArguments`."""

import math

from transformers import TrainingArguments
from transformers.trainer_utils import IntervalStrategy

from ..core.errors import UsageError, unknown
from ..core.rows import Row, family_of
from .mixing import counts_as_silver, silver_turns
from .recipe import Recipe
from .tuning import hardware_arguments

# These override the user's: a run keeps its own best weights, and orders its own rows.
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
_METRICS = ("slot_f1", "slot_precision", "slot_recall", "intent_accuracy", "exact_match")
_UNSUPPORTED = (
    "label_smoothing_factor",
    "auto_find_batch_size",
    "save_only_model",
    "batch_eval_metrics",
)


class _OneDeviceArguments(TrainingArguments):
    @property
    def n_gpu(self) -> int:
        """More GPUs need a launcher. Trainer would otherwise fall back on DataParallel."""
        return min(1, super().n_gpu)


def training_arguments(recipe: Recipe) -> tuple[TrainingArguments, int]:
    """The arguments, and the rows in a step over all processes."""
    given = dict(recipe.trainer)
    for name in _UNSUPPORTED:
        if given.get(name):
            raise UsageError(f"{name} is not supported by the joint model's training.")
    if given.get("resume_from_checkpoint") not in (None, True, False):
        raise UsageError("A run resumes only from its own output_dir: repeat its command.")
    if given.get("push_to_hub"):
        raise UsageError("Train first, then use nlu.push_to_hub, which checks the data's licence.")
    if given.get("max_steps", -1) < 1 and given.get("max_steps", -1) != -1:
        raise UsageError("max_steps must be above 0, or -1 to go by the epochs.")
    metric = given.get("metric_for_best_model")
    if metric and str(metric).removeprefix("eval_") not in _METRICS:
        raise unknown("metric_for_best_model", metric, _METRICS)
    given["output_dir"] = str(recipe.output_dir)
    if "save_steps" in given:
        given.setdefault("save_strategy", "steps")
    if given.get("eval_strategy") == "steps" and not given.get("eval_steps"):
        given["eval_strategy"] = "no"
    try:
        arguments = _OneDeviceArguments(
            **{"save_strategy": "no", **hardware_arguments(given), **given, **_FIXED}
        )
    except (ValueError, TypeError) as error:
        raise UsageError(f"Invalid training settings: {error}") from None
    total = recipe.schedule.total_batch_size
    parts = arguments.world_size * arguments.gradient_accumulation_steps
    if "per_device_train_batch_size" not in given:
        if total % parts:
            raise UsageError(
                f"total_batch_size={total} cannot be shared evenly among {parts} "
                "parts (devices times gradient_accumulation_steps)."
            )
        arguments.per_device_train_batch_size = total // parts
    return arguments, arguments.per_device_train_batch_size * parts


def usual_learning_rate(width: int) -> float:
    """Wide encoders collapse at the rate that suits MiniLM, whose states have 384 numbers."""
    return 3e-4 * min(1.0, (384 / width) ** 2)


def precision_of(arguments: TrainingArguments, is_tuned: bool) -> str:
    """fp32, bf16 or fp16, whoever chose it. Only fine-tuning uses the lower two."""
    is_mixed = is_tuned and arguments.mixed_precision != "no"
    return arguments.mixed_precision if is_mixed else "fp32"


def schedule(
    recipe: Recipe, arguments: TrainingArguments, rows: list[Row], batch_size: int
) -> int | None:
    """Turn epochs into steps in `arguments`. Returns the patience, in validations."""
    settings, validation = recipe.schedule, recipe.validation
    by_family = settings.balance_variants or settings.equal_steps
    units = map(family_of, rows) if by_family else range(len(rows))
    is_silver = list(dict(zip(units, counts_as_silver(rows), strict=True)).values())
    gold, silver = is_silver.count(False), is_silver.count(True)
    counted = 0 if settings.equal_steps else recipe.mix.silver_steps
    epoch = math.ceil((gold + counted * silver_turns(recipe.mix, gold, silver)) / batch_size)
    if arguments.max_steps <= 0:
        arguments.max_steps = max(settings.min_steps, math.ceil(arguments.num_train_epochs * epoch))
    patience = None if settings.equal_steps else validation.early_stopping_patience
    if arguments.eval_strategy == IntervalStrategy.EPOCH:
        arguments.eval_strategy = IntervalStrategy.STEPS
        arguments.eval_steps = validation.eval_epochs * epoch
        patience = patience and math.ceil(patience / validation.eval_epochs)
    return patience
