"""Which of a dataset's own columns holds what, whatever their names and label types."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import repeat
from typing import Any

import pyarrow as pa
from datasets import ClassLabel, Features, LargeList, List, Value

from ..core.errors import DataError, UsageError, unknown
from ..core.rows import Identity, identity
from ..core.schema import UNKNOWN_LANGUAGE, language_code
from ..formats.features import ALL_FEATURES, class_labels, decode_labels
from ..formats.fields import find_columns
from .tables import Rows, batches


@dataclass
class Columns:
    """`names` maps the schema's names to the dataset's, for the columns that it has."""

    features: Features
    names: dict[str, str]
    # For the rows that give none.
    language: str | None
    split: str = "train"

    @classmethod
    def of(
        cls,
        dataset: Rows,
        chosen: Mapping[str, str] | None = None,
        language: str | None = None,
        split: str = "train",
    ) -> "Columns":
        """Find the columns by the rule for files. `chosen` are those that the user named."""
        chosen = dict(chosen or {})
        first = next(batches(dataset), None)
        if first is None:
            raise DataError("The dataset has no rows.")
        features = dataset.features or Features.from_arrow_schema(first.schema)
        found = find_columns(features, chosen)
        for name in chosen.keys() - found.keys():
            raise unknown("column", chosen[name], features)
        names = {name: column for name, column in found.items() if name in ALL_FEATURES}
        for name in ("tokens", "slots"):
            if name not in names:
                raise DataError(
                    f"The dataset has no {name!r} column, only {list(features)}. "
                    f"Name yours with columns={{{name!r}: ...}}."
                )
            if not holds_words(features[names[name]]):
                raise DataError(
                    f"The column {names[name]!r} must hold lists of strings or of ClassLabel ids."
                )
        for name in {"text", "intent", "language"} & names.keys() - chosen.keys():
            # A usual name can mean something else, such as a language for each token.
            is_list = isinstance(features[names[name]], List | LargeList)
            is_other_text = name == "text" != names[name] and not (
                is_string(features[names[name]]) and spells(first, names[name], names["tokens"])
            )
            if is_list or is_other_text:
                del names[name]
        return cls(features, names, language and language_code(language), split)

    def cells(self, table: pa.Table, name: str) -> Any:
        """A schema column's values with labels as names; all None if there is no such column."""
        if name not in self.names:
            return repeat(None, len(table))
        values = table[self.names[name]].to_pylist()
        labels = class_labels(self.features[self.names[name]])
        return values if labels is None else [decode_labels(value, labels) for value in values]

    def ids(self, table: pa.Table, offset: int) -> list[str]:
        """A row that has no id is named by its position, and outside `train` by its split too."""
        prefix = "" if self.split == "train" else f"{self.split}-"
        given = enumerate(self.cells(table, "id"), start=offset)
        return [f"{prefix}{position}" if name is None else str(name) for position, name in given]

    def identities(self, table: pa.Table, ids: list[Any]) -> list[Identity]:
        """The identity that each of these ids has in the corpus and language of its row."""
        corpora = self.cells(table, "corpus")
        return list(map(identity, corpora, self.languages(table), map(str, ids)))

    def languages(self, table: pa.Table) -> list[str | None]:
        given = list(self.cells(table, "language"))
        codes = {name: self._language(name) for name in set(given)}
        return [codes[name] for name in given]

    def _language(self, name: str | None) -> str | None:
        if not name or name == UNKNOWN_LANGUAGE:
            return self.language
        try:
            return language_code(name)
        except UsageError:
            # No ISO code, but it still keeps one language's rows apart from another's.
            return str(name)


def is_string(feature: Any) -> bool:
    return isinstance(feature, Value) and feature.dtype in ("string", "large_string")


def holds_words(feature: Any) -> bool:
    is_list = isinstance(feature, List | LargeList)
    return is_list and (is_string(feature.feature) or isinstance(feature.feature, ClassLabel))


def spells(sample: pa.Table, column: str, tokens: str) -> bool:
    """Whether most of this column's strings are their row's tokens, apart from case and spacing."""
    fits = [
        "".join(cell.lower().split()) == "".join("".join(map(str, words or ())).lower().split())
        for cell, words in zip(sample[column].to_pylist(), sample[tokens].to_pylist(), strict=True)
        if cell is not None
    ]
    return sum(fits) * 2 > len(fits)
