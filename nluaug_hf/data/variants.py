"""Each row followed by its variants: in a dataset's own columns, or as rows of the schema."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from datasets import Dataset, Features, Value

from ..core.errors import DataError
from ..core.files import collector_paused
from ..core.rows import (
    ORIGINAL,
    Identity,
    Role,
    Row,
    family_of,
    identity_of,
    is_gold,
    role_named,
    role_of,
)
from ..core.schema import PROVENANCE, UNKNOWN_LANGUAGE
from ..core.tags import movable
from ..core.utterance import Utterance, clean_attributes
from ..generation.silver import source_of
from ..operations.listed import Lookups
from ..operations.screening import Variant, Varier, ambiguous
from .columns import Columns
from .conversion import gold_utterances, utterances
from .source import Source
from .summarizing import GOLD, Summary, report
from .tables import BATCH_SIZE, Rows, batches, numbered_batches
from .variant_cells import VariantCells, corpus_of

# Columns that are read once all variants are there, and then removed: `GOLD` or the position of
# the operation that has just made the row, and the variant's key.
MAKER, KEY = "__maker__", "__key__"
# Up to this size the rows are read once. A larger set is read again for each pass over it.
_MAX_ROWS_IN_MEMORY = 200_000


@collector_paused()
def with_variants(rows: Sequence[Row], source: Source, lookups: Sequence[Lookups]) -> list[Row]:
    """For rows that are about to train, and so never need to be a table again.

    A localised row is varied as the gold row that it stands for, within its own language.
    """
    operations = source.operations
    gold = {at: _utterance(r) for at, r in enumerate(rows) if is_gold(r) or source_of(r)}
    earlier = ((family_of(r), r["id"], _utterance(r)) for r in rows if role_of(r) is Role.VARIANT)
    varier = Varier(operations, source.seed, gold.values, lookups, earlier, stamped=False)
    sources = [(identity_of(rows[at]), utterance) for at, utterance in gold.items()]
    batched = (sources[at : at + BATCH_SIZE] for at in range(0, len(sources), BATCH_SIZE))
    made = dict(zip(gold, chain.from_iterable(map(varier.variants, batched)), strict=True))
    dropped = ambiguous((v.key, v.utterance.intent) for family in made.values() for v in family)
    result, makers = [], []
    for at, row in enumerate(rows):
        family = [variant for variant in made.get(at, ()) if variant.key not in dropped]
        makers += [GOLD] * (at in gold) + [variant.operation for variant in family]
        result.append(row)
        result += [row | _cells_of(each, operations[each.operation].name) for each in family]
    named = [(rows[at]["id"], rows[at]["text"]) for at in gold]
    report(Summary.of(operations, makers, named), varier.remarks)
    return result


def _cells_of(variant: Variant, operation: str) -> Row:
    new = variant.utterance
    cells: Row = {"id": variant.id, "augmentation": operation, "corpus": corpus_of(new)}
    cells |= {"text": new.text, "tokens": list(new.tokens), "slots": list(new.tags)}
    cells |= {"slot_attributes": clean_attributes(new.attributes)}
    return cells | {"heads": new.heads, "deprels": new.deprels}


def _utterance(row: Row) -> Utterance:
    utterance = Utterance.from_row(row)
    utterance.tags, utterance.corpus = movable(utterance.tags), row["corpus"]
    utterance.heads, utterance.deprels = row.get("heads"), row.get("deprels")
    utterance.language = None if row["language"] == UNKNOWN_LANGUAGE else row["language"]
    return utterance


class AddVariants:
    """The function that `datasets.map` runs."""

    @collector_paused()
    def __init__(
        self, dataset: Rows, columns: Columns, source: Source, lookups: Sequence[Lookups]
    ) -> None:
        self.columns, self.operations = columns, source.operations
        self.cells = VariantCells(columns, next(batches(dataset)))
        # With no operation, the rows only get their provenance.
        tables = lambda: numbered_batches(dataset) if self.operations else ()  # noqa: E731

        def numbered() -> Iterator[tuple[int, Utterance]]:
            for table, offset in tables():
                yield from self._gold_in(table, offset).items()

        is_small = isinstance(dataset, Dataset) and len(dataset) <= _MAX_ROWS_IN_MEMORY
        self.gold = dict(numbered()) if is_small and self.operations else None
        gold = self.gold.values if self.gold else lambda: (each for _, each in numbered())
        earlier = (each for batch in tables() for each in self._variants_in(*batch))
        self.varier = Varier(self.operations, source.seed, gold, lookups, earlier, stamped=True)
        self.provenance = {name: columns.names.get(name, name) for name in PROVENANCE}
        added = {name: Value("string") for name in PROVENANCE if name not in columns.names}
        added |= {MAKER: Value("int32"), KEY: Value("int64")}
        self.features = Features({**columns.features, **added})
        self.schema = self.features.arrow_schema
        self.first_free_number = None
        if pa.types.is_integer(self.schema.field(self.provenance["id"]).type):
            largest = (pc.max(table[columns.names["id"]]) for table in batches(dataset))
            self.first_free_number = max(number.as_py() or 0 for number in largest) + 1

    def _gold_in(self, table: pa.Table, offset: int) -> dict[int, Utterance]:
        gold = gold_utterances(self.columns, table, offset, self.cells.per_token)
        return {offset + number: utterance for number, utterance in gold.items()}

    def _variants_in(self, table: pa.Table, at: int) -> Iterator[tuple[Identity, str, Utterance]]:
        columns = self.columns
        roles = list(map(role_named, columns.cells(table, "augmentation")))
        if Role.VARIANT in roles:
            families = columns.identities(table, list(columns.cells(table, "source_id")))
            found = zip(
                families, columns.ids(table, at), utterances(columns, table, at), strict=True
            )
            yield from (e for e, role in zip(found, roles, strict=True) if role is Role.VARIANT)

    @collector_paused()
    def __call__(self, table: pa.Table, positions: list[int]) -> pa.Table:
        columns, offset = self.columns, positions[0]
        ids = columns.ids(table, offset)
        identities, gold = columns.identities(table, ids), self.gold or self._gold_in(table, offset)
        numbers = [number for number, at in enumerate(positions) if at in gold]
        families = self.varier.variants([(identities[n], gold[positions[n]]) for n in numbers])
        made = [variant for family in families for variant in family]
        sources = np.repeat(np.array(numbers, np.int64), list(map(len, families)))
        new_ids: list[str] | list[int] = [variant.id for variant in made]
        if (first := self.first_free_number) is not None:
            most = sum(operation.n for operation in self.operations)
            places = zip(numbers, families, strict=True)
            new_ids = [first + positions[n] * most + i for n, f in places for i in range(len(f))]

        given = {name: table[name] for name in columns.features}
        given |= {MAKER: [GOLD if at in gold else None for at in positions], KEY: [None] * len(ids)}
        for name, default in zip(PROVENANCE, (ids, ids, [ORIGINAL] * len(ids)), strict=True):
            column = self.provenance[name]
            given[column] = _filled(given[column], default) if column in given else default
        rows = self._table(given)
        changed = self.cells.of([variant.utterance for variant in made]) | {
            self.provenance["id"]: new_ids,
            self.provenance["augmentation"]: [self.operations[v.operation].name for v in made],
            MAKER: [variant.operation for variant in made],
            KEY: [variant.key for variant in made],
        }
        copied = {name: rows[name].take(sources) for name in self.features if name not in changed}
        order = np.argsort(np.concatenate([np.arange(len(rows)), sources]), kind="stable")
        return pa.concat_tables([rows, self._table(copied | changed)]).take(order)

    def _table(self, cells: dict[str, object]) -> pa.Table:
        try:
            return pa.table({name: cells[name] for name in self.features}, self.schema)
        except (pa.ArrowException, OverflowError) as error:
            raise DataError(
                f"A column's type cannot hold the variants ({error}). Cast id, source_id and "
                "augmentation to strings."
            ) from None


def _filled(column: pa.ChunkedArray, default: list[str]) -> pa.ChunkedArray:
    """Concatenating with a set that had no provenance leaves nulls."""
    return pc.coalesce(column, pa.array(default).cast(column.type)) if column.null_count else column
