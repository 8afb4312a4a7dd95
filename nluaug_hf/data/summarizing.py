"""What an augmentation made, and where it fell short."""

import logging
from collections.abc import Sequence
from dataclasses import field
from typing import Any

import numpy as np
from datasets import Dataset, DatasetDict
from pydantic.dataclasses import dataclass

from ..core.errors import UsageError
from ..operations import Operation
from .bot import summary_of

logger = logging.getLogger(__name__)

# Stands for a gold row in a list of the operations that made rows.
GOLD = -1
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
    """No operation varied the `unvaried` rows. The ids and texts of a hundred of them are kept.

    `written` counts the rows from Generate, and `dropped` its lines that gave none, by cause.
    """

    originals: int
    operations: list[OperationSummary]
    unvaried: int
    unvaried_ids: list[str]
    written: int = 0
    dropped: dict[str, int] = field(default_factory=dict)
    unvaried_texts: list[str] = field(default_factory=list)

    @property
    def variants(self) -> int:
        return sum(operation.variants for operation in self.operations)

    @classmethod
    def of(cls, operations: Sequence[Operation], makers: Any, gold: Sequence[Any]) -> "Summary":
        """For each (id, text) in `gold`, `makers` has `GOLD` and then its variants' operations."""
        makers = np.asarray(makers, dtype=np.int64)
        made = np.zeros((len(gold), len(operations)), dtype=np.int64)
        is_variant = makers != GOLD
        np.add.at(made, (np.cumsum(~is_variant)[is_variant] - 1, makers[is_variant]), 1)
        is_short = (made > 0) & (made < [operation.n for operation in operations])
        totals = np.stack([made, is_short, made == 0]).sum(axis=1).T.tolist()
        each = [OperationSummary(o.name, o.n, *t) for o, t in zip(operations, totals, strict=True)]
        unvaried = np.flatnonzero(made.sum(axis=1) == 0)
        ids, texts = ([str(gold[at][part]) for at in unvaried[:_EXAMPLES]] for part in (0, 1))
        return cls(len(gold), each, len(unvaried), ids, unvaried_texts=texts)

    def __str__(self) -> str:
        lines = [f"{self.variants:,} variants from {self.originals:,} original rows."]
        lines += [
            f"  {op.name}: {op.variants:,} made; {op.short:,} rows got fewer than {op.n}, "
            f"{op.unvaried:,} got none."
            for op in self.operations
        ]
        if self.unvaried:
            # Stored summaries have only the ids.
            some = ", ".join(f"{t!r:.60}" for t in (self.unvaried_texts or self.unvaried_ids)[:3])
            lines.append(f"  {self.unvaried:,} rows could not be varied, such as {some}")
        if self.written or self.dropped:
            dropped = sum(self.dropped.values())
            lines.append(f"  generate: {self.written:,} rows written; {dropped:,} lines dropped.")
        return "\n".join(lines)


def report(summary: Summary | None, remarks: Sequence[str]) -> None:
    """Log what the operations have to say, and their `summary` unless the rows are a stream."""
    for remark in dict.fromkeys(remarks):
        logger.warning("%s", remark)
    if summary:
        fell_short = any(operation.short or operation.unvaried for operation in summary.operations)
        logger.log(logging.WARNING if fell_short else logging.INFO, "%s", summary)


def summary(data: Dataset | DatasetDict) -> Summary:
    """Count the variants that an augmentation made, and the rows that it could not vary.

    Args:
        data: What `augment` or `load_dataset` returned.
    """
    dataset = data.get("train") if isinstance(data, dict) else data
    if dataset is None or not (stored := summary_of(dataset)):
        raise UsageError("No summary: this set did not come from one augmentation, or it streams.")
    return Summary(**stored)
