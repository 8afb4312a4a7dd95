"""One run of a study: its rows, and a key that says which run it is."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

import datasets
from datasets import Dataset

from ..core.files import digest
from ..core.rows import Row
from ..training.arguments import schedule, training_arguments
from ..training.data import rows_for_run
from ..training.recipe import Recipe
from ..training.run_facts import describe_splits, fingerprint, settings_of, versions
from .grid import name_of
from .run_log import FORMAT_VERSION, Record


@dataclass
class Run:
    """`origin` says which corpus and which of its folds the `splits` are."""

    recipe: Recipe
    splits: dict[str, Dataset]
    origin: Record

    @property
    def key(self) -> str:
        return self.record["key"]

    def is_finished_in(self, record: Record) -> bool:
        """The hardware chooses the precision, so it is no part of the key. Old records lack it."""
        is_alike = record.get("precision") in (None, self.record["precision"])
        return record.get("key") == self.key and is_alike

    def rows(self) -> dict[str, list[Row]]:
        with _quietly():
            return rows_for_run(self.splits, self.recipe)

    @cached_property
    def record(self) -> Record:
        """All that is known before training. `steps` is the budget."""
        rows, settings = self.rows(), settings_of(self.recipe)
        arguments, batch_size = training_arguments(self.recipe)
        schedule(self.recipe, arguments, rows["train"], batch_size)
        sizes = [operation.n for operation in self.recipe.source.augmentation]
        content = fingerprint(rows)
        # The parser counts through the rows that it led to.
        decisive = {name: value for name, value in settings.items() if name != "parser"}
        return {
            "corpus": self.origin["corpus"],
            "augmentation": name_of(self.recipe.source.augmentation),
            "n": sizes[0] if len(set(sizes)) == 1 else sizes or None,
            "train_fraction": self.recipe.source.train_fraction,
            "seed": self.recipe.seed,
            "steps": arguments.max_steps,
            **self.origin,
            "fingerprint": content,
            "key": digest(self.origin, decisive, content),
            "precision": arguments.mixed_precision.replace("no", "fp32"),
            "settings": settings,
            "data": describe_splits(rows),
            "versions": versions(),
            "format_version": FORMAT_VERSION,
        }

    def __str__(self) -> str:
        record = self.record
        parts = [
            record["corpus"],
            f"{record['train_fraction'] * 100:g}%",
            record["augmentation"] + (f" (n={record['n']})" if record["n"] else ""),
            f"seed {record['seed']}",
        ]
        return ", ".join(parts + ([f"fold {record['fold']}"] if record["folds"] else []))


@contextmanager
def _quietly() -> Iterator[None]:
    """A bar and a summary for each of a hundred augmentations would bury the study's progress."""
    package = logging.getLogger("nluaug_hf")
    level, had_bars = package.level, not datasets.are_progress_bars_disabled()
    package.setLevel(logging.ERROR)
    datasets.disable_progress_bars()
    try:
        yield
    finally:
        package.setLevel(level)
        if had_bars:
            datasets.enable_progress_bars()
