"""One run of a study: its rows, and a key that says which run it is."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import datasets

from ..core.errors import DataError
from ..core.files import digest
from ..core.quiet import quietly
from ..data.bot import Loaded
from ..data.silver import read_extra
from ..generation.channel import NotSent
from ..training.arguments import precision_of, schedule, training_arguments
from ..training.data import ready_for_run
from ..training.encoders import fine_tunes
from ..training.recipe import Recipe
from ..training.run_facts import describe_splits, fingerprint, settings_of, versions
from .methods import Method
from .run_log import FORMAT_VERSION, Record


@dataclass
class Run:
    """One training, and what its record says before it is scored.

    Args:
        method: What it adds to the gold rows.
        recipe: All its settings.
        gold: The corpus or its fold. Every arm of a seed samples and holds out the same rows.
        seen: The digests of the rows that no arm may hold out, since a model has seen them.
        origin: Which corpus and which fold those are.
        is_first: Whether it is the first of its method and share. The others repeat no warning.
    """

    method: Method
    recipe: Recipe
    gold: Loaded
    seen: set[str]
    origin: Record
    is_first: bool = False

    @property
    def key(self) -> str:
        return self.record["key"]

    def is_finished_in(self, record: Record) -> bool:
        """The hardware chooses the precision, so it is no part of the key. Old records lack it."""
        is_alike = record.get("precision") in (None, self.record["precision"])
        return record.get("key") == self.key and is_alike

    def rows(self, level: int = logging.ERROR) -> Loaded:
        """The rows to train and score on. Log messages below `level` are hidden."""
        return self._written_rows if self.recipe.source.writers else self._make_rows(level)

    @cached_property
    def _written_rows(self) -> Loaded:
        """Kept, since a request that failed at first could give other rows the second time."""
        return self._make_rows(logging.WARNING)

    def _make_rows(self, level: int, **changes: Any) -> Loaded:
        with _hushed(level):
            return ready_for_run(self.gold, self.recipe.changed(**changes), self.seen)

    def requests(self) -> str:
        """What the run would send to a language model. Nothing is sent."""
        try:
            writers = [replace(writer, dry_run=True) for writer in self.recipe.source.writers]
            self._make_rows(logging.ERROR, augmentation=writers)
        except NotSent as notice:
            return str(notice)
        return "It sends nothing."

    @cached_property
    def record(self) -> Record:
        """All that is known before training. `steps` is the budget."""
        rows = self.rows(logging.WARNING if self.is_first else logging.ERROR).splits
        if "test" not in rows:
            raise DataError(f"{self.origin['corpus']}: the test rows have no labels to score.")
        arguments, batch_size = training_arguments(self.recipe)
        schedule(self.recipe, arguments, rows["train"], batch_size)
        is_tuned = fine_tunes(self.recipe, rows["train"])
        sizes = [operation.n for operation in self.method.operations]
        settings, content = settings_of(self.recipe), fingerprint(rows)
        extra = read_extra(self.recipe.source, self.gold).splits["train"]
        return {
            "corpus": self.origin["corpus"],
            "augmentation": self.method.name,
            "n": sizes[0] if len(set(sizes)) == 1 else sizes or None,
            "train_fraction": self.recipe.source.train_fraction,
            "seed": self.recipe.seed,
            "steps": arguments.max_steps if is_tuned else 0,
            **self.origin,
            **({"extra_fingerprint": digest(extra)} if extra else {}),
            "fingerprint": content,
            "key": digest(self.origin, _decisive(settings), content),
            "precision": precision_of(arguments, is_tuned),
            "settings": settings,
            "data": describe_splits(rows),
            "versions": versions(),
            "format_version": FORMAT_VERSION,
        }

    def __str__(self) -> str:
        sizes = ", ".join(dict.fromkeys(str(operation.n) for operation in self.method.operations))
        parts = [
            self.origin["corpus"],
            f"{self.recipe.source.train_fraction * 100:g}%",
            self.method.name + (f" (n={sizes})" if sizes else ""),
            f"seed {self.recipe.seed}",
        ]
        return ", ".join(parts + [f"fold {self.origin['fold']}"] * bool(self.origin["folds"]))


def _decisive(settings: dict[str, Any]) -> dict[str, Any]:
    """The settings in a key. The parser and `keep_conflicts` count through the rows they led to."""
    decisive = {name: value for name, value in settings.items() if name != "parser"}
    if operations := settings.get("augmentation"):
        decisive["augmentation"] = [
            # The keys of stored Crop runs include the option.
            {"keep_conflicts": False} | operation
            if operation["name"] == "crop"
            else {name: value for name, value in operation.items() if name != "keep_conflicts"}
            for operation in operations
        ]
    return decisive


@contextmanager
def _hushed(level: int) -> Iterator[None]:
    """A bar and a summary for each of a hundred augmentations would bury the study's progress."""
    had_bars = not datasets.are_progress_bars_disabled()
    datasets.disable_progress_bars()
    try:
        with quietly("nluaug_hf", level), quietly("nluaug_hf.data.summarizing", logging.ERROR):
            yield
    finally:
        if had_bars:
            datasets.enable_progress_bars()
