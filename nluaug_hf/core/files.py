"""Output that appears whole or not at all, and digests of content for cache keys."""

import ctypes
import errno
import gc
import hashlib
import json
import os
import re
import shutil
import sys
import uuid
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cache
from importlib import import_module
from pathlib import Path

from filelock import FileLock, SoftFileLock, Timeout

from .errors import UsageError

StrPath = str | os.PathLike[str]

_SCRATCH = ".partial-"
# The scratch folders of this process, whose threads need not try each other's locks.
_OWN_SCRATCH = f"{_SCRATCH}{uuid.uuid4().hex[:8]}"
# This file is in a folder while its files are being replaced, and stays if that is cut short.
UNFINISHED = ".nluaug-unfinished"
# From the manual page of renameat2.
_AT_CWD, _EXCHANGE = -100, 2
# A docstring, a string that is kept, or a comment. Parsing the code would add 0.3 s to each start.
_PROSE = re.compile(
    r'(?:\A|(?<=:\n) *)"{3}.*?"{3}'
    r'|(?P<kept>"{3}.*?"{3}|"(?:\\.|[^"\n])*"|' + r"'(?:\\.|[^'\n])*')|#[^\n]*",
    re.DOTALL,
)
_DIGESTED = json.JSONEncoder(sort_keys=True, default=repr)


class DiskFull(UsageError, OSError):
    """There was no room for an output."""


def is_taken(path: Path) -> bool:
    if path.is_dir():
        return any(not inner.name.startswith(_SCRATCH) for inner in path.iterdir())
    return path.exists()


def refuse_existing(path: Path, overwrite: bool) -> None:
    if is_taken(path) and not overwrite:
        raise UsageError(
            f"{path} already exists. Choose another path, or pass overwrite=True (--overwrite)."
        )


def refuse_inputs(output: Path, inputs: Iterable[StrPath]) -> None:
    """Refuse an output that is one of these files or a folder that holds one."""
    for source in (Path(name).expanduser().resolve() for name in inputs):
        is_same = output.exists() and source.exists() and output.samefile(source)
        if is_same or source.is_relative_to(output.resolve()):
            raise UsageError(
                f"{output} holds the source, which is never overwritten. Choose another path."
            )


def refuse_unwritable(path: Path) -> None:
    folder = next(place for place in (path.resolve(), *path.resolve().parents) if place.exists())
    if folder == path.resolve() and not folder.is_dir():
        folder = folder.parent
    if not folder.is_dir():
        raise UsageError(f"Cannot write {path}: {folder} is a file, not a folder.")
    if not os.access(folder, os.W_OK):
        raise UsageError(f"Cannot write {path}: no permission to write in {folder}.")


def check_output(path: Path, overwrite: bool, inputs: Iterable[StrPath] = ()) -> None:
    """Refuse before the long work a path that could not be written after it."""
    refuse_inputs(path, inputs)
    refuse_existing(path, overwrite)
    refuse_unwritable(path)


@contextmanager
def disk_full_named(path: Path) -> Iterator[None]:
    """Turn any library's error for a full disk into one that names the output."""
    try:
        yield
    except UsageError:
        raise
    # safetensors and tokenizers raise no OSError, and only quote the system's message.
    except Exception as error:
        codes = (errno.ENOSPC, errno.EDQUOT)
        if getattr(error, "errno", None) in codes or any(
            os.strerror(c) in str(error) for c in codes
        ):
            raise DiskFull(
                f"Cannot write {path}: the disk is full. Make room, or choose another path."
            ) from error
        raise


@contextmanager
def staged(
    target: Path, *, last: str = "", stale: Iterable[Path] = (), overwrite: bool = True
) -> Iterator[Path]:
    """Yield a scratch path for `target`. On success all that was written there moves into place.

    Args:
        target: A file or a folder. In a folder that exists, files that were not written stay.
        last: The name of a file whose presence tells readers that the folder is whole. Without
            one, the folder holds an `UNFINISHED` file while it is not.
        stale: Files of an earlier output, to be removed.
        overwrite: If false, refuse an output that has appeared since the work began.
    """
    target = target.resolve()
    refuse_unwritable(target)
    with disk_full_named(target), _scratch_in(_home(target), target) as scratch:
        draft = scratch / "new" / target.name
        draft.parent.mkdir()
        yield draft
        with _lock(_home(target)):
            if not overwrite and (not last or (target / last).exists()):
                refuse_existing(target, overwrite)
            if target.exists() and draft.is_dir() != target.is_dir():
                kind = "folder" if target.is_dir() else "file"
                raise UsageError(
                    f"{target} is a {kind}, and this output is not. Choose another path."
                )
            if not target.is_dir():
                draft.replace(target)
                for path in stale if target.is_file() else ():
                    path.unlink(missing_ok=True)
                return
            stale = [path.parent.resolve() / path.name for path in stale]
            if not (last and (target / last).exists() and _exchanged(draft, target, stale)):
                _replace_files(draft, target, stale, last)


def write_whole(path: Path, text: str, overwrite: bool = True) -> None:
    with staged(path, overwrite=overwrite) as draft:
        draft.write_text(text, encoding="utf-8", newline="")


@contextmanager
def _scratch_in(folder: Path, target: Path) -> Iterator[Path]:
    """A folder that is locked while it is in use. So those of killed processes can be removed."""
    scratch = folder / f"{_OWN_SCRATCH}{uuid.uuid4().hex[:8]}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for place in {folder, target.parent}:
            _sweep(place)
        # Another process may be trying the new lock at this very moment.
        with _owned(scratch, seconds=60):
            # Not `mkdtemp`: on Windows, only its owner could read what is made in such a folder.
            scratch.mkdir()
            yield scratch
    except OSError as error:
        is_ours = Path(error.filename or "").is_relative_to(target.parent)
        if not (is_ours and error.errno in (errno.EACCES, errno.EPERM, errno.EROFS)):
            raise
        raise UsageError(
            f"Cannot write {target}: it is read-only, or a program has its files open."
        ) from error


