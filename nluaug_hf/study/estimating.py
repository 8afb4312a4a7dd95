"""How long the rest of a study will take."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any

from transformers import TrainerCallback

from .claiming import RunQueue
from .runs import Run

logger = logging.getLogger(__name__)

_STEPS_FOR_FIRST_ESTIMATE = 10


class TimeEstimate(TrainerCallback):
    """Tells the time left after the first few steps, and again after each run."""

    def __init__(self, queue: RunQueue, processes: int) -> None:
        self.queue, self.processes = queue, processes
        self.seconds, self.steps = 0.0, 0

    @contextmanager
    def timing(self, run: Run) -> Iterator[None]:
        # A run that fits a head alone takes no step, and calls no callback.
        started, self.resumed_at = monotonic(), 0
        yield
        self.seconds += monotonic() - started
        self.steps += max(1, run.record["steps"] - self.resumed_at)
        self._tell(self.seconds / self.steps)

    def on_train_begin(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        self.began, self.resumed_at = monotonic(), state.global_step

    def on_step_end(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        if not self.steps and state.global_step - self.resumed_at == _STEPS_FOR_FIRST_ESTIMATE:
            self._tell((monotonic() - self.began) / _STEPS_FOR_FIRST_ESTIMATE, ", plus scoring")

    def _tell(self, seconds_per_step: float, remark: str = "") -> None:
        if waiting := self.queue.waiting():
            steps = sum(max(1, run.record["steps"]) for run in waiting)
            minutes = steps * seconds_per_step / min(self.processes, len(waiting)) / 60
            duration = f"{minutes / 60:.1f} h" if minutes > 90 else f"{max(1, minutes):.0f} min"
            left = f"{len(waiting)} of {len(self.queue.runs)}"
            logger.warning("%s runs to go: about %s%s.", left, duration, remark)
