"""Which of a dataset's own columns holds what, whatever their names and label types."""

from dataclasses import dataclass
from itertools import repeat
from typing import Any

import pyarrow as pa
from datasets import ClassLabel, Features, LargeList, List, Value

from ..core.errors import DataError, unknown
from ..core.rows import Identity, identity
from ..core.schema import UNKNOWN_LANGUAGE, language_code
from ..corpora import RESTRICTED, builder_class
from ..formats.base import Intake, numbered
from ..formats.features import ALL_FEATURES, FEATURES, decoded, records_in
from ..formats.reader import language_named
from ..formats.tables import cells, doubts
from ..formats.tables.headings import Chosen, find_columns
from ..formats.tables.records import RESHAPERS
from ..formats.tables.stream import RecordStream
from ..formats.tables.survey import Survey
from .derived_words import DerivedWords
from .tables import Rows, batches

# The columns that are worked out from the text, in a set that has no tokens and tags of its own.
_DERIVED = ("text", "tokens", "slots", "slot_attributes", "problem")


@dataclass
class Columns:
    """`names` maps the schema's names to the dataset's, for the columns that it has."""

    features: Features
    names: dict[str, str]
    # For the rows that give none.
    language: str | None
    split: str = "train"
    # Set where the slots are character spans, markup or one string, and not a list of tags.
    derived: DerivedWords | None = None

    @classmethod
    def of(
        cls,
        dataset: Rows,
        chosen: Chosen | None = None,
        language: str | None = None,
        split: str = "train",
    ) -> "Columns":
        """Find the columns by the rule for files.

        Args:
            dataset: The rows.
            chosen: The columns that the user named.
            language: For the rows that give none.
            split: The name of these rows' split.
        """
        chosen = dict(chosen or {})
        first = next(batches(dataset), None)
        if first is None:
            raise DataError("The dataset has no rows.")
        features = dataset.features or Features.from_arrow_schema(first.schema)
        found = find_columns(features, chosen)
        for name in chosen.keys() - found.keys() - {"examples"}:
            if chosen[name]:
                raise unknown("column", chosen[name], features)
        language = language and language_code(language)
        is_in_schema = all(features.get(name) == FEATURES[name] for name in FEATURES)
        if is_in_schema and not chosen:
            return cls(features, {n: found[n] for n in found if n in ALL_FEATURES}, language, split)

        stream = RecordStream(
            split, numbered(split, records_in(first, features)), Intake(chosen), {}
        )
        survey, records = Survey(chosen), stream.sample
        for reshape in RESHAPERS:
            reshape(stream)
        if stream.sample is not records:
            raise DataError(
                "A row of this dataset is not one utterance with its slots. Pass it to "
                "load_dataset first, which reads it as it would a file."
            )
        survey.add(records)
        plan = survey.plan()
        names = {name: column for name, column in plan.columns.items() if name in ALL_FEATURES}
        has_tags = plan.notation == "tags" and all(
            name in names and holds_words(features[names[name]]) for name in ("tokens", "slots")
        )
        if not has_tags:
            doubts.check(survey, plan, ("slots", "text"))
            return cls(features, names, language, split, DerivedWords(features, plan, survey))
        # A usual name can mean something else, such as the query that a row answers.
        text = names.get("text", "text")
        if text != "text" and "text" not in chosen:
            tokens = first[names["tokens"]].to_pylist()
            if not (is_string(features[text]) and spells(first[text].to_pylist(), tokens)):
                del names["text"]
        return cls(features, names, language, split)

    def has(self, name: str) -> bool:
        """Whether the rows can have a value for this column of the schema."""
        if self.derived and name == "slot_attributes":
            return self.derived.plan.notation in ("spans", "markup")
        return name in self.names

    def unnamed_corpora(self, dataset: Rows) -> list[str]:
        """A restricted corpus is known by its licence if the column that names it was dropped."""
        names = [] if "corpus" in self.names else sorted(RESTRICTED)
        return [name for name in names if builder_class(name).license == dataset.info.license]

    def cells(self, table: pa.Table, name: str) -> Any:
        """A schema column's values with labels as names; all None if there is no such column."""
        if self.derived and name in _DERIVED:
            return [row.get(name) for row in self.derived.rows(table)]
        if name not in self.names:
            return repeat(None, len(table))
        values = decoded(table, self.features, self.names[name])
        if name == "intent" and not isinstance(self.features[self.names[name]], Value | ClassLabel):
            return list(map(cells.intent, values))
        return values

    def ids(self, table: pa.Table, offset: int) -> list[str]:
        given = enumerate(self.cells(table, "id"), start=offset)
        return [position_id(self.split, at) if name is None else str(name) for at, name in given]

    def identities(self, table: pa.Table, ids: list[Any]) -> list[Identity]:
        """The identity that each of these ids has in the corpus and language of its row."""
        corpora = self.cells(table, "corpus")
        return list(map(identity, corpora, self.languages(table), map(str, ids)))

    def languages(self, table: pa.Table) -> list[str | None]:
        return [
            language_named(name) if name and name != UNKNOWN_LANGUAGE else self.language
            for name in self.cells(table, "language")
        ]


def position_id(split: str, position: object) -> str:
    """A row that has no id is named by its position, and outside `train` by its split too."""
    return str(position) if split == "train" else f"{split}-{position}"


def is_string(feature: Any) -> bool:
    return isinstance(feature, Value) and feature.dtype in ("string", "large_string")


def holds_words(feature: Any) -> bool:
    is_list = isinstance(feature, List | LargeList)
    return is_list and (is_string(feature.feature) or isinstance(feature.feature, ClassLabel))


def spells(texts: list[str | None], tokens: list[Any]) -> bool:
    """Whether most of these strings are their row's tokens, apart from case and spacing."""
    fits = [
        "".join(text.lower().split()) == "".join("".join(map(str, words or ())).lower().split())
        for text, words in zip(texts, tokens, strict=True)
        if text is not None
    ]
    return sum(fits) * 2 > len(fits)
