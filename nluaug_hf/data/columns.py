"""Between a dataset's own columns and utterances, whatever their names and label types."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import repeat
from typing import Any

import pyarrow as pa
from datasets import ClassLabel, Features, LargeList, List, Value

from ..core.errors import DataError, UsageError, listing, unknown
from ..core.rows import ORIGINAL, Row
from ..core.schema import UNKNOWN_LANGUAGE, language_code
from ..core.tags import movable, tags_of
from ..core.utterance import Utterance, check_row, check_tree, gaps_of
from ..formats.features import ALL_FEATURES, class_labels, decode_labels
from .tables import Rows, batches


@dataclass
class Columns:
    """`names` maps the schema's names to the dataset's, for the columns that it has."""

    features: Features
    names: dict[str, str]
    language: str | None
    # The user's other columns that a variant cannot simply copy from its source.
    per_token: list[str] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    unknowable: list[str] = field(default_factory=list)

    @classmethod
    def of(
        cls, dataset: Rows, chosen: Mapping[str, str] | None = None, language: str | None = None
    ) -> "Columns":
        chosen = dict(chosen or {})
        first = next(batches(dataset), None)
        if first is None:
            raise DataError("The dataset has no rows.")
        features = dataset.features or Features.from_arrow_schema(first.schema)
        for name, column in chosen.items():
            if name not in ALL_FEATURES:
                raise unknown("key in columns=", name, ALL_FEATURES)
            if column not in features:
                raise unknown("column", column, features)
        usual = {name: name for name in ALL_FEATURES if name not in chosen.values()}
        names = {name: column for name, column in (usual | chosen).items() if column in features}
        for name in ("tokens", "slots"):
            if name not in names:
                raise DataError(
                    f"The dataset has no {name!r} column, only {list(features)}. "
                    f"Name yours with columns={{{name!r}: ...}}."
                )
            if not _holds_words(features[names[name]]):
                raise DataError(
                    f"The column {names[name]!r} must hold lists of strings or of ClassLabel ids."
                )
        columns = cls(features, names, language and language_code(language))
        columns._classify_others(first)
        return columns

    def _classify_others(self, sample: pa.Table) -> None:
        sentences = [tokens or [] for tokens in sample[self.names["tokens"]].to_pylist()]
        for name, feature in self.features.items():
            is_list = isinstance(feature, List | LargeList)
            if name in self.names.values() or not (is_list or _is_string(feature)):
                continue
            cells = zip(sample[name].to_pylist(), sentences, strict=True)
            known = [(cell, tokens) for cell, tokens in cells if cell is not None]
            if not is_list:
                fits = [
                    _squeezed(cell) == _squeezed("".join(filter(None, tokens)))
                    for cell, tokens in known
                ]
                kind = self.texts
            elif _holds_words(feature):
                fits, kind = [len(cell) == len(tokens) for cell, tokens in known], self.per_token
            else:
                # Offsets, heads or token ids, which would be wrong for other words.
                fits, kind = [True], self.unknowable
            if sum(fits) * 2 > len(fits):
                kind.append(name)

    def cells(self, table: pa.Table, name: str) -> Any:
        """A schema column's values with labels as names; all None if there is no such column."""
        if name not in self.names:
            return repeat(None, len(table))
        values = table[self.names[name]].to_pylist()
        labels = class_labels(self.features[self.names[name]])
        return values if labels is None else [decode_labels(value, labels) for value in values]

    def ids(self, table: pa.Table, offset: int) -> list[str]:
        given = enumerate(self.cells(table, "id"), start=offset)
        return [str(position if name is None else name) for position, name in given]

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
            # Still good for keeping languages apart.
            return str(name)

    def utterances(
        self, table: pa.Table, offset: int, *, trees: bool = False, variants: bool = False
    ) -> list[Utterance | None]:
        """One for each row; None for a row that is a variant, unless `variants`."""
        unused = repeat(None)
        rows = zip(
            *(self.cells(table, name) for name in ("tokens", "slots", "text", "intent", "corpus")),
            self.languages(table),
            self.cells(table, "slot_attributes"),
            zip(*(table[name].to_pylist() for name in self.per_token), strict=True)
            if self.per_token
            else unused,
            zip(self.cells(table, "heads"), self.cells(table, "deprels"), strict=True)
            if trees
            else unused,
            unused if variants else self.cells(table, "augmentation"),
            strict=False,
        )
        utterances: list[Utterance | None] = []
        problems = []
        for tokens, tags, text, intent, corpus, language, attributes, extras, tree, made_by in rows:
            if made_by and made_by != ORIGINAL:
                utterances.append(None)
                continue
            try:
                check_row(tokens, tags)
                gaps = gaps_of(tokens, text)
                utterance = Utterance(
                    tuple(tokens), movable(tuple(tags)), gaps, intent, language, corpus
                )
                if attributes:
                    if len(attributes) != len(utterance.spans):
                        raise DataError("slot_attributes needs one entry for each slot")
                    utterance.attributes = tuple(attributes)
                if extras:
                    aligned = (
                        c if c and len(c) == len(tokens) else [None] * len(tokens) for c in extras
                    )
                    utterance.extras = tuple(zip(*aligned, strict=True))
                if tree and tree[0] is not None:
                    check_tree(tree[0], tree[1], len(tokens))
                    utterance.heads, utterance.deprels = tree
                utterances.append(utterance)
            except DataError as error:
                problems.append(f"row {offset + len(utterances)}: {error}")
                utterances.append(None)
        if problems:
            raise listing(problems)
        return utterances

    def tables(self, dataset: Rows) -> Iterator[tuple[pa.Table, int]]:
        """Each batch, with the position of its first row."""
        offset = 0
        for table in batches(dataset):
            yield table, offset
            offset += len(table)

    def originals(self, dataset: Rows) -> Iterator[Utterance]:
        for table, offset in self.tables(dataset):
            yield from filter(None, self.utterances(table, offset))

    def changed_cells(self, variants: Sequence[Utterance]) -> dict[str, Any]:
        """The values of every column in which a variant may differ from its source."""
        names = self.names
        cells: dict[str, Any] = {
            names["tokens"]: [variant.tokens for variant in variants],
            names["slots"]: self._encoded([variant.tags for variant in variants]),
        }
        if text_columns := self.texts + ([names["text"]] if "text" in names else []):
            texts = [variant.text for variant in variants]
            cells |= dict.fromkeys(text_columns, texts)
        if "corpus" in names and _is_string(self.features[names["corpus"]]):
            cells[names["corpus"]] = [variant.corpus for variant in variants]
        if "slot_attributes" in names:
            cells[names["slot_attributes"]] = [variant.attributes for variant in variants]
        for name in ("heads", "deprels"):
            if name in names:
                cells[names[name]] = [getattr(variant, name) for variant in variants]
        for number, name in enumerate(self.per_token):
            cells[name] = [[extra[number] for extra in v.extras or ()] for v in variants]
        return cells | {name: [None] * len(variants) for name in self.unknowable}

    def _encoded(self, tag_rows: list[tuple[str, ...]]) -> Any:
        labels = class_labels(self.features[self.names["slots"]])
        if labels is None:
            return tag_rows
        ids = {label: number for number, label in enumerate(labels)}
        try:
            return [[ids[tag] for tag in tags] for tags in tag_rows]
        except KeyError as error:
            raise DataError(f"Variants need the tag {error}, which the ClassLabel lacks.") from None

    def schema_rows(self, dataset: Rows) -> Iterator[Row]:
        for table, offset in self.tables(dataset):
            yield from self.table_rows(table, offset)

    def table_rows(self, table: pa.Table, offset: int) -> Iterator[Row]:
        """Rows of the schema: its names, IOB2 tags, labels as strings, provenance filled in."""
        columns = {name: list(self.cells(table, name)) for name in ALL_FEATURES}
        columns["id"] = self.ids(table, offset)
        for number, utterance in enumerate(
            self.utterances(table, offset, trees=True, variants=True)
        ):
            assert utterance is not None
            row = {name: cells[number] for name, cells in columns.items()}
            yield row | {
                "language": utterance.language or UNKNOWN_LANGUAGE,
                "text": utterance.text,
                "slots": tags_of(utterance.spans, len(utterance.tokens)),
                "intent": None if row["intent"] is None else str(row["intent"]),
                "source_id": row["id"] if row["source_id"] is None else str(row["source_id"]),
                "augmentation": row["augmentation"] or ORIGINAL,
            }


def _is_string(feature: Any) -> bool:
    return isinstance(feature, Value) and feature.dtype in ("string", "large_string")


def _holds_words(feature: Any) -> bool:
    is_list = isinstance(feature, List | LargeList)
    return is_list and (_is_string(feature.feature) or isinstance(feature.feature, ClassLabel))


def _squeezed(text: str) -> str:
    return "".join(text.lower().split())
