"""Generate: new rows written by a language model."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar

from ..core.errors import UsageError, check_integer, unknown
from ..core.files import content_digest, shareable
from ..core.rows import Row
from ..core.schema import OUT_OF_SCOPE, is_off_topic
from ..operations import Operation
from .channel import ARGUMENTS, Channel, check_description
from .conventions import NO_INTENT, Conventions, one_line
from .harvest import Harvest
from .prompts import FLOOR, Prompter
from .requests import Writing
from .silver import GENERATE, Showing
from .writing import Sieve

# Each round asks for this many rows for a gold row, and shows what the rounds before it wrote.
ROUND = 3
MAX_N = 30
USUAL_NEAR_MISSES, MAX_NEAR_MISSES = 300, 10_000


@dataclass(frozen=True)
class Generate(Channel, Operation):
    """Has a language model write new rows, and near misses that fit no intent.

    The rows are silver: they train, and are never scored. Nothing is sent without an address.

    Args:
        n: New rows for each gold row. An intent with under five rows counts as having five.
        intents: Write only these intents: a list of names, or a mapping from each name to its
            description. An intent with a description needs no rows.
        off_topic: How many near misses to write. The default is `5 * n` for each intent, up to
            300, and none if `intents` leaves some out."""

    name = GENERATE

    n: int = field(default=3, kw_only=True)
    intents: str | Sequence[str] | Mapping[str, str | None] | None = field(
        default=None, kw_only=True
    )
    off_topic: int | None = field(default=None, kw_only=True)
    # No option here: a written row that spells one of another intent is always dropped.
    keep_conflicts: ClassVar[bool] = False  # type: ignore[misc]

    def __post_init__(self) -> None:
        check_integer("n", self.n, 0, MAX_N)
        if self.off_topic is not None:
            check_integer("off_topic", self.off_topic, 0, MAX_NEAR_MISSES)
        if self.intents is not None:
            object.__setattr__(self, "intents", _with_descriptions(self.intents))
        super().__post_init__()

    def as_dict(self) -> dict[str, Any]:
        """What its rows depend on. Records are published, so no address or folder is among it."""
        left_out = {"base_url", "requests", "replies", "concurrency", "dropped", "dry_run"}
        options = {k: v for k, v in super().as_dict().items() if k not in left_out}
        if files := [path for path in self.reply_files if path.is_file()]:
            options["replies"] = content_digest(files)[:12]
        return options | {"model": shareable(self.model), "n": self.n}

    def write(
        self,
        gold: Sequence[Row],
        *,
        known: Sequence[Row],
        restricted: Collection[str],
        cache: Path,
    ) -> Harvest:
        """Ask for new rows in each language of the `gold` rows.

        Args:
            gold: The training rows to learn from.
            known: Rows that a new one must not repeat. They are never shown.
            restricted: The corpora that may not leave this machine.
            cache: The folder that keeps a server's replies.
        """
        writers = [
            _Writer(self, [r for r in gold if r["language"] == language], known)
            for language in sorted({row["language"] for row in gold})
        ]
        present = {intent for writer in writers for intent in writer.conventions.sizes}
        for intent, description in _with_descriptions(self.intents or {}).items():
            if intent not in present and not description:
                advice = "To write a new intent, give it a description."
                raise UsageError(f"{unknown('intent', intent, present)} {advice}")
        shown = sum(len(writer.showing.rows) for writer in writers)
        corpora = {name for writer in writers for name in writer.showing.corpora}
        rounds = max(1, math.ceil(self.n / ROUND))
        for done in range(rounds):
            jobs = [(writer, request) for writer in writers for request in writer.requests(done)]
            found = self.ask(
                [request for _, request in jobs],
                holding=f"{shown:,} training rows",
                restricted=corpora.intersection(restricted),
                cache=cache,
                rounds_left=rounds - done - 1,
            )
            for (writer, request), answers in zip(jobs, found, strict=True):
                lines = answers.get(request.intent, [])
                writer.written[request.intent] += writer.sieve.sift(request, lines)
        harvest = Harvest()
        for writer in writers:
            harvest.add(writer.finished())
        return harvest


Generate.__doc__ = f"{Generate.__doc__}{ARGUMENTS}"


def _with_descriptions(intents: Any) -> dict[str, str]:
    """Each intent's description, which may be empty."""
    names = [intents] if isinstance(intents, str) else intents
    if not isinstance(names, Collection) or not all(
        isinstance(n, str) and n.strip() for n in names
    ):
        raise UsageError(f"intents must be names, or names with descriptions, not {intents!r}.")
    described = names if isinstance(names, Mapping) else dict.fromkeys(names)
    for description in described.values():
        check_description(description)
    return {one_line(name): one_line(text or "") for name, text in described.items()}


class _Writer:
    """The work on one language."""

    def __init__(self, settings: Generate, gold: Sequence[Row], known: Sequence[Row]) -> None:
        self.settings, self.showing = settings, Showing(gold)
        self.conventions = Conventions(self.showing.rows)
        chosen = self.conventions.sizes.keys() if settings.intents is None else settings.intents
        named = _with_descriptions(chosen)
        self.intents = sorted(i for i, text in named.items() if text or i in self.conventions.sizes)
        descriptions = {intent: text for intent, text in named.items() if text}
        self.prompter = Prompter(settings, self.conventions, descriptions)
        self.sieve = Sieve(self.conventions, [*known, *gold])
        self.written: dict[str, list[Row]] = defaultdict(list)

    def requests(self, rounds_done: int) -> Iterator[Writing]:
        if n := min(ROUND, self.settings.n - rounds_done * ROUND):
            for intent in self.intents:
                yield from self.prompter.for_intent(intent, n, self.written[intent])
        if not rounds_done and (rows := self._near_misses()):
            # The bot may have its own name for them.
            own = [name for name in self.conventions.sizes if is_off_topic(name)]
            yield from self.prompter.for_near_misses(min(own, key=len, default=OUT_OF_SCOPE), rows)

    def _near_misses(self) -> int:
        real = [i for i in self.conventions.sizes if i != NO_INTENT and not is_off_topic(i)]
        usual = min(FLOOR * self.settings.n * len(real), USUAL_NEAR_MISSES)
        if self.settings.off_topic is None:
            return usual if set(real) <= set(self.intents) else 0
        return self.settings.off_topic if real else 0

    def finished(self) -> Harvest:
        harvest = self.sieve.harvest
        harvest.rows = [self.showing.signed(r, GENERATE, self.settings.model) for r in harvest.rows]
        harvest.review(self.conventions.rows)
        return harvest
