"""A progress bar and one line for each validation, in place of Trainer's printed dicts."""

import logging
from typing import Any

from rich.console import Console
from rich.progress import Progress
from transformers import PrinterCallback, ProgressCallback, Trainer, TrainerCallback

logger = logging.getLogger(__name__)


class _Reporter(TrainerCallback):
    def __init__(self, bar: Progress) -> None:
        self.bar, self.task = bar, bar.add_task("Training")

    def on_step_end(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        self.bar.update(self.task, completed=state.global_step, total=state.max_steps)

    def on_log(self, args: Any, state: Any, control: Any, logs: Any, **kwargs: Any) -> None:
        if "loss" in logs:
            self.bar.update(self.task, description=f"Training, loss {logs['loss']:.3f}")

    def on_evaluate(self, args: Any, state: Any, control: Any, metrics: Any, **kwargs: Any) -> None:
        names = ["slot_f1"] * (kwargs["model"].config.slot_labels != ["O"])
        names += ["intent_accuracy"] * ("eval_intent_accuracy" in metrics)
        scores = ", ".join(f"{name} {metrics[f'eval_{name}']:.1%}" for name in names)
        when = f" at step {state.global_step} of {state.max_steps}" if state.max_steps else ""
        logger.info("Validation%s: %s", when, scores)


def progress(trainer: Trainer) -> Progress:
    """Train within this context. The bar shows only on a terminal."""
    trainer.remove_callback(PrinterCallback)
    wants_bar = trainer.pop_callback(ProgressCallback) and trainer.is_world_process_zero()
    console = Console(stderr=True)
    bar = Progress(console=console, transient=True, disable=not (wants_bar and console.is_terminal))
    if trainer.is_world_process_zero():
        trainer.add_callback(_Reporter(bar))
    return bar
