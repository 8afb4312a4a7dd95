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


def cached(
    source: Dataset, settings: object, build: Build, cache_dir: StrPath | None
) -> tuple[Dataset, Any]:
    """Build once for these rows and `settings`, which must include a digest of the code."""
    if not datasets.is_caching_enabled():
        return build(None)
    root = Path(cache_dir or datasets.config.HF_DATASETS_CACHE).expanduser() / "nluaug_hf"
    folder = root / digest(rows_digest(source), settings)
    index = folder / "finished.json"
    root.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if not _is_finished(index):
            files = _fill(index, build)
            # What the build wrote on its way.
            for path in folder.iterdir():
                if path != index and path.name not in files:
                    path.unlink()
    stored = json.loads(index.read_text(encoding="utf-8"))
    shards = [Dataset.from_file(str(folder / name), split=source.split) for name in stored["files"]]
    return concatenate_datasets(shards, split=source.split), stored["facts"]


def _fill(index: Path, build: Build) -> list[str]:
    """A function of its own, so that the built set is freed before its files are opened again."""
    shutil.rmtree(index.parent, ignore_errors=True)
    index.parent.mkdir()
    built, facts = build(str(index.with_name("rows.arrow")))
    files = [Path(file["filename"]).name for file in built.cache_files]
    with staged(index) as draft:
        draft.write_text(json.dumps({"files": files, "facts": facts}), encoding="utf-8")
    return files


def _is_finished(index: Path) -> bool:
    if not index.exists():
        return False
    files = json.loads(index.read_text(encoding="utf-8"))["files"]
    return all((index.parent / name).exists() for name in files)
