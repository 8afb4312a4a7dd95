"""Output that appears whole or not at all, and digests of content for cache keys."""

import ast
import hashlib
import json
import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from pathlib import Path

from .errors import UsageError

StrPath = str | os.PathLike[str]


def is_taken(path: Path) -> bool:
    return any(path.iterdir()) if path.is_dir() else path.exists()


def refuse_existing(path: Path, overwrite: bool) -> None:
    if is_taken(path) and not overwrite:
        raise UsageError(
            f"{path} already exists. Choose another path, or pass overwrite=True (--overwrite)."
        )


@contextmanager
def staged(target: Path, *, last: str = "", stale: Iterable[Path] = ()) -> Iterator[Path]:
    """Yield a scratch path for `target`. On success all that was written there moves into place.

    In a folder that exists, only what was written and the `stale` files are replaced. The file
    named `last` (by default the target) moves last, so its presence means that all is there.
    """
    target = target.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    home = target if target.is_dir() else target.parent
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=home) as scratch:
        draft = Path(scratch, target.name)
        yield draft
        if target.exists() and draft.is_dir() != target.is_dir():
            kind = "folder" if target.is_dir() else "file"
            raise UsageError(f"{target} is a {kind}, and this output is not. Choose another path.")
        if last and target.is_dir():
            (target / last).unlink(missing_ok=True)
        for path in stale:
            path.unlink(missing_ok=True)
        _move_into(Path(scratch), target.parent, last or target.name)


def _move_into(source: Path, destination: Path, last: str) -> None:
    for path in sorted(source.iterdir(), key=lambda path: path.name == last):
        if path.is_dir() and (destination / path.name).is_dir():
            _move_into(path, destination / path.name, last)
        else:
            path.replace(destination / path.name)


def digest(*parts: object) -> str:
    encoded = json.dumps(parts, sort_keys=True, default=repr).encode()
    return hashlib.sha256(encoded).hexdigest()[:32]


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
    return digest([_without_docstrings(ast.parse(path.read_bytes())) for path in paths])


def _without_docstrings(node: ast.AST) -> object:
    if not isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
        return ast.dump(node)
    body = node.body[ast.get_docstring(node, clean=False) is not None :]
    node.body = []
    return ast.dump(node), [_without_docstrings(statement) for statement in body]


def shareable(path: StrPath) -> str:
    """An absolute path would publish the user's name and folders, so only its last part stays."""
    return Path(path).name if Path(path).is_absolute() else os.fspath(path)


def shipped(package: str) -> Path:
    """The folder of `dataset_scripts` or `recipes`, in a checkout or in an installed copy."""
    return Path(import_module(f"nluaug_hf.{package}").__path__[0])
