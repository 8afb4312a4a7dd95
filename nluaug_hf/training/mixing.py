"""How often silver rows are shown beside the gold ones, and how many steps they add."""

import math
from collections.abc import Sequence

from ..core.rows import Role, Row, family_of, is_gold, role_of
from .recipe import MixSettings


def silver_turns(mix: MixSettings, gold: int, silver: int, rows: Sequence[Row]) -> int:
    """How many of the `silver` rows an epoch shows, beside each of the `gold` rows once."""
    # Each language that only silver rows teach gets as many turns as it would get alone.
    taught = {row["language"] for row in rows if is_gold(row)}
    languages = max(1, len({row["language"] for row in rows} - taught))
    most = languages * gold * mix.max_silver_share / (1 - mix.max_silver_share)
    return math.ceil(min(silver / mix.gold_weight, most))


def counts_as_silver(rows: Sequence[Row]) -> list[bool]:
    """A variant goes with the row that it was made from. With no gold, nothing is held back."""
    families = {family_of(row) for row in rows if role_of(row) is Role.SILVER}
    flags = [family_of(row) in families for row in rows]
    return [False] * len(rows) if all(flags) else flags
