"""`Channel`: how a language model is reached, with the rules for what may be sent."""

import json
import logging
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..core.errors import UsageError, check_boolean, check_integer
from ..core.files import StrPath
from .batch_files import read_replies, write_requests
from .prompts import MAX_DESCRIPTION
from .requests import Reply, Request
from .server import Server, check_address, is_loopback

logger = logging.getLogger(__name__)

# Rough means over Latin, Thai and Devanagari text.
_BYTES_PER_TOKEN, _TOKENS_PER_ROW = 3.5, 25

ARGUMENTS = """
        model: The model's name on its server.
        base_url: An OpenAI-compatible server. The default is `OPENAI_BASE_URL`, and the key is
            read from `OPENAI_API_KEY`.
        description: What the assistant is for, in a sentence or two.
        requests: Send nothing: write the requests that have no reply yet to this batch file.
        replies: Send nothing: read the replies from this batch output file, or a list of them.
        rows_per_request: The most rows in one reply. Small models do better with fewer.
        concurrency: How many requests run side by side.
        options: More fields for each request, such as `{"temperature": 1.0}`.
        dry_run: Say what would be sent where, and stop."""


class NotSent(UsageError):
    """The work stopped where the user asked: at a dry run, or with the requests in a file."""


@dataclass(frozen=True)
class Channel:
    """Its fields are described in `ARGUMENTS`."""

    model: str = ""
    base_url: str | None = None
    description: str | None = field(default=None, kw_only=True)
    requests: StrPath | None = field(default=None, kw_only=True)
    replies: StrPath | Sequence[StrPath] | None = field(default=None, kw_only=True)
    rows_per_request: int = field(default=100, kw_only=True)
    concurrency: int = field(default=4, kw_only=True)
    options: Mapping[str, Any] | None = field(default=None, kw_only=True)
    dry_run: bool = field(default=False, kw_only=True)

    def __post_init__(self) -> None:
        if not isinstance(self.model, str) or not self.model.strip():
            raise UsageError("Name the language model with model= (--model). There is no default.")
        if self.base_url is not None:
            check_address(str(self.base_url))
        if not isinstance(self.description or "", str):
            raise UsageError(f"description must be text, not {self.description!r}.")
        if len(self.description or "") > MAX_DESCRIPTION:
            raise UsageError(f"description must have at most {MAX_DESCRIPTION:,} characters.")
        if not isinstance(self.options or {}, Mapping):
            raise UsageError("options must be a mapping, such as {'temperature': 1.0}.")
        try:
            json.dumps(dict(self.options or {}))
        except TypeError as error:
            raise UsageError(f"options must hold only JSON values: {error}.") from None
        check_integer("rows_per_request", self.rows_per_request, 1, 200)
        check_integer("concurrency", self.concurrency, 1, 256)
        check_boolean("dry_run", self.dry_run)

    @property
    def reply_files(self) -> list[Path]:
        paths = [self.replies] if isinstance(self.replies, str | os.PathLike) else self.replies
        return [Path(path).expanduser() for path in paths or ()]

    def ask(
        self,
        requests: Sequence[Request],
        *,
        holding: str,
        restricted: Iterable[str],
        cache: Path,
        rounds_left: int = 0,
    ) -> list[Reply | None]:
        """The reply to each request, or None where it got none.

        Args:
            requests: What to ask.
            holding: What the requests give away, for the notice that precedes them.
            restricted: The corpora among their rows that may not leave this machine.
            cache: The folder that keeps a server's replies.
            rounds_left: How many rounds of this size will follow.
        """
        bodies = {r.id: r.body(self.model, self.options or {}) for r in requests}
        server = None if self.requests or self.replies else self._server(cache)
        if server:
            known = {id: reply for id, body in bodies.items() if (reply := server.cached(body))}
        else:
            # The same command can write the requests at first, and read their replies later.
            known = read_replies(p for p in self.reply_files if p.exists() or not self.requests)
        waiting = [request for request in requests if request.id not in known]
        if waiting and (server or self.requests or not self.replies):
            if (names := sorted(restricted)) and not (server and is_loopback(server.base_url)):
                raise UsageError(
                    f"The licence of {', '.join(names)} forbids passing its rows on, so they go "
                    "only to a server on this machine, such as http://localhost:11434/v1."
                )
            place = server.base_url if server else self.requests or "no address yet"
            notice = self._notice(waiting, holding, place, rounds_left)
            known |= self._send({r.id: bodies[r.id] for r in waiting}, server, notice)
        if self.dry_run:
            raise NotSent("Dry run: there is nothing to send.")
        self._check_missing(sum(id not in known for id in bodies), len(bodies), server)
        return [known.get(request.id) for request in requests]

    def _server(self, cache: Path) -> Server | None:
        if base_url := self.base_url or os.environ.get("OPENAI_BASE_URL"):
            return Server(base_url, cache)
        if self.dry_run:
            return None
        raise UsageError(
            "Nothing was sent. Name a server with base_url= (--base-url) or OPENAI_BASE_URL, or "
            "write the requests to a file with requests= (--requests)."
        )

    def _notice(
        self, requests: Sequence[Request], holding: str, place: object, rounds_left: int
    ) -> str:
        sent = sum(len((r.instructions + r.prompt).encode()) for r in requests) / _BYTES_PER_TOKEN
        received = sum(request.rows for request in requests) * _TOKENS_PER_ROW
        more = f" Up to {rounds_left} more rounds of this size follow." if rounds_left else ""
        return (
            f"{len(requests):,} requests for {self.model}, with text from {holding}, to {place}: "
            f"about {round(sent, -2):,.0f} tokens in and {received:,} out.{more}"
        )

    def _send(self, bodies: dict[str, Any], server: Server | None, notice: str) -> dict[str, Reply]:
        if self.dry_run:
            raise NotSent(f"Dry run. This would send {notice}")
        if server:
            logger.warning("Sending %s", notice)
            return server.ask(bodies, self.concurrency)
        write_requests(Path(self.requests or "").expanduser(), bodies)
        raise NotSent(
            f"Wrote {notice}\nRun that batch, then give its output as replies= (--replies)."
        )

    def _check_missing(self, missing: int, asked: int, server: Server | None) -> None:
        refusal = server and server.refusal
        if missing and missing == asked:
            raise refusal or UsageError(
                f"The replies answer none of the {asked:,} requests. The rows and the settings "
                "must be those that the requests were written with."
            )
        if missing:
            advice = refusal or "To ask them again, add requests= (--requests)."
            logger.warning("%d of %d requests have no reply. %s", missing, asked, advice)
