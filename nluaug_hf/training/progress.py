"""A progress bar and one line for each validation, in place of Trainer's printed dicts."""

import logging
from typing import Any

from transformers import PrinterCallback, ProgressCallback, Trainer, TrainerCallback

logger = logging.getLogger(__name__)


class _BarOnly(ProgressCallback):
    def on_log(self, args: Any, state: Any, control: Any, logs: Any = None, **kwargs: Any) -> None:
        if self.training_bar is not None and "loss" in logs:
            self.training_bar.set_postfix(loss=f"{logs['loss']:.3f}")


class _ValidationLines(TrainerCallback):
    def on_evaluate(self, args: Any, state: Any, control: Any, metrics: Any, **kwargs: Any) -> None:
        if state.is_world_process_zero:
            names = [name for name in ("slot_f1", "intent_accuracy") if f"eval_{name}" in metrics]
            scores = ", ".join(f"{name} {metrics[f'eval_{name}']:.1%}" for name in names)
            logger.info(
                "Validation at step %d of %d: %s", state.global_step, state.max_steps, scores
            )


def report_progress(trainer: Trainer) -> None:
    trainer.remove_callback(PrinterCallback)
    if trainer.pop_callback(ProgressCallback):
        trainer.add_callback(_BarOnly)
    trainer.add_callback(_ValidationLines)
