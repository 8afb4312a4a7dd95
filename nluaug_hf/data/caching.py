"""A cache for the results of `datasets.map` that is safe to share and to interrupt."""

import json
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import datasets
from datasets import Dataset, concatenate_datasets
from filelock import FileLock

from ..core.files import StrPath, digest, staged
from .tables import rows_digest

# Takes the file name for `map`; returns the mapped set and any facts to keep with it, as JSON.
Build = Callable[[str | None], tuple[Dataset, Any]]


def cache_folder(cache_dir: StrPath | None) -> Path:
    return Path(cache_dir or datasets.config.HF_DATASETS_CACHE).expanduser() / "nluaug_hf"


def cached(
    source: Dataset, settings: object, build: Build, cache_dir: StrPath | None
) -> tuple[Dataset, Any]:
    """Build once for these rows and `settings`, which must include a digest of the code."""
    if not datasets.is_caching_enabled():
        return build(None)
    folder = cache_folder(cache_dir) / digest(rows_digest(source), settings)
    index = folder / "finished.json"
    with FileLock(folder.with_suffix(".lock")):
        stored = json.loads(index.read_bytes()) if index.exists() else None
        if not stored or not all((folder / name).exists() for name in stored["files"]):
            stored = _fill(index, build)
            # What the build wrote on its way.
            for path in folder.iterdir():
                if path != index and path.name not in stored["files"]:
                    path.unlink()
    shards = [Dataset.from_file(str(folder / name), split=source.split) for name in stored["files"]]
    return concatenate_datasets(shards, split=source.split), stored["facts"]


def _fill(index: Path, build: Build) -> dict[str, Any]:
    """A function of its own, so that the built set is freed before its files are opened again."""
    shutil.rmtree(index.parent, ignore_errors=True)
    index.parent.mkdir()
    built, facts = build(str(index.with_name("rows.arrow")))
    stored = {"files": [Path(file["filename"]).name for file in built.cache_files], "facts": facts}
    with staged(index) as draft:
        draft.write_text(json.dumps(stored), encoding="utf-8")
    return stored
