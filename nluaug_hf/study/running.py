"""Train the runs that have no record yet. Any number of processes can share one folder."""

import gc
import logging
import re
import shutil
import time
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from transformers import TrainerCallback

from ..training.run import AddCard, fit
from .planning import Run
from .run_log import FILE, Record, add_record, read_records

logger = logging.getLogger(__name__)

_SCRATCH = ".unfinished"
_STEPS_FOR_ESTIMATE = 10


class Runner(TrainerCallback):
    """Whoever holds a run's lock trains it. A kill frees the lock, and leaves a checkpoint."""

    def __init__(
        self, runs: list[Run], folder: Path, keep_models: bool, processes: int, add_card: AddCard
    ) -> None:
        self.runs, self.folder, self.add_card = runs, folder, add_card
        self.keep_models, self.processes = keep_models, processes
        self.failures: dict[str, str] = {}
        self.seconds, self.steps = 0.0, 0

    def records(self) -> dict[str, Record]:
        return {record.get("key", ""): record for record in read_records(self.folder / FILE)}

    def waiting(self) -> list[Run]:
        ended = self.records().keys() | self.failures.keys()
        return [run for run in self.runs if run.record["key"] not in ended]

    def run_all(self, rank: int) -> None:
        """First this process's share, then what is free, then wait for the others' last runs."""
        (self.folder / _SCRATCH).mkdir(parents=True, exist_ok=True)
        for run in self.waiting()[rank :: self.processes]:
            self._claim(run, wait=False)
        for wait in (False, True):
            for run in self.waiting():
                self._claim(run, wait)

    def _claim(self, run: Run, wait: bool) -> None:
        key = run.record["key"]
        lock = FileLock(self.folder / _SCRATCH / f"{key}.lock")
        try:
            lock.acquire(blocking=wait, poll_interval=1)
        except Timeout:
            return
        try:
            if key not in self.records():
                self._train(run)
        finally:
            lock.release()

    def _train(self, run: Run) -> None:
        key, started = run.record["key"], time.monotonic()
        place = self.folder / _SCRATCH / key
        if self.keep_models:
            name = re.sub(r"[^\w.+]+", "-", str(run)).strip(".-")[-100:]
            place = self.folder / "models" / f"{name}-{key[:8]}"
        recipe = run.recipe.changed(output_dir=str(place), overwrite=True)
        logger.info("Training %s.", run)
        try:
            metrics = fit(
                recipe,
                run.rows(),
                run.record["corpus"],
                keep_model=self.keep_models,
                callbacks=[self],
                add_card=self.add_card,
            )
        # Whatever ended this run, such as a lack of memory, may spare the next.
        except Exception as error:
            self.failures[key] = f"{run}: {str(error) or type(error).__name__}"
            logger.error("Failed: %s", self.failures[key])
            return
        finally:
            # A Trainer is full of cycles, and holds gigabytes.
            gc.collect()
        kept = {"model": place.relative_to(self.folder).as_posix()} if self.keep_models else {}
        with FileLock(self.folder / _SCRATCH / "records.lock"):
            add_record(self.folder / FILE, run.record | metrics | kept)
        if not self.keep_models:
            shutil.rmtree(place)
        self.seconds += time.monotonic() - started
        self.steps += run.record["steps"] - self.resumed_at
        self._estimate(self.seconds / self.steps, "")

    def on_train_begin(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        self.began, self.resumed_at = time.monotonic(), state.global_step

    def on_step_end(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        if not self.steps and state.global_step - self.resumed_at == _STEPS_FOR_ESTIMATE:
            self._estimate((time.monotonic() - self.began) / _STEPS_FOR_ESTIMATE, ", plus scoring")

    def _estimate(self, seconds_per_step: float, remark: str) -> None:
        if waiting := self.waiting():
            steps = sum(run.record["steps"] for run in waiting)
            minutes = steps * seconds_per_step / min(self.processes, len(waiting)) / 60
            duration = f"{minutes / 60:.1f} h" if minutes > 90 else f"{max(1, minutes):.0f} min"
            # A warning, so that it shows in a program that has not set up logging.
            logger.warning(
                "%d of %d runs to go: about %s%s.", len(waiting), len(self.runs), duration, remark
            )
