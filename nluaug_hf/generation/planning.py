"""How many new rows each intent gets, and which request asks for them."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from ..core.rows import Row
from .conventions import Conventions

# However rare an intent is, it gets as many new rows as if it had this many gold ones.
FLOOR = 5
MAX_INTENTS_PER_REQUEST = 8


class Order(NamedTuple):
    """New rows of one intent to ask for, and the gold rows to show for them."""

    intent: str
    rows: int
    examples: list[Row]
    # Its number among the orders that share the intent, and how many of them there are.
    part: int
    parts: int


def quotas(sizes: Mapping[str, int], n: int) -> dict[str, int]:
    """`n` rows for each gold row on average. What rare intents get above that, common ones give."""
    floor, budget, gold = FLOOR * n, n * sum(sizes.values()), sum(sizes.values())
    wanted = {}
    for intent in sorted(sizes, key=lambda intent: (sizes[intent], intent)):
        wanted[intent] = max(floor, round(budget * sizes[intent] / gold))
        budget, gold = budget - wanted[intent], gold - sizes[intent]
    return wanted


def plan(conventions: Conventions, n: int, rows_per_request: int) -> list[list[Order]]:
    """The orders of each request.

    A large intent is cut into parts that show different gold rows, so that their replies differ.
    Small intents share a request with their neighbours, which shows where one ends.
    """
    requests: list[list[Order]] = []
    small: dict[str, Order] = {}
    for intent, rows in sorted(quotas(conventions.sizes, n).items()):
        gold, parts = conventions.by_intent[intent], math.ceil(rows / rows_per_request)
        orders = [
            Order(intent, len(range(part, rows, parts)), gold[part::parts] or gold, part + 1, parts)
            for part in range(parts)
        ]
        if parts == 1:
            small[intent] = orders[0]
        else:
            requests += [[order] for order in orders]
    while small:
        orders = [small.pop(next(iter(small)))]
        for other in conventions.neighbours([orders[0].intent]):
            room = rows_per_request - sum(order.rows for order in orders)
            if other in small and small[other].rows <= room:
                orders.append(small.pop(other))
            if len(orders) == MAX_INTENTS_PER_REQUEST:
                break
        requests.append(orders)
    return requests
