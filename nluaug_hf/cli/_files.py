"""What lets a command refuse its output before the long work, and how it writes rows after it."""

import logging
from contextlib import suppress
from typing import Any

import nluaug_hf as nlu

from ..core.quiet import quietly
from ..display.terminal import printable


def read_quietly(source: str, **options: Any) -> Any:
    """The rows before they are augmented. Their warnings are left to the real load that follows."""
    options["augmentation"] = None
    with quietly("nluaug_hf", logging.ERROR):
        return nlu.load_dataset(source, **options)


def files_in(source: str, **options: Any) -> list[str]:
    """The files that this data is read from."""
    from ..data.bot import files_of

    return files_of(read_quietly(source, **options).values())


def say(text: str) -> None:
    """Print lines that may hold the user's own text."""
    # The exit status must not depend on whether a reader such as `head` takes them all.
    with suppress(BrokenPipeError):
        print(*map(printable, text.split("\n")), sep="\n", flush=True)


def say_written(splits: dict[str, Any], output: str) -> None:
    counts = ", ".join(f"{len(rows):,} {name}" for name, rows in splits.items())
    say(f"Wrote {counts} rows to {output}")
