"""The function that `datasets.map` runs: each row, followed by its variants."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from random import Random
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from datasets import Dataset, Features, List, Value

from ..core.errors import DataError
from ..core.rows import ORIGINAL, Identity, Role, role_named
from ..core.schema import PROVENANCE
from ..core.utterance import Utterance
from ..operations import Operation
from ..operations.listed import Lookups
from ..operations.screening import Seen, Wordings, acceptable
from .columns import Columns
from .conversion import gold_utterances, utterances
from .tables import Rows, batches, numbered_batches
from .variant_cells import VariantCells

# How many variants each operation made of an original. Read for the summary, then removed.
COUNTS = "__variants__"
# Up to this size the rows are read once. A larger set is read again for each pass over it.
_MAX_ROWS_IN_MEMORY = 200_000


@dataclass
class Family:
    """The variants that a row has from an earlier augmentation."""

    seen: Seen = field(default_factory=set)
    last_number: int = 0


class AddVariants:
    """A row's variants depend on the seed, its id and the training rows, never on its batch."""

    def __init__(
        self,
        dataset: Rows,
        columns: Columns,
        operations: Sequence[Operation],
        seed: int,
        lookups: Sequence[Lookups],
    ) -> None:
        self.columns, self.operations, self.seed = columns, operations, seed
        self.cells = VariantCells(columns, next(batches(dataset)))
        is_small = isinstance(dataset, Dataset) and len(dataset) <= _MAX_ROWS_IN_MEMORY
        self.gold = dict(self._numbered_gold(dataset)) if is_small and operations else None
        self.prepared = [op.prepare(self._all_gold(dataset), lookups) for op in operations]
        is_guarded = "intent" in columns.names and not all(op.keep_conflicts for op in operations)
        self.wordings = Wordings(self._all_gold(dataset) if is_guarded else ())
        self.remarks = [
            remark
            for operation, prepared in zip(operations, self.prepared, strict=True)
            for remark in operation.remarks(prepared)
        ]
        self.families = _existing_families(dataset, columns) if operations else {}
        self.provenance = {name: columns.names.get(name, name) for name in PROVENANCE}
        added = {name: Value("string") for name in PROVENANCE if name not in columns.names}
        self.features = Features({**columns.features, **added, COUNTS: List(Value("int32"))})
        self.schema = self.features.arrow_schema
        self.first_free_number = None
        if pa.types.is_integer(self.schema.field(self.provenance["id"]).type):
            largest = (pc.max(table[columns.names["id"]]) for table in batches(dataset))
            self.first_free_number = max(number.as_py() or 0 for number in largest) + 1

    def _numbered_gold(self, dataset: Rows) -> Iterator[tuple[int, Utterance]]:
        for table, offset in numbered_batches(dataset):
            gold = gold_utterances(self.columns, table, offset, self.cells.per_token)
            yield from ((offset + number, utterance) for number, utterance in gold.items())

    def _all_gold(self, dataset: Rows) -> Iterator[Utterance]:
        numbered = self._numbered_gold(dataset) if self.gold is None else self.gold.items()
        return (utterance for _, utterance in numbered)

    def __call__(self, table: pa.Table, positions: list[int]) -> pa.Table:
        columns, offset = self.columns, positions[0]
        ids = columns.ids(table, offset)
        families = [Family()] * len(table)
        if self.families:
            families = [self.families.get(row, Family()) for row in columns.identities(table, ids)]
        if self.gold is None:
            gold = gold_utterances(columns, table, offset, self.cells.per_token)
        else:
            gold = {n: self.gold[at] for n, at in enumerate(positions) if at in self.gold}
        sources: list[int] = []
        variants: list[Utterance] = []
        made: list[tuple[Any, str]] = []
        counts: list[list[int] | None] = [None] * len(table)
        for number, groups in self._vary(gold, ids, families).items():
            counts[number] = [len(group) for group in groups]
            made += self._name(groups, ids[number], families[number], offset + number)
            for group in groups:
                variants += group
                sources += [number] * len(group)

        given = {name: table[name] for name in columns.features} | {COUNTS: counts}
        for name, default in zip(PROVENANCE, (ids, ids, [ORIGINAL] * len(ids)), strict=True):
            column = self.provenance[name]
            given[column] = self._filled(given[column], default) if column in given else default
        rows = self._table(given)
        changed = self.cells.of(variants) | {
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

    def _vary(
        self, gold: dict[int, Utterance], ids: list[str], families: list[Family]
    ) -> dict[int, list[list[Utterance]]]:
        """For each gold row, each operation's variants."""
        groups: dict[int, list[list[Utterance]]] = {
            number: [[] for _ in self.operations] for number in gold
        }
        earlier: dict[int, Seen] = {}
        for at, operation in enumerate(self.operations):
            numbers = [n for n, row in gold.items() if operation.n and operation.applies_to(row)]
            rngs = (Random(f"{self.seed} {operation.name} {ids[n]}") for n in numbers)
            drawn = operation.batch_candidates([gold[n] for n in numbers], self.prepared[at], rngs)
            wordings = Wordings(()) if operation.keep_conflicts else self.wordings
            for number, candidates in zip(numbers, drawn, strict=True):
                source = gold[number]
                seen: Seen = {source.tokens, source.text, *families[number].seen}
                variants = acceptable(candidates, source, seen, wordings)
                # What an earlier operation made still counts toward `n`, so a mix is a union.
                groups[number][at] = made = list(islice(variants, operation.n))
                if (before := earlier.setdefault(number, seen)) is not seen:
                    made[:] = [
                        v for v in made if v is source or before.isdisjoint((v.tokens, v.text))
                    ]
                    before |= seen
        return groups

    def _name(
        self, groups: list[list[Utterance]], source: str, family: Family, position: int
    ) -> list[tuple[Any, str]]:
        """A new id and the operation's name for each variant."""
        names = [op.name for op, group in zip(self.operations, groups, strict=True) for _ in group]
        if self.first_free_number is not None:
            first = self.first_free_number + position * sum(op.n for op in self.operations)
            return list(enumerate(names, start=first))
        first = family.last_number + 1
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


def _existing_families(dataset: Rows, columns: Columns) -> dict[Identity, Family]:
    families: dict[Identity, Family] = {}
    for table, offset in numbered_batches(dataset) if "augmentation" in columns.names else ():
        roles = list(map(role_named, columns.cells(table, "augmentation")))
        if Role.VARIANT not in roles:
            continue
        sources = columns.identities(table, list(columns.cells(table, "source_id")))
        found = (roles, sources, columns.ids(table, offset), utterances(columns, table, offset))
        for role, source, name, variant in zip(*found, strict=True):
            if role is Role.VARIANT:
                family = families.setdefault(source, Family())
                family.seen.update((variant.tokens, variant.text))
                if (number := name.rpartition("#")[2]).isdecimal():
                    family.last_number = max(family.last_number, int(number))
    return families
