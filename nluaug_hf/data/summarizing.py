"""What an augmentation made, and where it fell short."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import numpy as np
import pyarrow.compute as pc
from datasets import Dataset, DatasetDict

from ..core.errors import UsageError
from ..operations import Operation
from .origin import origin_of
from .tables import batches
from .variants import COUNTS

_EXAMPLES = 100


@dataclass(frozen=True)
class OperationSummary:
    """`short` rows got some variants but fewer than `n`; `unvaried` rows got none."""

    name: str
    n: int
    variants: int
    short: int
    unvaried: int


@dataclass(frozen=True)
class Summary:
    """`unvaried_ids` are the first hundred of the `unvaried` rows that no operation could vary.

    `written` counts the rows from Generate, and `dropped` its lines that gave none, by cause.
    """

    originals: int
    operations: list[OperationSummary]
    unvaried: int
    unvaried_ids: list[str]
    written: int = 0
    dropped: dict[str, int] = field(default_factory=dict)

    @property
    def variants(self) -> int:
        return sum(operation.variants for operation in self.operations)

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "Summary":
        operations = [OperationSummary(**operation) for operation in stored["operations"]]
        return replace(cls(**stored), operations=operations)

    def __str__(self) -> str:
        lines = [f"{self.variants:,} variants from {self.originals:,} original rows."]
        lines += [
            f"  {op.name}: {op.variants:,} made; {op.short:,} rows got fewer than {op.n}, "
            f"{op.unvaried:,} got none."
            for op in self.operations
        ]
        if self.unvaried:
            more = ", ..." if self.unvaried > 5 else ""
            ids = ", ".join(self.unvaried_ids[:5])
            lines.append(f"  {self.unvaried:,} rows could not be varied: {ids}{more}")
        if self.written or self.dropped:
            dropped = sum(self.dropped.values())
            lines.append(f"  generate: {self.written:,} rows written; {dropped:,} lines dropped.")
        return "\n".join(lines)


def count(mapped: Dataset, operations: Sequence[Operation], id_column: str) -> dict[str, Any]:
    asked = np.array([operation.n for operation in operations])
    totals = np.zeros((3, len(operations)), dtype=np.int64)
    originals = unvaried = 0
    examples: list[str] = []
    for table in batches(mapped, [COUNTS, id_column]):
        made = pc.list_flatten(table[COUNTS]).to_numpy().reshape(-1, len(operations))
        totals += np.stack([made, (made > 0) & (made < asked), made == 0]).sum(axis=1)
        has_none = made.sum(axis=1) == 0
        originals += len(made)
        unvaried += int(has_none.sum())
        if len(examples) < _EXAMPLES:
            ids = table[id_column].filter(pc.is_valid(table[COUNTS])).filter(has_none)
            examples += map(str, ids.to_pylist())
    summaries = [
        OperationSummary(operation.name, operation.n, *numbers)
        for operation, numbers in zip(operations, totals.T.tolist(), strict=True)
    ]
    return asdict(Summary(originals, summaries, unvaried, examples[:_EXAMPLES]))


def summary(data: Dataset | DatasetDict) -> Summary:
    """Count the variants that an augmentation made, and the rows that it could not vary.

    Args:
        data: What `augment` or `load_dataset` returned.
    """
    dataset = data.get("train") if isinstance(data, dict) else data
    stored = [] if dataset is None else origin_of(dataset).summaries
    if len(stored) != 1:
        raise UsageError("No summary: this set did not come from one augmentation, or it streams.")
    return Summary.from_dict(stored[0])
