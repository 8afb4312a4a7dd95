"""JointBERT's folders: `seq.in`, `seq.out` and `label`, one utterance on each line."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from ..core.errors import DataError
from ..core.rows import Row
from .base import (
    Entry,
    Format,
    Layout,
    Reading,
    cannot_hold,
    read_lines,
    split_words,
    tagged,
    write_text,
)

WORDS = "seq.in"
_TAGS, _INTENTS = "seq.out", "label"
FILES = (WORDS, _TAGS, _INTENTS)


def member(folder: Path, name: str) -> Path | None:
    """Windows users' files come in any letter case, and with `.txt` added."""
    found = [path for path in folder.iterdir() if path.name.lower() in (name, f"{name}.txt")]
    return min(found, default=None)


def members(folder: Path) -> list[Path]:
    words, tags, intents = (member(folder, name) for name in FILES)
    if words is None or tags is None:
        raise DataError(f"{folder}: expected {WORDS} and {_TAGS}, with intents in {_INTENTS}")
    return [words, tags] + ([intents] if intents else [])


def read(folder: Path, reading: Reading) -> Iterator[Entry]:
    paths = members(folder)
    files = [list(enumerate(read_lines(path), start=1)) for path in paths]
    for lines in files:
        while lines and not lines[-1][1].strip():
            lines.pop()
    if len({len(lines) for lines in files}) > 1:
        files = [[(number, line) for number, line in lines if line.strip()] for lines in files]
    if len({len(lines) for lines in files}) > 1:
        counts = [f"{path.name} has {len(lines)}" for path, lines in zip(paths, files, strict=True)]
        raise DataError(f"{folder}: the files must have as many lines each: {', '.join(counts)}")
    for numbered in zip(*files, strict=True):
        parts = [line for _, line in numbered]
        if any(part.strip() for part in parts):
            yield Entry(f"{paths[0]}:{numbered[0][0]}", partial(_parse, *parts))


def _parse(words: str, tags: str, intent: str | None = None) -> Row:
    if intent is not None and not intent.strip():
        raise DataError(f"its line in {_INTENTS} is empty")
    try:
        row = tagged(split_words(words, len(tags.split())), tags.split())
    except DataError as error:
        raise DataError(f"{error} (with the same line of {_TAGS})") from None
    return row | {"intent": intent and intent.strip()}


def write(folder: Path, rows: list[Row], layout: Layout) -> list[Row]:
    for row in rows:
        if any(split_words(" ".join(row[name])) != row[name] for name in ("tokens", "slots")):
            raise cannot_hold("seq", row, "a token or label with a space")
    write_text(folder / WORDS, "".join(" ".join(row["tokens"]) + "\n" for row in rows))
    write_text(folder / _TAGS, "".join(" ".join(row["slots"]) + "\n" for row in rows))
    if any(row["intent"] for row in rows):
        write_text(folder / _INTENTS, "".join(f"{row['intent'] or ''}\n" for row in rows))
    return rows


FORMAT = Format("seq", (), read, write)
