"""Of the lines that a model wrote, keep only those that pass every check."""

from collections.abc import Sequence

from ..core.rows import Row, wording
from ..core.tags import OUTSIDE
from .conventions import Conventions
from .harvest import Harvest
from .requests import Writing
from .tidying import Dropped, Tidier


def _has_slots(row: Row) -> bool:
    return any(tag != OUTSIDE for tag in row["slots"])


class Sieve:
    """Gathers the rows, and the lines that give none, in its `harvest`.

    Args:
        conventions: Those of the rows that the model saw.
        known: Rows that a new one must not repeat.
        labelled: Those of the rows whose labels it may use, if they are others.
    """

    def __init__(
        self, conventions: Conventions, known: Sequence[Row], labelled: Conventions | None = None
    ) -> None:
        self.conventions, self.tidier = conventions, Tidier(conventions, labelled)
        self.intents = {wording(row): row["intent"] for row in known}
        self.harvest = Harvest()

    def sift(self, request: Writing, lines: Sequence[str]) -> list[Row]:
        """The rows that these `lines`, the answers to the `request`, add to the harvest."""
        gold = self.conventions.by_intent.get(request.intent, [])
        intent = gold[0]["intent"] if gold else request.intent
        found, kept = [], list[Row]()
        for line in lines:
            try:
                found.append(self.tidier.row(self.tidier.written(line, intent), intent))
            except Dropped as cause:
                self.harvest.drop(line, request.intent, str(cause))
        # Either most lines are faulty or repeated, or it left unmarked what the gold rows mark.
        expected = len(found) * sum(map(_has_slots, gold)) / (len(gold) + 1)
        has_few_slots = sum(map(_has_slots, found)) < expected / 3 - 0.25
        is_unreliable = 2 * len(set(map(wording, found))) < len(lines) or has_few_slots
        for row in found:
            if is_unreliable:
                self.harvest.drop_row(row, "in an unreliable reply")
            elif len(kept) == request.rows:
                self.harvest.drop_row(row, "more than asked for")
            elif self.add(row):
                kept.append(row)
        self.harvest.asked += request.rows
        return kept

    def add(self, row: Row) -> bool:
        """Add it to the harvest, unless another row has its words."""
        if (key := wording(row)) in self.intents:
            is_same = self.intents[key] == row["intent"]
            self.harvest.drop_row(row, "duplicate" if is_same else "row of another intent")
            return False
        self.intents[key] = row["intent"]
        self.harvest.rows.append(row)
        return True
