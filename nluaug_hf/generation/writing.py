"""Read the replies to requests for new rows, and keep only the rows that pass every check."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from ..core.rows import Row, wording
from ..core.schema import as_typed
from ..core.tags import OUTSIDE
from .conventions import Conventions
from .planning import Order
from .requests import Reply
from .tidying import Dropped, Tidier

_HEADING = re.compile(r"#+\s*(.+)|\*\*(.+)\*\*:?")
_BULLET = re.compile(r"(?:[-*•]|\d+[.)])\s+(.+)")
# These say that a model is not up to the task. A repeat or a surplus row does not.
_FAULTS = {"broken markup", "unknown label", "wrong script", "too long", "no words"}


def _has_slots(row: Row) -> bool:
    return any(tag != OUTSIDE for tag in row["slots"])


class Sieve:
    """Counts in `dropped`, by cause, each line that gives no row.

    Args:
        conventions: Those of the rows that the model saw.
        known: Rows that a new one must not repeat.
    """

    def __init__(self, conventions: Conventions, known: Sequence[Row]) -> None:
        self.conventions, self.tidier = conventions, Tidier(conventions)
        self.intents = {wording(row): row["intent"] for row in known}
        self.dropped: Counter[str] = Counter()

    def rows(self, orders: Sequence[Order], reply: Reply) -> list[Row]:
        found: list[tuple[Order, Row]] = []
        dropped = Counter({"cut off": int(reply.is_cut_off)})
        for order, line in _lines(orders, reply, dropped):
            try:
                utterance = self.tidier.written(line)
                found.append((order, self.tidier.row(utterance, order.examples[0]["intent"])))
            except Dropped as cause:
                dropped[str(cause)] += 1
        if self._is_unreliable(found, sum(dropped[cause] for cause in _FAULTS)):
            dropped["in an unreliable reply"], found = len(found), []
        self.dropped += dropped
        return list(self._new(found))

    def _is_unreliable(self, found: Sequence[tuple[Order, Row]], faults: int) -> bool:
        """Whether most lines are faulty, or the model left unmarked what the gold rows mark."""
        shares = {
            intent: sum(map(_has_slots, gold)) / (len(gold) + 1)
            for intent in {order.intent for order, _ in found}
            for gold in [self.conventions.by_intent[intent]]
        }
        expected = sum(shares[order.intent] for order, _ in found)
        marked = sum(_has_slots(row) for _, row in found)
        return faults > len(found) or marked < expected / 3 - 0.25

    def _new(self, found: Sequence[tuple[Order, Row]]) -> Iterator[Row]:
        kept: Counter[str] = Counter()
        for order, row in found:
            if (key := wording(row)) in self.intents:
                is_same = self.intents[key] == row["intent"]
                self.dropped["duplicate" if is_same else "row of another intent"] += 1
            elif kept[order.intent] == order.rows:
                self.dropped["more than asked for"] += 1
            else:
                self.intents[key] = row["intent"]
                kept[order.intent] += 1
                yield row


def _lines(
    orders: Sequence[Order], reply: Reply, dropped: Counter[str]
) -> Iterator[tuple[Order, str]]:
    """Each line that offers a row, with the order whose heading it is under."""
    by_name = {as_typed(order.intent): order for order in orders}
    by_name |= {order.intent: order for order in orders}
    order = orders[0] if len(orders) == 1 else None
    for line in reply.lines():
        if heading := _HEADING.fullmatch(line):
            name = heading[1] or heading[2]
            order = by_name.get(name) or by_name.get(as_typed(name.strip("*`: ")))
        elif not (bullet := _BULLET.fullmatch(line)):
            dropped["not a row"] += not line.startswith("```")
        elif order is None:
            dropped["intent not asked for"] += 1
        else:
            yield order, bullet[1]
