"""An OpenAI-compatible server, with a cache that keeps each usable reply as it arrives."""

import json
import time
from collections.abc import Iterator, Mapping, Sequence
from multiprocessing.pool import ThreadPool
from pathlib import Path
from threading import Event
from typing import Any

import openai
from filelock import FileLock
from tqdm.auto import tqdm

from ..core.errors import UsageError
from ..core.files import digest, staged
from ..core.text_files import read_text, write_text
from .addresses import is_loopback, key_for
from .replies import Reply, reason_in
from .requests import Request

# The fewest seconds before each new try. Together they outlast a per-minute quota.
WAITS = (2, 4, 8, 16, 32, 64)
# A request may queue for any time, as long as the server sends a word of some reply this often.
MAX_SILENCE = 900
_STREAMING = {"stream": True, "stream_options": {"include_usage": True}}
# The fields that a request can do without, for a server that objects to them.
_OPTIONAL = ("stream_options", "stream", "response_format")
# The statuses that concern one request. Any other one would meet the rest as well.
_TURNED_DOWN = (400, 413, 422)
_HINTS = {
    0: "Is the server running?",
    401: "Is OPENAI_API_KEY right?",
    404: "Are the model's name and the address right? An address usually ends in /v1.",
}
# No tokenizer fits more characters in a token, over a whole request or reply.
_MAX_CHARACTERS_PER_TOKEN = 6