def _sweep(folder: Path) -> None:
    """Remove the scratch of dead processes. A lock or a `new` shows that it is ours."""
    for path in list(folder.glob(f"{_SCRATCH}*")):
        is_scratch = path.suffix == ".lock" or (path / "new").is_dir()
        if is_scratch and not path.name.startswith(_OWN_SCRATCH):
            with suppress(Timeout, OSError), _owned(folder / path.name.removesuffix(".lock"), 0):
                pass


@contextmanager
def _owned(scratch: Path, seconds: int) -> Iterator[None]:
    """Lock this scratch folder, and remove it afterwards."""
    with FileLock(lock := scratch.with_suffix(".lock"), timeout=seconds):
        try:
            yield
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
            # Windows cannot remove an open file; there the lock removes it on release.
            with suppress(OSError):
                lock.unlink()


def _exchanged(draft: Path, folder: Path, stale: list[Path]) -> bool:
    """Put the draft in the folder's place in one step, which no kill can cut short.

    The folder's other files are linked into the draft first. False where that cannot be done: on
    systems other than Linux, at a mount point, and in the working directory.
    """
    rename = getattr(ctypes.CDLL(None), "renameat2", None) if sys.platform == "linux" else None
    if not rename or Path.cwd().is_relative_to(folder):
        return False
    old = {
        *stale,
        *(folder / path.relative_to(draft) for path in draft.rglob("*") if path.is_file()),
    }

    def replaced(place: str, names: list[str]) -> list[str]:
        return [name for name in names if Path(place, name) in old or name.startswith(_SCRATCH)]

    with suppress(OSError, UsageError), _scratch_in(folder.parent, folder) as scratch:
        whole = scratch / "whole"
        for source, ignore in ((draft, None), (folder, replaced)):
            shutil.copytree(source, whole, True, ignore, copy_function=os.link, dirs_exist_ok=True)
        return not rename(_AT_CWD, os.fsencode(whole), _AT_CWD, os.fsencode(folder), _EXCHANGE)
    return False


def _home(target: Path) -> Path:
    """A folder on the target's disk. A target folder may be a mount point, so it is its own."""
    return target if target.is_dir() else target.parent


def _lock(folder: Path) -> AbstractContextManager[object]:
    """This kind of lock leaves no file behind, and is taken over from a process that has died."""
    path = folder / f"{_SCRATCH}lock"
    try:
        return SoftFileLock(path).acquire(timeout=60)
    except Timeout:
        raise UsageError(
            f"Another save is writing in {folder}. If none is, delete {path}."
        ) from None


def _replace_files(draft: Path, folder: Path, stale: list[Path], last: str) -> None:
    """Move every old file out, and then every new one in, so that the two never mix.

    New files come in by name and old ones leave in the opposite order. So a README.md that lists
    the splits is there whenever any of them is, and stock `datasets` notices a missing one.
    """
    new = {folder / path.relative_to(draft): path for path in draft.rglob("*") if path.is_file()}
    order = sorted({*new, *stale}, key=lambda path: (path == folder / last, path.as_posix()))
    old = [path for path in reversed(order) if path.is_file()]
    moves = [(path, draft.parent.with_name(f"old-{number}")) for number, path in enumerate(old)]
    moves += [(new[path], path) for path in order if path in new]
    marker = folder / UNFINISHED
    was_whole = not marker.exists()
    if not last:
        marker.touch()
    done = []
    try:
        for source, destination in moves:
            destination.parent.mkdir(parents=True, exist_ok=True)
            done.append((source, source.replace(destination)))
    except BaseException:
        for source, destination in reversed(done):
            destination.replace(source)
        if was_whole:
            marker.unlink(missing_ok=True)
        raise
    marker.unlink(missing_ok=True)


@contextmanager
def collector_paused() -> Iterator[None]:
    """For reading and writing many rows. They form no cycles, and looking for some is slow."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def digest(*parts: object) -> str:
    return hashlib.sha256(_DIGESTED.encode(parts).encode()).hexdigest()[:32]


def content_digest(paths: Iterable[Path]) -> str:
    hashes = []
    for path in paths:
        with path.open("rb") as file:
            hashes.append(hashlib.file_digest(file, "sha256").hexdigest())
    return digest(hashes)


@cache
def code_digest(*parts: str) -> str:
    """A digest of these folders or files of the package, without comments and docstrings.

    Cache keys include it, since `datasets` does not notice a change to imported code.
    """
    root = Path(__file__).parents[1]
    places = [shipped(part) if part == "dataset_scripts" else root / part for part in parts]
    paths = [path for place in places for path in sorted(place.rglob("*.py")) or [place]]
    code = "".join(_PROSE.sub(r"\g<kept>", path.read_text(encoding="utf-8")) for path in paths)
    return digest([line.rstrip() for line in code.split("\n") if line.strip()])


def shareable(path: StrPath) -> str:
    """An absolute path would publish the user's name and folders, so only its last part stays."""
    return Path(path).name if Path(path).is_absolute() else os.fspath(path)


def shipped(package: str) -> Path:
    """The folder of `dataset_scripts` or `recipes`, in a checkout or in an installed copy."""
    return Path(import_module(f"nluaug_hf.{package}").__path__[0])
