"""A validation set for data that has none."""

import logging
from collections import Counter
from collections.abc import Sequence

from datasets import Dataset

from ..core.files import digest
from ..core.rows import Role, Row, is_gold, role_of, wording
from ..core.tags import spans_of
from ..generation.silver import never_shown
from .sampling import without

logger = logging.getLogger(__name__)


def groups_by_intent(rows: list[Row], purpose: str, seed: int) -> list[list[list[int]]]:
    """For each intent, in seeded order, the positions of each group of equal originals."""
    groups: dict[str, list[int]] = {}
    for position, row in enumerate(rows):
        if is_gold(row):
            groups.setdefault(wording(row), []).append(position)
    by_intent: dict[str, list[list[int]]] = {}
    for text in sorted(groups, key=lambda text: digest(purpose, seed, text)):
        by_intent.setdefault(rows[groups[text][0]]["intent"], []).append(groups[text])
    return list(by_intent.values())


def hold_out(
    train: Dataset, fraction: float, seed: int, silver: Sequence[Row] | None = None
) -> tuple[Dataset, Dataset | None]:
    """Split off originals, evenly over the intents, with equal utterances on one side.

    Every intent and slot label keeps a training row. What was made from the held-out rows goes.

    Args:
        train: The rows to hold some out of.
        fraction: The share of the gold rows to hold out.
        seed: Decides which.
        silver: The silver rows that will join `train`, or None if none will. Where there are any,
            only rows that no language model is shown are held out.
    """
    rows = train.to_list()
    own = [row for row in rows if role_of(row) is Role.SILVER]
    is_free = silver is None and not own
    allowed = range(len(rows)) if is_free else never_shown(rows, [*own, *(silver or ())])

    def labels(group: list[int]) -> Counter[tuple[str, str]]:
        intents = [("intent", rows[position]["intent"]) for position in group]
        spans = [span for position in group for span in spans_of(tuple(rows[position]["slots"]))]
        return Counter(intents + [("slot", span.label) for span in spans])

    # The intents take turns in proportion to their sizes, so the first groups are a fair sample.
    ranked = sorted(
        ((rank + 0.5) / len(members), group)
        for members in groups_by_intent(rows, "holdout", seed)
        for rank, group in enumerate(members)
    )
    originals = [position for _, group in ranked for position in group]
    remaining = labels(originals)
    wanted = max(1, round(fraction * len(originals))) if fraction else 0
    held: list[int] = []
    for _, group in ranked:
        taken = labels(group)
        fits = len(held) + len(group) <= wanted and group[0] in allowed
        if fits and all(remaining[label] > count for label, count in taken.items()):
            remaining.subtract(taken)
            held += group
    if not held:
        if not is_free:
            logger.warning(
                "No validation split, and no rows to hold out that a language model cannot have "
                "seen. Training goes on without validation."
            )
        return train, None
    return without(train, held), train.select(sorted(held))