class Server:
    def __init__(
        self, base_url: str, model: str, options: Mapping[str, Any], context: int, cache: Path
    ) -> None:
        self.base_url, self.model, self.options = base_url.rstrip("/"), model, options
        self.context, self.cache = context, cache
        self._key = key_for(base_url)
        self._unsupported: set[str] = set()
        self._open: set[str] = set()
        self._has_answered, self._last_heard, self._stop = False, 0.0, Event()

    def _file(self, request: Request) -> Path:
        return self.cache / f"{digest(self.base_url, self.model, self.options, request.id)}.txt"

    def cached(self, request: Request) -> Reply | None:
        file = self._file(request)
        self._has_answered |= file.exists()
        return Reply(read_text(file)) if file.exists() else None

    def ask(self, requests: Sequence[Request], concurrency: int) -> dict[str, Reply]:
        """The replies by id. That of a request that was turned down has only a reason."""
        self.cache.mkdir(parents=True, exist_ok=True)
        # A redirect, or a proxy in front of this machine, would take the rows to another host.
        http = openai.DefaultHttpxClient(
            follow_redirects=False, trust_env=not is_loopback(self.base_url)
        )
        client = openai.OpenAI(
            base_url=self.base_url,
            api_key=self._key,
            max_retries=0,
            timeout=openai.Timeout(None, connect=15),
            http_client=http,
        )
        replies: dict[str, Reply] = {}
        self._stop.clear()
        # Unlike an executor's, this pool's threads are not waited for, so Ctrl-C stops at once.
        with client, ThreadPool(concurrency) as pool:
            jobs = [pool.apply_async(self._reply, (client, request)) for request in requests]
            try:
                bar = tqdm(jobs, "Asking", unit="request", disable=None)
                for job, request in zip(bar, requests, strict=True):
                    while not job.ready():
                        job.wait(0.2)
                        if self._open and time.monotonic() - self._last_heard > MAX_SILENCE:
                            raise self._failure(f"it has sent nothing for {MAX_SILENCE} seconds.")
                    replies[request.id] = job.get()
            except BaseException:
                self._stop.set()
                raise
        return replies

    def _reply(self, client: openai.OpenAI, request: Request) -> Reply:
        # Another process of the same run may be asking the same.
        with FileLock(self._file(request).with_suffix(".lock")):
            if cached := self.cached(request):
                return cached
            try:
                reply = self._with_retries(client, request)
                self._check_whole(request, reply)
            except UsageError:
                self._stop.set()
                raise
            # A reply that was abandoned has no count of tokens, so it was not checked.
            if reply.answers(request) and not self._stop.is_set():
                with staged(self._file(request)) as draft:
                    write_text(draft, reply.text)
            return reply._replace(reason=self._fit_to_show(reply.reason))

    def _with_retries(self, client: openai.OpenAI, request: Request) -> Reply:
        whole = request.body(self.model, {**_STREAMING, **self.options})
        left_out, waits = set(self._unsupported), list(WAITS)
        while not self._stop.is_set():
            body = {name: value for name, value in whole.items() if name not in left_out}
            if not body.get("stream"):
                body.pop("stream_options", None)
            try:
                self._last_heard = self._last_heard if self._open else time.monotonic()
                self._open.add(request.id)
                reply = Reply.joined(self._parts(client, body))
                self._unsupported |= left_out
                return reply
            except (openai.APIStatusError, openai.APIConnectionError) as caught:
                error, status = caught, getattr(caught, "status_code", 0)
            finally:
                self._open.discard(request.id)
            reason = f"{status}: {reason_in(error.body or error)}" if status else str(error)
            if status in _TURNED_DOWN:
                # Not every server says that the schema is what it objects to.
                named = [name for name in _OPTIONAL if name in str(error.body)]
                blamed = [name for name in (*named, "response_format") if name in body]
                if status == 413 or not blamed:
                    return Reply(reason=reason)
                left_out.add(blamed[0])
            elif waits and self._may_pass(status, error):
                self._stop.wait(max(waits.pop(0), _retry_after(error)))
            elif status >= 500 and self._has_answered:
                return Reply(reason=reason)
            else:
                raise self._failure(f"{reason} {_HINTS.get(status, '')}")
        return Reply()

    def _may_pass(self, status: int, error: openai.APIError) -> bool:
        if error.code == "insufficient_quota" or _retry_after(error) > MAX_SILENCE:
            return False
        return status in (408, 429) or status >= 500 if status else self._has_answered

    def _parts(self, client: openai.OpenAI, body: Mapping[str, Any]) -> Iterator[Any]:
        """The chunks of the reply, or the whole of it from a server that does not stream."""
        with client.post(
            "/chat/completions",
            body=body,
            cast_to=object,
            stream=True,
            stream_cls=openai.Stream[object],
        ) as stream:
            if "event-stream" not in stream.response.headers.get("content-type", ""):
                yield self._completion(stream.response.read())
                return
            characters = 0
            try:
                for chunk in stream:
                    self._has_answered, self._last_heard = True, time.monotonic()
                    yield chunk
                    # A small model can repeat itself for ever.
                    characters += len(Reply.joined([chunk]).text)
                    if characters > _MAX_CHARACTERS_PER_TOKEN * self.context:
                        yield {"error": "the reply is longer than the context"}
                        return
                    if self._stop.is_set():
                        return
            except (openai.APIError, json.JSONDecodeError) as error:
                yield {"error": getattr(error, "body", None) or str(error)}

    def _completion(self, content: bytes) -> Any:
        self._has_answered, self._last_heard = True, time.monotonic()
        try:
            completion = json.loads(content or '{"choices": []}')
        except ValueError:
            completion = content.decode(errors="replace")
        if isinstance(completion, dict) and completion.keys() & {"choices", "error"}:
            return completion
        cause = "its answer is no chat completion. Should the address end in /v1?"
        raise self._failure(f"{cause} It says: {reason_in(completion)}")

    def _check_whole(self, request: Request, reply: Reply) -> None:
        """Ollama drops the start of a prompt that is too long, and only its count shows that."""
        characters = len(request.instructions + request.prompt)
        if 0 < reply.prompt_tokens < characters / _MAX_CHARACTERS_PER_TOKEN:
            raise self._failure(
                f"it cut a prompt of {characters:,} characters to {reply.prompt_tokens:,} tokens. "
                f"Give the model a context of {self.context:,} tokens (OLLAMA_CONTEXT_LENGTH), or "
                "lower context= (--context)."
            )

    def _fit_to_show(self, text: str) -> str:
        """Some servers repeat the key that they refuse, and some send a whole page."""
        return text.replace(self._key, "<key>")[:400]

    def _failure(self, cause: str) -> UsageError:
        return UsageError(
            f"Asking {self.base_url} failed: {self._fit_to_show(cause)}\n"
            "The replies so far are cached, so running again sends only the rest."
        )


def _retry_after(error: openai.APIError) -> float:
    if not isinstance(error, openai.APIStatusError):
        return 0
    seconds = error.response.headers.get("retry-after", "")
    return float(seconds) if seconds.replace(".", "", 1).isdecimal() else 0
