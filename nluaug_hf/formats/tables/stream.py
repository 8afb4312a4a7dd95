"""Records on their way to becoming rows, with a look at the first of them."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any

from ..base import Intake, Placed, Record, record_or_error
from . import cells
from .headings import Chosen, candidates, is_own, key_of

BATCH = 1000


class RecordStream:
    """A layout looks at the `sample`, and may reshape the stream and name its columns in `chosen`.

    Args:
        source: The file, sheet or split.
        placed: The records.
        intake: As for any reader.
        known: The columns that the format itself names.
    """

    def __init__(
        self, source: object, placed: Iterable[Placed], intake: Intake, known: Chosen
    ) -> None:
        self.source, self.intake, self.chosen = source, intake, {**known, **intake.columns}
        self.replace(placed)

    def replace(self, placed: Iterable[Placed]) -> None:
        rest = iter(placed)
        first = list(islice(rest, BATCH))
        self.placed = chain(first, rest)
        self.sample = [record for _, record in first if type(record) is dict]
        self.names = list(dict.fromkeys(chain(*self.sample)))
        self.is_own = is_own(self.names)

    def named(self, field: str) -> str | None:
        """The column whose name suits this field best."""
        return next(iter(candidates(field, self.names, self.chosen)), None)

    def called(self, key: str) -> str:
        """The column with this name in any spelling, or else an empty name."""
        return next((name for name in self.names if key_of(name) == key), "")

    def texts(self, name: str | None) -> list[str]:
        """The sample's filled cells in a column, as text."""
        return [str(cell).strip() for cell in cells.filled(self.sample, name)]

    def reshape(self, what: str, convert: Callable[[Record], list[Any]], empty: str = "") -> None:
        """Put in each record's place those that `convert` gives.

        Args:
            what: What a record is, for the error about a damaged one.
            convert: Gives no record, one or several.
            empty: What the records that give none are, if they should be counted in a warning.
        """

        def reshaped(placed: Iterable[Placed]) -> Iterator[Placed]:
            count = 0
            for place, record in placed:
                made = record_or_error(what, convert, record) if type(record) is dict else record
                count += made == []
                yield from ((place, each) for each in (made if type(made) is list else [made]))
            if count and empty:
                self.intake.warnings.append(f"{self.source}: left out {count} {empty}.")

        self.replace(reshaped(self.placed))
