"""Where a dataset came from: the call that rebuilds it, and the files to keep safe."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from datasets import Dataset

from ..core.errors import UsageError
from ..core.files import StrPath
from . import notes
from .tables import Rows


def shareable(path: StrPath) -> str:
    """An absolute path would publish the user's name and folders, so only its last part stays."""
    return Path(path).name if Path(path).is_absolute() else os.fspath(path)


def spell_call(function: str, *given: str, **arguments: Any) -> str:
    named = [f"{name}={value!r}" for name, value in arguments.items() if value is not None]
    return f"nlu.{function}({', '.join([*given, *named])})"


def record_call(rows: Rows, call: str | None) -> None:
    # With the fingerprint, since any later transform makes the call untrue.
    stamp = {"call": call, "fingerprint": _fingerprint(rows)}
    notes.write(rows.info, "call", stamp if call else None)


def call_of(rows: Rows) -> str | None:
    stamp = notes.read(rows.info, "call")
    is_true = stamp and stamp["fingerprint"] and stamp["fingerprint"] == _fingerprint(rows)
    return stamp["call"] if is_true else None


def _fingerprint(rows: Rows) -> str | None:
    return rows._fingerprint if isinstance(rows, Dataset) else None


def record_sources(rows: Rows, paths: Iterable[Path]) -> None:
    notes.write(rows.info, "sources", [str(path.resolve()) for path in paths] or None)


def refuse_source(output: Path, splits: Iterable[Rows]) -> None:
    """Refuse an output that is a source file or a folder that holds one."""
    for rows in splits:
        for source in (
            Path(name) for names in notes.read_all(rows.info, "sources") for name in names
        ):
            is_same = output.exists() and source.exists() and output.samefile(source)
            if is_same or source.is_relative_to(output.resolve()):
                raise UsageError(
                    f"{output} holds the source, which is never overwritten. Choose another path."
                )
