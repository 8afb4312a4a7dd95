"""Tokens and tags for a dataset that has a text and its spans or markup, and the way back."""

from collections.abc import Sequence
from typing import Any

import pyarrow as pa
from datasets import Dataset, Features, Value

from ..core.errors import DataError
from ..core.rows import Row
from ..core.text_files import to_json
from ..core.utterance import Utterance
from ..formats import markup, spans
from ..formats.features import records_in
from ..formats.tables import cells
from ..formats.tables.fields import Plan
from ..formats.tables.grid import COLON_MARKUP
from ..formats.tables.layouts import has_verdicts
from ..formats.tables.survey import Survey


class DerivedWords:
    """Reads each row's words and slots as a file's are read, and writes variants the same way."""

    def __init__(self, features: Features, plan: Plan, survey: Survey) -> None:
        self.plan = plan
        self.has_verdicts = has_verdicts(survey.samples.get("answer", []))
        names = [plan.columns[name] for name in ("text", "tokens", "slots") if name in plan.columns]
        self.features = Features({name: features[name] for name in names})
        filled = survey.samples.get(plan.columns.get("slots", ""), [])
        # A cell that shows how this set spells its spans.
        self.model = next((cell for cell in map(cells.unpacked, filled) if cell), None)
        texts = survey.samples.get(plan.columns.get("text", ""), [])
        uses_colons = any(COLON_MARKUP.search(str(text)) for text in texts)
        self.slot = markup.as_colon if uses_colons else markup.as_link
        self._last: tuple[pa.Table | None, list[Row]] = None, []

    def __repr__(self) -> str:
        # Cache keys are made from this.
        return f"DerivedWords({self.plan!r})"

    def rows(self, table: pa.Table) -> list[Row]:
        """Each row's text, tokens and slots, or the `problem` that it has."""
        last, rows = self._last
        if table is not last:
            records = records_in(table.select(list(self.features)), self.features)
            rows = list(map(self._parse, records))
            for number, answer in enumerate(
                table["answer"].to_pylist() if self.has_verdicts else ()
            ):
                if answer in ("reject", "ignore"):
                    rows[number] = {"problem": f"its answer is {answer!r}; filter such rows out"}
            self._last = table, rows
        return rows

    def _parse(self, record: dict[str, Any]) -> Row:
        try:
            return self.plan.words_and_slots(record)
        except DataError as error:
            return {"problem": str(error)}

    def cells_of(self, variants: Sequence[Utterance]) -> dict[str, pa.ChunkedArray]:
        """The variants' words and slots, in the set's own columns."""
        records = list(map(self._record, variants))
        columns = {
            name: [self._stored(name, record[field]) for record in records]
            for field, name in self.plan.columns.items()
            if name in self.features
        }
        try:
            table = Dataset.from_dict(columns, self.features).data
            return {name: table[name] for name in columns}
        except ValueError as error:
            raise DataError(f"The dataset's columns cannot hold a variant: {error}") from None

    def _record(self, variant: Utterance) -> dict[str, Any]:
        if self.plan.notation == "markup":
            row: Row = {"text": variant.text, "tokens": variant.tokens, "slots": variant.tags}
            row["slot_attributes"] = variant.attributes
            return {"text": markup.render(row, self.slot, markup.escape_brackets)}
        if self.plan.notation == "spans":
            listed = self.model and spans.spelt_like(
                self.model, variant, self.plan.ends_are_inclusive
            )
            if listed is None and variant.spans:
                raise DataError("its first rows have no spans to take as a model; shuffle it")
            return {"text": variant.text, "slots": listed}
        # With no column of tokens, the tags go with the words between the text's spaces.
        is_spaced = self.plan.notation == "tags" and "tokens" not in self.plan.columns
        text = " ".join(variant.tokens) if is_spaced else variant.text
        return {"text": text, "tokens": list(variant.tokens), "slots": list(variant.tags)}

    def _stored(self, name: str, cell: Any) -> Any:
        if isinstance(cell, str | None) or not isinstance(self.features[name], Value):
            return cell
        is_words = self.plan.notation != "spans" and " ".join(cell).split() == cell
        return " ".join(cell) if is_words else to_json(cell)
