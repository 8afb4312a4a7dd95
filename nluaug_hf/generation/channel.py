"""`Channel`: how a language model is reached, with the rules for what may be sent."""

import json
import logging
import os
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from ..core.errors import UsageError, check_boolean, check_integer
from ..core.files import StrPath
from .addresses import check_address, is_loopback
from .batch_files import read_replies, write_requests
from .harvest import Harvest, refuse_other_file
from .replies import Reply
from .requests import Answers, Request, tokens

if TYPE_CHECKING:
    from .server import Server

logger = logging.getLogger(__name__)

MAX_DESCRIPTION = 1_000
# The tokens of a chat template and of a request's closing words.
_FRAME = 150
# How often what is missing is asked for. Halving a request this often isolates one line of 32.
_MAX_TRIES = 6
# A rough mean over Latin, Thai and Devanagari text.
_TOKENS_PER_STRING = 25

ARGUMENTS = """
        model: The model's name on its server.
        base_url: An OpenAI-compatible server. The default is `OPENAI_BASE_URL`, and the key is
            read from `OPENAI_API_KEY`.
        description: What the assistant is for, in a sentence or two.
        requests: Send nothing: write the requests that have no reply yet to this batch file.
        replies: Send nothing: read the replies from this batch output file, or a list of them.
        context: The tokens that a request and its reply must fit in.
        rows_per_request: The most rows in one reply. Small models do better with fewer.
        concurrency: How many requests run side by side.
        options: More fields for each request, such as `{"temperature": 1.0}`.
        dropped: A text file for the lines that gave no row, with their causes.
        dry_run: Say what would be sent where, and stop."""


class NotSent(UsageError):
    """The work stopped where the user asked: at a dry run, or with the requests in a file."""


def check_description(description: object) -> None:
    if not isinstance(text := description or "", str):
        raise UsageError(f"A description must be text, not {description!r}.")
    if len(text) > MAX_DESCRIPTION:
        raise UsageError(f"A description must have at most {MAX_DESCRIPTION:,} characters.")


