"""`Harvest`: the rows that a language model's replies gave, and the lines that gave none."""

from collections import Counter
from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from ..core.errors import UsageError
from ..core.files import is_taken, refuse_unwritable, staged
from ..core.rows import Row
from ..core.text_files import beginning, write_text
from .conventions import heading_of, line_of, one_line
from .doubts import doubts

_TITLE = "# Lines that gave no row, as: cause | intent | line\n"


@dataclass
class Harvest:
    asked: int = 0
    rows: list[Row] = field(default_factory=list)
    # Each line's cause, intent and text.
    dropped: list[tuple[str, str, str]] = field(default_factory=list)

    def drop(self, text: str, intent: str, cause: str) -> None:
        self.dropped.append((cause, one_line(intent), one_line(text)))

    def drop_row(self, row: Row, cause: str) -> None:
        self.drop(line_of(row), heading_of(row), cause)

    def keep(self, positions: Container[int], cause: str) -> None:
        """Drop the rows at all the other positions."""
        for position, row in enumerate(self.rows):
            if position not in positions:
                self.drop_row(row, cause)
        self.rows = [row for position, row in enumerate(self.rows) if position in positions]

    def add(self, other: "Harvest") -> None:
        self.asked += other.asked
        self.rows += other.rows
        self.dropped += other.dropped

    @property
    def causes(self) -> Counter[str]:
        return Counter(cause for cause, _, _ in self.dropped)

    def review(self, gold: Iterable[Row]) -> None:
        """Drop the rows that the others contradict, and put the most doubtful of the rest first."""
        judged, self.rows = zip(self.rows, doubts(gold, self.rows), strict=True), []
        for row, doubt in sorted(judged, key=lambda pair: -pair[1].level):
            if doubt.cause:
                self.drop_row(row, doubt.cause)
            else:
                self.rows.append(row)

    def write_dropped(self, path: Path) -> None:
        if self.dropped or path.exists():
            with staged(path) as draft:
                lines = (f"{' | '.join(entry)}\n" for entry in sorted(self.dropped))
                write_text(draft, _TITLE + "".join(lines))

    def __str__(self) -> str:
        causes = ", ".join(f"{count:,} {cause}" for cause, count in self.causes.most_common())
        return f"{len(self.rows):,} rows of {self.asked:,} asked for. Dropped: {causes or 'none'}."


def refuse_other_file(path: Path) -> None:
    """Only an earlier file of dropped lines is ever replaced."""
    if is_taken(path) and not (path.is_file() and beginning(path).startswith(_TITLE)):
        raise UsageError(f"{path} already exists, and holds no dropped lines. Choose another path.")
    refuse_unwritable(path)
