"""Checkpoints by the clock, each marked once it is whole."""

import time
from typing import Any

import torch
from accelerate import PartialState
from accelerate.utils import broadcast
from transformers import TrainerCallback

from .folder import RunFolder
from .selection import KeepBest

# On a GPU, agreeing on the time at every step would stall the queue.
_STEPS_BETWEEN_CLOCK_CHECKS = 10


class Checkpoints(TrainerCallback):
    """Asks for a checkpoint every few `minutes`, and adds the best weights so far to each."""

    def __init__(self, folder: RunFolder, best: KeepBest, minutes: float | None) -> None:
        self.folder, self.best, self.minutes = folder, best, minutes
        self.last_save = time.monotonic()

    def on_step_end(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        if state.global_step >= state.max_steps:
            control.should_save = False
        elif self.minutes is not None and state.global_step % _STEPS_BETWEEN_CLOCK_CHECKS == 0:
            is_due = time.monotonic() - self.last_save >= self.minutes * 60
            control.should_save |= bool(broadcast(torch.tensor(int(is_due), device=args.device)))

    def on_evaluate(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        # A run that resumed from the step at which it stopped early would train on.
        if control.should_training_stop:
            control.should_save = False

    def on_save(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        PartialState().wait_for_everyone()
        if args.should_save:
            checkpoint = self.folder.path / f"checkpoint-{state.global_step}"
            self.best.save(checkpoint)
            self.folder.accept(checkpoint)
        PartialState().wait_for_everyone()
        self.last_save = time.monotonic()
