"""Resuming a killed run: only from a whole checkpoint, and only as the same run."""

import json
import shutil
import time
from pathlib import Path
from typing import Any

import torch
from accelerate import PartialState
from accelerate.utils import broadcast
from transformers import TrainerCallback

from ..core.errors import UsageError
from ..core.files import refuse_existing, staged
from .selection import KeepBest

_UNFINISHED = "unfinished.json"
_WHOLE = "complete"
# On a GPU, agreeing on the time at every step would stall the queue.
_STEPS_BETWEEN_CLOCK_CHECKS = 10


class RunFolder:
    """The output folder of the run that `identity` describes."""

    def __init__(self, path: Path, identity: dict[str, Any]) -> None:
        self.path = path
        self.identity = json.loads(json.dumps(identity, default=str))

    def checkpoints(self) -> list[Path]:
        """The whole ones, oldest first."""
        found = [marker.parent for marker in self.path.glob(f"checkpoint-*/{_WHOLE}")]
        return sorted(found, key=lambda path: int(path.name.rpartition("-")[2]))

    def resume_point(self, overwrite: bool) -> Path | None:
        """The checkpoint to go on from. Refuses to lose another run's work. Changes nothing."""
        marker = self.path / _UNFINISHED
        earlier = json.loads(marker.read_text(encoding="utf-8")) if marker.exists() else None
        checkpoints = self.checkpoints()
        if earlier == self.identity:
            return checkpoints[-1] if checkpoints else None
        if earlier is not None and checkpoints and not overwrite:
            names = earlier.keys() | self.identity.keys()
            changed = sorted(name for name in names if earlier.get(name) != self.identity.get(name))
            raise UsageError(
                f"{self.path} holds an unfinished run that differs in: {', '.join(changed)}. "
                "Repeat its command to resume it, or pass overwrite=True (--overwrite)."
            )
        refuse_taken(self.path, overwrite)
        return None

    def begin(self, resume_point: Path | None) -> None:
        if (self.path / _UNFINISHED).exists():
            self.prune(keep=resume_point)
        with staged(self.path / _UNFINISHED) as draft:
            draft.write_text(json.dumps(self.identity, indent=2), encoding="utf-8")

    def prune(self, keep: Path | None) -> None:
        for path in [*self.path.glob("checkpoint-*"), *self.path.glob(".partial-*")]:
            if path != keep and path.is_dir():
                (path / _WHOLE).unlink(missing_ok=True)
                shutil.rmtree(path)

    def finish(self) -> None:
        self.prune(keep=None)
        (self.path / _UNFINISHED).unlink()


def refuse_taken(folder: Path, overwrite: bool) -> None:
    """Refuse a folder with anything in it but an unfinished run."""
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"{folder} is a file. A model needs a folder.")
    names = {path.name for path in folder.iterdir()} if folder.exists() else set()
    if _UNFINISHED in names:
        names = {name for name in names if not name.startswith((_UNFINISHED, "checkpoint-"))}
    elif foreign := sorted(name for name in names if name.startswith("checkpoint-")):
        raise UsageError(f"{folder} holds {foreign[0]} of another program. Choose another path.")
    if any(not name.startswith(".") for name in names):
        refuse_existing(folder, overwrite)


class Checkpoints(TrainerCallback):
    """Saves by the clock, marks a checkpoint once it is whole, and keeps only that one."""

    def __init__(self, folder: RunFolder, best: KeepBest, minutes: float | None) -> None:
        self.folder, self.best, self.minutes = folder, best, minutes
        self.last_save = time.monotonic()

    def on_step_end(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        if state.global_step >= state.max_steps:
            control.should_save = False
        elif self.minutes is not None and state.global_step % _STEPS_BETWEEN_CLOCK_CHECKS == 0:
            is_due = time.monotonic() - self.last_save >= self.minutes * 60
            control.should_save |= bool(broadcast(torch.tensor(int(is_due), device=args.device)))

    def on_save(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        PartialState().wait_for_everyone()
        if args.should_save:
            checkpoint = self.folder.path / f"checkpoint-{state.global_step}"
            self.best.save(checkpoint)
            (checkpoint / _WHOLE).touch()
            self.folder.prune(keep=checkpoint)
        PartialState().wait_for_everyone()
        self.last_save = time.monotonic()
