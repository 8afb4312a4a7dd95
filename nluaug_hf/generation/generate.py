"""Generate: new rows written by a language model."""

import logging
import math
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from ..core.errors import check_integer
from ..core.files import content_digest, shareable
from ..core.rows import Row
from ..operations import Operation
from .channel import ARGUMENTS, Channel
from .conventions import Conventions, heading_of
from .doubts import doubts
from .planning import plan
from .prompts import writing_request
from .silver import GENERATE, Showing
from .writing import Sieve

logger = logging.getLogger(__name__)

# Each round asks for this many rows for a gold row, and shows what the rounds before it wrote.
ROUND = 3
MAX_N = 30


class Harvest(NamedTuple):
    """The rows that were kept, and how many lines were dropped for each cause."""

    rows: list[Row]
    dropped: Counter[str]

    def report(self, verb: str) -> None:
        causes = ", ".join(f"{count:,} {cause}" for cause, count in self.dropped.most_common())
        logger.warning("%s %s rows. Dropped: %s.", verb, f"{len(self.rows):,}", causes or "none")


@dataclass(frozen=True)
class Generate(Channel, Operation):
    """Has a language model write new rows, with new phrasings and new slot values.

    The rows are silver: they train, and are never scored. Nothing is sent without an address.

    Args:
        n: New rows for each gold row, on average. A rare intent gets at least five times `n`."""

    name = GENERATE

    n: int = field(default=3, kw_only=True)
    # No option here: a written row that spells one of another intent is always dropped.
    keep_conflicts: ClassVar[bool] = False  # type: ignore[misc]

    def __post_init__(self) -> None:
        check_integer("n", self.n, 0, MAX_N)
        super().__post_init__()

    def as_dict(self) -> dict[str, Any]:
        """What its rows depend on. Records are published, so no address or folder is among it."""
        left_out = {"base_url", "requests", "replies", "concurrency", "dry_run"}
        options = {k: v for k, v in super().as_dict().items() if k not in left_out}
        if files := [path for path in self.reply_files if path.is_file()]:
            options["replies"] = content_digest(files)[:12]
        return options | {"model": shareable(self.model), "n": self.n}

    def write(
        self,
        gold: Sequence[Row],
        *,
        known: Sequence[Row],
        keep_back: bool,
        restricted: Collection[str],
        cache: Path,
    ) -> Harvest:
        """Ask for new rows in each language of the `gold` rows.

        Args:
            gold: The training rows to learn from.
            known: Rows that a new one must not repeat. They are never shown.
            keep_back: Whether rows may yet be held out of `gold`, to be scored.
            restricted: The corpora that may not leave this machine.
            cache: The folder that keeps a server's replies.
        """
        languages = sorted({row["language"] for row in gold})
        writers = [
            _Writer([row for row in gold if row["language"] == language], known, keep_back)
            for language in languages
        ]
        shown = sum(len(writer.showing.rows) for writer in writers)
        corpora = {name for writer in writers for name in writer.showing.corpora}
        rounds = math.ceil(self.n / ROUND)
        for done in range(rounds):
            n = min(ROUND, self.n - done * ROUND)
            jobs = [(w, o) for w in writers for o in plan(w.conventions, n, self.rows_per_request)]
            replies = self.ask(
                [
                    writing_request(w.conventions, orders, self.description, w.written, done + 1)
                    for w, orders in jobs
                ],
                holding=f"{shown:,} training rows",
                restricted=corpora.intersection(restricted),
                cache=cache,
                rounds_left=rounds - done - 1,
            )
            for (writer, orders), reply in zip(jobs, replies, strict=True):
                for row in writer.sieve.rows(orders, reply) if reply else ():
                    writer.written.setdefault(heading_of(row), []).append(row)
        rows = [row for writer in writers for row in writer.finished(self.model)]
        return Harvest(rows, sum((writer.sieve.dropped for writer in writers), Counter()))


Generate.__doc__ = f"{Generate.__doc__}{ARGUMENTS}"


class _Writer:
    """The work on one language."""

    def __init__(self, gold: Sequence[Row], known: Sequence[Row], keep_back: bool) -> None:
        self.showing = Showing(gold, keep_back)
        self.conventions = Conventions(self.showing.rows)
        self.sieve = Sieve(self.conventions, [*known, *gold])
        self.written: dict[str, list[Row]] = {}

    def finished(self, model: str) -> list[Row]:
        rows = [row for intent in sorted(self.written) for row in self.written[intent]]
        doubted = doubts(self.conventions.rows, rows)
        self.sieve.dropped.update(doubted.values())
        return [
            self.showing.signed(row, GENERATE, model)
            for position, row in enumerate(rows)
            if position not in doubted
        ]
