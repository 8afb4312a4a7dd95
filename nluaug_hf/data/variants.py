"""The function that `datasets.map` runs: each row, followed by its variants."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from datasets import Features, List, Value

from ..core.errors import DataError
from ..core.rows import ORIGINAL
from ..core.schema import PROVENANCE
from ..core.utterance import Utterance
from ..operations import Operation
from .columns import Columns
from .lookups import lookups_of
from .tables import Rows

# How many variants each operation made of an original. Read for the summary, then removed.
COUNTS = "__variants__"
# The fields by which two rows are told apart.
Seen = set[str | tuple[str, ...]]


@dataclass
class Family:
    """The variants that a row already has."""

    seen: Seen = field(default_factory=set)
    ids: set[str] = field(default_factory=set)


class AddVariants:
    """A row's variants depend on the seed, its id and the resources, never on its batch."""

    def __init__(
        self, dataset: Rows, columns: Columns, operations: Sequence[Operation], seed: int
    ) -> None:
        self.columns, self.operations, self.seed = columns, operations, seed
        lookups = lookups_of(dataset)
        self.resources = [
            operation.resources(columns.originals(dataset), lookups) for operation in operations
        ]
        self.remarks = [
            remark
            for operation, resources in zip(operations, self.resources, strict=True)
            for remark in operation.remarks(resources)
        ]
        self.families = _existing_families(dataset, columns) if operations else {}
        self.provenance = {name: columns.names.get(name, name) for name in PROVENANCE}
        added = {name: Value("string") for name in PROVENANCE if name not in columns.names}
        self.features = Features({**columns.features, **added, COUNTS: List(Value("int32"))})
        self.schema = self.features.arrow_schema
        self.first_free_number = None
        if pa.types.is_integer(self.schema.field(self.provenance["id"]).type):
            largest = (pc.max(table[columns.names["id"]]) for table, _ in columns.tables(dataset))
            self.first_free_number = max(number.as_py() or 0 for number in largest) + 1

    def __call__(self, table: pa.Table, positions: list[int]) -> pa.Table:
        columns, offset = self.columns, positions[0]
        ids = columns.ids(table, offset)
        sources: list[int] = []
        variants: list[Utterance] = []
        made: list[tuple[Any, str]] = []
        counts: list[list[int] | None] = [None] * len(table)
        rng = Random()
        utterances = columns.utterances(table, offset, trees=True) if self.operations else []
        for number, utterance in enumerate(utterances):
            if utterance is not None:
                groups = self._vary(utterance, ids[number], rng)
                counts[number] = [len(group) for group in groups]
                made += self._name(groups, ids[number], offset + number)
                for group in groups:
                    variants += group
                    sources += [number] * len(group)

        given = {name: table[name] for name in columns.features} | {COUNTS: counts}
        for name, default in zip(PROVENANCE, (ids, ids, [ORIGINAL] * len(ids)), strict=True):
            column = self.provenance[name]
            given[column] = self._filled(given[column], default) if column in given else default
        rows = self._table(given)
        changed = columns.changed_cells(variants) | {
            self.provenance["id"]: [name for name, _ in made],
            self.provenance["augmentation"]: [operation for _, operation in made],
            COUNTS: [None] * len(made),
        }
        source_rows = np.array(sources, dtype=np.int64)
        copied = {
            name: rows[name].take(source_rows) for name in self.features if name not in changed
        }
        order = np.argsort(np.concatenate([np.arange(len(rows)), source_rows]), kind="stable")
        return pa.concat_tables([rows, self._table(copied | changed)]).take(order)

    def _vary(self, utterance: Utterance, name: str, rng: Random) -> list[list[Utterance]]:
        """Each operation's variants: what it would make alone, less what an earlier one made."""
        existing = self.families[name].seen if name in self.families else ()
        earlier: Seen = set()
        groups = []
        for operation, resources in zip(self.operations, self.resources, strict=True):
            group: list[Utterance] = []
            groups.append(group)
            if not operation.n or not operation.applies_to(utterance):
                continue
            rng.seed(f"{self.seed} {operation.name} {name}")
            seen: Seen = {utterance.tokens, utterance.text, *existing}
            wanted = operation.n
            for variant in operation.candidates(utterance, resources, rng):
                if variant is not utterance:
                    tokens, text = variant.tokens, variant.text
                    if tokens in seen or text in seen:
                        continue
                    seen.update((tokens, text))
                if variant is utterance or not (tokens in earlier or text in earlier):
                    group.append(variant)
                wanted -= 1
                if not wanted:
                    break
            earlier |= seen
        return groups

    def _name(
        self, groups: list[list[Utterance]], source: str, position: int
    ) -> list[tuple[Any, str]]:
        """A new id and the operation's name for each variant."""
        names = [op.name for op, group in zip(self.operations, groups, strict=True) for _ in group]
        if self.first_free_number is not None:
            first = self.first_free_number + position * sum(op.n for op in self.operations)
            return list(enumerate(names, start=first))
        first = 1
        if source in self.families:
            numbers = (name.rpartition("#")[2] for name in self.families[source].ids)
            first += max((int(number) for number in numbers if number.isdecimal()), default=0)
        return [(f"{source}#{number}", name) for number, name in enumerate(names, start=first)]

    @staticmethod
    def _filled(column: pa.ChunkedArray, default: list[str]) -> pa.ChunkedArray:
        """Concatenating with a set that had no provenance leaves nulls."""
        return (
            pc.coalesce(column, pa.array(default).cast(column.type))
            if column.null_count
            else column
        )

    def _table(self, cells: dict[str, Any]) -> pa.Table:
        try:
            return pa.table({name: cells[name] for name in self.features}, self.schema)
        except (pa.ArrowException, OverflowError) as error:
            raise DataError(
                f"A column's type cannot hold the variants ({error}). Cast id, source_id and "
                "augmentation to strings."
            ) from None


def _existing_families(dataset: Rows, columns: Columns) -> dict[str, Family]:
    families: dict[str, Family] = {}
    if "augmentation" not in columns.names:
        return families
    for table, offset in columns.tables(dataset):
        made_by = columns.cells(table, "augmentation")
        numbers = [number for number, name in enumerate(made_by) if name and name != ORIGINAL]
        if not numbers:
            continue
        ids, sources = columns.ids(table, offset), list(columns.cells(table, "source_id"))
        utterances = columns.utterances(table, offset, variants=True)
        for number in numbers:
            family, variant = (
                families.setdefault(str(sources[number]), Family()),
                utterances[number],
            )
            assert variant is not None
            family.seen.update((variant.tokens, variant.text))
            family.ids.add(ids[number])
    return families
