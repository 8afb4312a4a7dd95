"""How often silver rows are shown beside the gold ones, and how many steps they add."""

import math
from collections.abc import Sequence

from ..core.rows import Role, Row, family_of, role_of
from ..generation.silver import TRANSLATE
from .recipe import MixSettings


def silver_turns(mix: MixSettings, gold: int, silver: int) -> int:
    """How many of the `silver` rows an epoch shows, beside each of the `gold` rows once."""
    most = gold * mix.max_silver_share / (1 - mix.max_silver_share)
    return math.ceil(min(silver / mix.gold_weight, most))


def counts_as_silver(rows: Sequence[Row]) -> list[bool]:
    """Which rows get fewer turns. A variant goes with the row that it was made from.

    Translations get full turns, being nearly all that teaches their language. So does every row
    when none is gold.
    """
    families = {
        family_of(row)
        for row in rows
        if role_of(row) is Role.SILVER and row["augmentation"] != TRANSLATE
    }
    flags = [family_of(row) in families for row in rows]
    return [False] * len(rows) if all(flags) else flags