@dataclass(frozen=True)
class Channel:
    """Its fields are described in `ARGUMENTS`."""

    model: str = ""
    base_url: str | None = None
    description: str | None = field(default=None, kw_only=True)
    requests: StrPath | None = field(default=None, kw_only=True)
    replies: StrPath | Sequence[StrPath] | None = field(default=None, kw_only=True)
    context: int = field(default=4096, kw_only=True)
    rows_per_request: int = field(default=100, kw_only=True)
    concurrency: int = field(default=4, kw_only=True)
    options: Mapping[str, Any] | None = field(default=None, kw_only=True)
    dropped: StrPath | None = field(default=None, kw_only=True)
    dry_run: bool = field(default=False, kw_only=True)

    def __post_init__(self) -> None:
        if not isinstance(self.model, str) or not self.model.strip():
            raise UsageError("Name the language model with model= (--model). There is no default.")
        if self.base_url is not None:
            check_address(str(self.base_url))
        check_description(self.description)
        if not isinstance(self.options or {}, Mapping):
            raise UsageError("options must be a mapping, such as {'temperature': 1.0}.")
        try:
            json.dumps(dict(self.options or {}))
        except TypeError as error:
            raise UsageError(f"options must hold only JSON values: {error}.") from None
        check_integer("context", self.context, 2048, 1_000_000)
        check_integer("rows_per_request", self.rows_per_request, 1, 200)
        check_integer("concurrency", self.concurrency, 1, 256)
        check_boolean("dry_run", self.dry_run)

    @classmethod
    def taken_from(cls, options: dict[str, Any]) -> Self:
        """From those of the `options` that are its fields, which are removed."""
        names = {field.name for field in fields(cls)} & options.keys()
        return cls(**{name: options.pop(name) for name in names})

    @property
    def reply_files(self) -> list[Path]:
        paths = [self.replies] if isinstance(self.replies, str | os.PathLike) else self.replies
        return [Path(path).expanduser() for path in paths or ()]

    def room(self, *texts: str) -> int:
        """The tokens that these parts of a request leave for its other parts and for its reply."""
        room = self.context - _FRAME - sum(map(tokens, texts))
        if room < self.context / 8:
            raise UsageError(
                f"The names and descriptions leave no room for rows in {self.context:,} tokens. "
                "Shorten them, or raise context= (--context) if the model has a longer one."
            )
        return room

    def batches(
        self, texts: Iterable[str], room: float, cost: Callable[[str], float]
    ) -> list[list[str]]:
        """The texts in runs that fit the `room`. A text costs tokens in a request and its reply."""
        batches: list[list[str]] = []
        left = 0.0
        for text in texts:
            if cost(text) > left or len(batches[-1]) == self.rows_per_request:
                batches.append([])
                left = room
            batches[-1].append(text)
            left -= cost(text)
        return batches

    def ask(
        self,
        requests: Sequence[Request],
        *,
        holding: str,
        restricted: Iterable[str],
        cache: Path,
        rounds_left: int = 0,
    ) -> list[Answers]:
        """The answers to each request. What a reply lacks is asked for again.

        Args:
            requests: What to ask.
            holding: What the requests give away, for the notice that precedes them.
            restricted: The corpora among their rows that may not leave this machine.
            cache: The folder that keeps a server's replies.
            rounds_left: How many rounds of this size will follow.
        """
        if self.dropped:
            refuse_other_file(Path(self.dropped).expanduser())
        server = None if self.requests or self.replies else self._server(cache)
        # The same command can write the requests at first, and read their replies later.
        stored = read_replies(p for p in self.reply_files if p.exists() or not self.requests)
        found: list[Answers] = [{} for _ in requests]
        pending = list(enumerate(requests))
        for tries in range(_MAX_TRIES):
            replies = {request.id: _best(request, server, stored) for _, request in pending}
            waiting = {r.id: r for _, r in pending if not replies[r.id].answers(r)}
            if waiting and (server or self.requests or not self.replies):
                about = "for what is missing" if tries else f"with text from {holding}"
                notice = self._notice([*waiting.values()], about, server, not tries and rounds_left)
                self._refuse_restricted(sorted(restricted), server)
                replies |= self._send([*waiting.values()], server, notice, replies)
            answered = [(at, r, replies[r.id].answers(r)) for at, r in pending]
            for at, _, answers in answered:
                for key, strings in answers.items():
                    found[at].setdefault(key, []).extend(strings)
            faults = [replies[r.id].fault for _, r, answers in answered if not answers]
            pending = [(at, rest) for at, r, answers in answered for rest in r.rest(answers)]
            # One failure is tried again, since it may be a single line's. Many are the model's.
            if not pending or (len(faults) == len(answered) and (tries or len(faults) > 2)):
                break
        if self.dry_run:
            raise NotSent("Dry run: there is nothing to send.")
        if requests and not any(found):
            raise UsageError(f"The replies answer none of the requests: {_summary(faults)}")
        if faults:
            again = "run again" if server else "add requests= (--requests)"
            logger.warning(
                "Some rows are missing: %s To ask for them, %s.", _summary(faults), again
            )
        return found

    def report(self, done: str, harvest: Harvest) -> None:
        """Say what was `done`, such as "The language model wrote", and file what was dropped."""
        logger.warning("%s %s", done, harvest)
        if self.dropped:
            harvest.write_dropped(Path(self.dropped).expanduser())

    def _server(self, cache: Path) -> "Server | None":
        if base_url := self.base_url or os.environ.get("OPENAI_BASE_URL"):
            # Its client takes a second to import, and most programs never need it.
            from .server import Server

            check_address(base_url)
            return Server(base_url, self.model, dict(self.options or {}), self.context, cache)
        if self.dry_run:
            return None
        raise UsageError(
            "Nothing was sent. Name a server with base_url= (--base-url) or OPENAI_BASE_URL, or "
            "write the requests to a file with requests= (--requests)."
        )

    def _refuse_restricted(self, corpora: Sequence[str], server: "Server | None") -> None:
        if corpora and not (server and is_loopback(server.base_url)):
            raise UsageError(
                f"The licence of {', '.join(corpora)} forbids passing its rows on, so they go "
                "only to a server on this machine, such as http://localhost:11434/v1."
            )

    def _notice(
        self, requests: Sequence[Request], about: str, server: "Server | None", rounds_left: int
    ) -> str:
        place = server.base_url if server else self.requests or "no address yet"
        sent = sum(tokens(request.instructions + request.prompt) for request in requests)
        received = sum(sum(r.wanted.values()) for r in requests) * _TOKENS_PER_STRING
        more = f" Up to {rounds_left} more rounds of this size follow." if rounds_left else ""
        return (
            f"{len(requests):,} requests for {self.model}, {about}, to {place}: "
            f"about {round(sent, -2):,} tokens in and {received:,} out.{more}"
        )

    def _send(
        self,
        requests: Sequence[Request],
        server: "Server | None",
        notice: str,
        earlier: Mapping[str, Reply],
    ) -> dict[str, Reply]:
        if self.dry_run:
            raise NotSent(f"Dry run. This would send {notice}")
        if server:
            logger.warning("Sending %s", notice)
            return server.ask(requests, self.concurrency)
        if faults := [earlier[r.id].fault for r in requests if earlier[r.id] is not _NO_REPLY]:
            logger.warning("The last batch left some unanswered: %s", _summary(faults))
        bodies = {r.id: r.body(self.model, self.options or {}) for r in requests}
        write_requests(Path(self.requests or "").expanduser(), bodies)
        raise NotSent(
            f"Wrote {notice}\nRun that batch, then give its output as replies= (--replies)."
        )


_NO_REPLY = Reply(reason="no reply in the files, whose requests may have had other rows or options")


def _best(request: Request, server: "Server | None", stored: Mapping[str, list[Reply]]) -> Reply:
    """The fullest reply that is known without asking."""
    if server:
        return server.cached(request) or _NO_REPLY
    replies = stored.get(request.id, [_NO_REPLY])
    return max(replies, key=lambda reply: sum(map(len, reply.answers(request).values())))


def _summary(faults: Iterable[str]) -> str:
    commonest = Counter(faults).most_common(3)
    return "; ".join(f"{fault} ({count:,} of them)" for fault, count in commonest) + "."
