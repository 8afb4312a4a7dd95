"""What a check reports, and the settings that checks are run with."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from ..core.settings import PathText, Settings
from .examples import Example


class Severity(StrEnum):
    """Worst first."""

    # Certainly wrong: the data contradicts itself, or spoils its own test scores.
    ERROR = "error"
    # Probably wrong, and worth reading.
    WARNING = "warning"
    # Does little harm.
    NOTE = "note"


@dataclass(frozen=True)
class Finding:
    """One thing that is wrong with the data."""

    kind: str
    severity: Severity
    message: str
    # The rows to look at.
    examples: Sequence[Example] = field(repr=False)
    # A few rows that show what those disagree with, or repeat.
    others: Sequence[Example] = field(default=(), repr=False)
    # Orders the findings of one check: the heaviest comes first.
    weight: float = field(default=0, repr=False)

    @property
    def rows(self) -> list[str]:
        """The ids of `examples`, then those of `others`."""
        return [example.id for example in (*self.examples, *self.others)]


class CheckSettings(Settings):
    cross_validate: bool = False
    encoder: PathText | None = None
    ignore: tuple[str, ...] = ()


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
