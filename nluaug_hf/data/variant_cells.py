"""The cells of a variant, in a dataset's own columns."""

from collections.abc import Sequence
from typing import Any

import pyarrow as pa
from datasets import LargeList, List

from ..core.errors import DataError
from ..core.rows import LOGS, corpora_in, corpus_with_lenders
from ..core.utterance import Utterance
from ..corpora import RESTRICTED
from ..formats import markup
from ..formats.features import class_labels, decoded
from ..formats.tables.cells import is_empty
from ..formats.tables.contents import Holds, held_by
from .columns import Columns, holds_words, is_string, spells


def corpus_of(variant: Utterance) -> str | None:
    """Words from logs or from a restricted corpus bind the variant that borrowed them."""
    if not variant.lenders:
        return variant.corpus
    return corpus_with_lenders(variant.corpus, {*RESTRICTED, LOGS} & corpora_in(variant.lenders))


class VariantCells:
    """Finds from a `sample` of rows which columns a variant cannot simply copy from its source."""

    def __init__(self, columns: Columns, sample: pa.Table) -> None:
        self.columns, tokens = columns, list(columns.cells(sample, "tokens"))
        self.texts = [columns.names["text"]] if "text" in columns.names else []
        self.per_token: list[str] = []
        # Offsets, heads or token ids, which would be wrong for other words.
        self.stale: list[str] = []
        lengths = [len(words or ()) for words in tokens]
        for name, feature in columns.features.items():
            if name in columns.names.values():
                continue
            cells = decoded(sample, columns.features, name)
            if holds_words(feature):
                pairs = zip(cells, lengths, strict=True)
                fits = [len(cell) == length for cell, length in pairs if cell is not None]
                if sum(fits) * 2 > len(fits):
                    self.per_token.append(name)
                elif spells([(cell and "".join(map(str, cell))) or None for cell in cells], tokens):
                    self.stale.append(name)
            elif is_string(feature) and spells(cells, tokens):
                self.texts.append(name)
            elif isinstance(feature, List | LargeList) or _repeats_slots(cells, tokens):
                self.stale.append(name)

    def of(self, variants: Sequence[Utterance]) -> dict[str, Any]:
        """The values of every column in which a variant may differ from its source."""
        names = self.columns.names
        cells: dict[str, Any] = {name: [v.text for v in variants] for name in self.texts}
        if self.columns.derived:
            cells |= self.columns.derived.cells_of(variants)
        else:
            cells[names["tokens"]] = [variant.tokens for variant in variants]
            cells[names["slots"]] = self._encoded([variant.tags for variant in variants])
        if "corpus" in names and is_string(self.columns.features[names["corpus"]]):
            cells[names["corpus"]] = list(map(corpus_of, variants))
        for name in {"slot_attributes", "heads", "deprels"} & names.keys():
            attribute = name.removeprefix("slot_")
            cells[names[name]] = [getattr(variant, attribute) for variant in variants]
        for number, name in enumerate(self.per_token):
            cells[name] = [[extra[number] for extra in v.extras or ()] for v in variants]
        return cells | {name: [None] * len(variants) for name in self.stale}

    def _encoded(self, tag_rows: list[tuple[str, ...]]) -> Any:
        labels = class_labels(self.columns.features[self.columns.names["slots"]])
        if labels is None:
            return tag_rows
        ids = {label: number for number, label in enumerate(labels)}
        try:
            return [[ids[tag] for tag in tags] for tags in tag_rows]
        except KeyError as error:
            raise DataError(f"Variants need the tag {error}, which the ClassLabel lacks.") from None


def _repeats_slots(cells: list[Any], tokens: list[Any]) -> bool:
    """Whether a column of strings or objects gives the slots again, as tags, spans or markup."""
    filled = [cell for cell in cells if isinstance(cell, str | dict) and not is_empty(cell)]
    holds = held_by(filled[:100])
    if holds is Holds.MARKUP:
        return spells([_unmarked(cell) for cell in cells], tokens)
    return holds is Holds.SPANS or (holds is Holds.TAGS and any(" " in cell for cell in filled))


def _unmarked(cell: str | None) -> str | None:
    try:
        return cell and markup.parse(cell, markup.EITHER)["text"]
    except DataError:
        return None
