"""Text and JSON, from files and into them. Each error names its line."""

import json
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from jiter import from_json

from .errors import DataError
from .utterance import check_unicode


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise DataError(f"{path}:{line}: not UTF-8 text; save the file as UTF-8") from None


def read_lines(path: Path) -> list[str]:
    # Not splitlines(), which also breaks at characters that an utterance may hold.
    return read_text(path).split("\n")


def lines_of(path: Path) -> Iterator[str]:
    """The lines with their ends, without holding the whole file."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            yield from file
    except UnicodeDecodeError:
        # This raises the error that names the line.
        read_text(path)


def beginning(path: Path) -> str:
    """Enough of a file to tell its format, whatever its encoding."""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return file.read(1 << 16)


def write_lines(path: Path, lines: Iterable[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(f"{line}\n" for line in lines)


def write_text(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="")


def read_json(path: Path) -> Any:
    """A whole JSON file. The value is shared between callers, so it must not be changed."""
    status = path.stat()
    return _json_in(path.resolve(), path, status.st_mtime_ns, status.st_size)


# A file is parsed to recognize its format, and then again to read it.
@lru_cache(maxsize=1)
def _json_in(resolved: Path, path: Path, *version: int) -> Any:
    text = read_text(path)
    try:
        return parse_json(text)
    except DataError as error:
        raise DataError(f"{path}:{getattr(error.__context__, 'lineno', 1)}: {error}") from None


def json_or_none(path: Path) -> Any:
    try:
        return read_json(path)
    except DataError:
        return None


def parse_json(text: str) -> Any:
    try:
        return from_json(text.encode(), catch_duplicate_keys=True)
    except ValueError:
        # It is twice as quick as `json`, which is left to explain what it refuses.
        pass
    try:
        value = json.loads(text, object_pairs_hook=_without_loss)
    except json.JSONDecodeError as error:
        raise DataError(f"not valid JSON ({error.msg} at column {error.colno})") from None
    except RecursionError:
        raise DataError("the JSON is nested too deeply") from None
    check_unicode(to_json(value))
    return value


def _without_loss(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """The lists under a repeated key are joined, where `json` would keep the last."""
    found: dict[str, Any] = {}
    for key, value in pairs:
        if (earlier := found.setdefault(key, value)) != value:
            if not (isinstance(earlier, list) and isinstance(value, list)):
                raise DataError(f"the key {key!r} is repeated in one object; keep one of them")
            earlier += value
    return found


to_json = json.JSONEncoder(ensure_ascii=False, default=str).encode
