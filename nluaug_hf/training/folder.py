"""A run's folder: one run at a time, which resumes only from a whole checkpoint of its own."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from ..core.errors import UsageError
from ..core.files import DiskFull, disk_full_named, refuse_existing, refuse_unwritable, staged

_UNFINISHED = "unfinished.json"
_WHOLE = "complete"
_LOCK = ".training.lock"
# With less than this free, a write that failed is put down to the disk.
_FULL_DISK_BYTES = 1 << 20


class RunFolder:
    """The output folder of the run that `identity` describes."""

    def __init__(self, path: Path, identity: dict[str, Any]) -> None:
        self.path = path
        self.identity = json.loads(json.dumps(identity, default=str))
        self.lock = FileLock(path / _LOCK)

    def claim(self, overwrite: bool, needed_bytes: int) -> Path | None:
        """Keep other runs out until `released` ends. Returns any checkpoint to go on from."""
        refuse_taken(self.path, overwrite)
        try:
            self.lock.acquire(blocking=False)
        except Timeout:
            raise UsageError(
                f"Another run is training into {self.path}. Wait for it, or choose another path."
            ) from None
        resume_point = self._resume_point(overwrite)
        if (self.path / _UNFINISHED).exists():
            self._prune(keep=resume_point)
        if (free := shutil.disk_usage(self.path).free) < needed_bytes:
            raise DiskFull(
                f"The model needs {needed_bytes / 1e6:,.0f} MB, and the disk of {self.path} has "
                f"{free / 1e6:,.0f} MB free. Make room, or choose another path."
            )
        with staged(self.path / _UNFINISHED) as draft:
            draft.write_text(json.dumps(self.identity, indent=2), encoding="utf-8")
        return resume_point

    def _resume_point(self, overwrite: bool) -> Path | None:
        """Refuses to lose another run's work."""
        marker = self.path / _UNFINISHED
        earlier = json.loads(marker.read_text(encoding="utf-8")) if marker.exists() else None
        whole = [file.parent for file in self.path.glob(f"checkpoint-*/{_WHOLE}")]
        if earlier == self.identity:
            return max(whole, key=lambda path: int(path.name.rpartition("-")[2]), default=None)
        if earlier is not None and whole and not overwrite:
            names = earlier.keys() | self.identity.keys()
            changed = sorted(name for name in names if earlier.get(name) != self.identity.get(name))
            raise UsageError(
                f"{self.path} holds an unfinished run that differs in: {', '.join(changed)}. "
                "Repeat its command to resume it, or pass overwrite=True (--overwrite)."
            )
        _refuse_other_files(self.path, overwrite)
        return None

    def accept(self, checkpoint: Path) -> None:
        """Mark this checkpoint as whole, and only then drop the earlier one."""
        (checkpoint / _WHOLE).touch()
        self._prune(keep=checkpoint)

    def _prune(self, keep: Path | None) -> None:
        for path in self.path.glob("checkpoint-*"):
            if path != keep and path.is_dir():
                (path / _WHOLE).unlink(missing_ok=True)
                shutil.rmtree(path)

    def finish(self) -> None:
        """Leave nothing to resume."""
        self._prune(keep=None)
        (self.path / _UNFINISHED).unlink()

    @contextmanager
    def released(self) -> Iterator[None]:
        """However the block ends, let other runs in."""
        try:
            with disk_full_named(self.path):
                yield
        except Exception as error:
            # torch's error for a full disk does not mention the disk.
            if self.lock.is_locked and not isinstance(error, UsageError) and self._is_full():
                raise DiskFull(
                    f"Cannot write {self.path}: the disk is full. Make room, and repeat the "
                    "command to resume."
                ) from error
            raise
        finally:
            if self.lock.is_locked:
                # Windows cannot remove an open file; there the lock removes it on release.
                with suppress(OSError):
                    (self.path / _LOCK).unlink()
                self.lock.release()

    def _is_full(self) -> bool:
        return shutil.disk_usage(self.path).free < _FULL_DISK_BYTES


def refuse_taken(folder: Path, overwrite: bool) -> None:
    """What can be refused before the rows are read. An unfinished run may turn out to be ours."""
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"{folder} is a file. A model needs a folder.")
    refuse_unwritable(folder)
    if folder.exists() and not (folder / _UNFINISHED).exists():
        _refuse_other_files(folder, overwrite)


def _refuse_other_files(folder: Path, overwrite: bool) -> None:
    names = {path.name for path in folder.iterdir()}
    if _UNFINISHED in names:
        names = {name for name in names if not name.startswith((_UNFINISHED, "checkpoint-"))}
    elif foreign := sorted(name for name in names if name.startswith("checkpoint-")):
        raise UsageError(f"{folder} holds {foreign[0]} of another program. Choose another path.")
    if any(not name.startswith(".") for name in names):
        refuse_existing(folder, overwrite)
