"""`Source`: where rows come from, and how they are sampled and augmented.

`load_dataset`, recipes, studies and the command line all take these fields, so a new option is
one new field here.
"""

from collections.abc import Mapping
from dataclasses import replace
from os import PathLike, fspath
from typing import Any, Self

from pydantic import Field, field_validator

from ..core.errors import check_fraction, check_seed, unknown
from ..core.files import shareable
from ..core.settings import PathText, Settings
from ..formats.value_lists import read_value_lists
from ..generation.generate import Generate
from ..operations import Augmentation, Operation, SlotSub, resolve


def _option(default: Any, description: str, **limits: Any) -> Any:
    return Field(default, description=description, **limits)


class Source(Settings):
    dataset: Any = _option(None, "A corpus name, a file, a folder, a Dataset(Dict) or a DataFrame.")
    data_dir: PathText | None = _option(None, "The folder with a named corpus's files.")
    language: str | None = _option(None, "An ISO 639 code, for rows that do not give theirs.")
    format: str | None = _option(None, "The files' format, where their names do not tell.")
    columns: dict[str, str | None] | None = _option(
        None, "Your own column names by the schema's, such as text=frase. None says there is none."
    )
    skip_bad_rows: bool = _option(False, "Leave out and count malformed rows.")
    train_fraction: float = _option(1.0, "The share of the training rows to keep.")
    augmentation: Any = _option(
        [], "An operation or a list of them, such as auto or {name: rotate, n: 2}."
    )
    extra: Any = _option(
        [], "More labelled rows, such as a file or several, which train and are never scored."
    )
    bot: PathText | None = _option(
        None, "The bot whose lookups, synonyms and regexes go with these rows, if not their own."
    )
    seed: int = _option(0, "The seed of every random choice.")
    parser: PathText | None = _option(None, "A folder of Stanza models, for Crop and Rotate.")
    num_proc: int | None = _option(None, "How many processes augment a dataset.", ge=1, le=1024)
    cache_dir: PathText | None = _option(None, "A folder to use in place of the datasets cache.")

    @classmethod
    def reading(cls, data: Any, options: Mapping[str, Any]) -> Self:
        """For the verbs that only read their data, and so take only some of the options."""
        for name in options.keys() - set(READING):
            raise unknown("setting", name, READING)
        return cls(dataset=data, **options)

    @field_validator("train_fraction", mode="before")
    @classmethod
    def _check_fraction(cls, fraction: Any) -> float:
        check_fraction("train_fraction", fraction)
        return fraction

    @field_validator("seed", mode="before")
    @classmethod
    def _check_seed(cls, seed: Any) -> int:
        check_seed(seed)
        return int(seed)

    @field_validator("augmentation")
    @classmethod
    def _as_operations(cls, augmentation: Augmentation) -> list[Operation]:
        """Operations open no file, so their files of values are read here."""
        return [
            replace(operation, values=read_value_lists(operation.values))
            if isinstance(operation, SlotSub) and isinstance(operation.values, str | PathLike)
            else operation
            for operation in resolve(augmentation)
        ]

    @field_validator("extra")
    @classmethod
    def _as_list(cls, extra: Any) -> list[Any]:
        entries = extra if isinstance(extra, list | tuple) else [] if extra is None else [extra]
        return [fspath(entry) if isinstance(entry, PathLike) else entry for entry in entries]

    @property
    def extra_names(self) -> list[str]:
        """`extra` for records, which are published: no folder of this machine, and no rows."""
        entries = (e.get("dataset") if isinstance(e, dict) else e for e in self.extra)
        return [shareable(e) if isinstance(e, str | PathLike) else "<rows>" for e in entries]

    @property
    def _parts(self) -> list[Operation]:
        return [part for operation in self.augmentation for part in operation.parts()]

    @property
    def operations(self) -> list[Operation]:
        """The operations that make variants of rows, with each mix taken apart."""
        return [part for part in self._parts if not isinstance(part, Generate)]

    @property
    def writers(self) -> list[Generate]:
        """The operations that have a language model write new rows."""
        return [
            part
            for part in self._parts
            if isinstance(part, Generate) and (part.n or part.off_topic)
        ]

    @property
    def needs_trees(self) -> bool:
        return any(operation.needs_tree for operation in self.operations)


READING = ("data_dir", "language", "format", "columns", "skip_bad_rows", "cache_dir")
NOT_READING = tuple(name for name in Source.model_fields if name not in READING)
