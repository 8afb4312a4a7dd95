"""An OpenAI-compatible server, with a cache that keeps each reply as it arrives."""

import json
import os
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from ipaddress import ip_address
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from filelock import FileLock
from huggingface_hub import get_token
from tqdm.auto import tqdm

from ..core.errors import UsageError
from ..core.files import digest, staged
from ..formats.base import read_text, to_json, write_text
from .requests import Reply

if TYPE_CHECKING:
    from openai import OpenAI

# The client waits between tries for as long as a 429 asks, or else longer each time.
RETRIES = 6
# The client insists on a key, and local servers ignore it.
_NO_KEY = "no-key"


def check_address(base_url: str) -> None:
    """The messages never repeat the address, which may hold a key."""
    try:
        parts = urlsplit(base_url)
        is_address = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_address = False
    if not is_address:
        raise UsageError("base_url must be an address such as http://localhost:11434/v1.")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise UsageError(
            "base_url is kept in records, so it must hold no password or query. "
            "Put the key in OPENAI_API_KEY."
        )


def is_loopback(base_url: str) -> bool:
    host = urlsplit(base_url).hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def key_for(base_url: str) -> str:
    """A Hub token goes to Hugging Face alone, wherever the user put it."""
    parts, key = urlsplit(base_url), os.environ.get("OPENAI_API_KEY", "").strip()
    host = parts.hostname if parts.scheme == "https" else None
    if host == "router.huggingface.co":
        return (key if key.startswith("hf_") else get_token()) or _NO_KEY
    is_hub_token = key.startswith("hf_") or key == get_token()
    if is_hub_token and not (host or "").endswith(".endpoints.huggingface.cloud"):
        return _NO_KEY
    return key or _NO_KEY


class Server:
    def __init__(self, base_url: str, cache: Path) -> None:
        check_address(base_url)
        self.base_url, self.cache = base_url.rstrip("/"), cache
        # Why the server turned a request down, if it did.
        self.refusal: UsageError | None = None

    def _file(self, body: Mapping[str, Any]) -> Path:
        return self.cache / f"{digest(self.base_url, body)}.json"

    def cached(self, body: Mapping[str, Any]) -> Reply | None:
        file = self._file(body)
        return Reply(*json.loads(read_text(file))) if file.exists() else None

    def ask(self, bodies: Mapping[str, Any], concurrency: int) -> dict[str, Reply]:
        """The replies by id. A request that the server turns down, as a filter may, has none."""
        # It takes a second to import, and most programs that load data never need it.
        import openai

        self.cache.mkdir(parents=True, exist_ok=True)
        key, has_failed = key_for(self.base_url), Event()
        # A redirect, or a proxy in front of this machine, would take the rows to another host.
        http = openai.DefaultHttpxClient(
            follow_redirects=False, trust_env=not is_loopback(self.base_url)
        )
        client = openai.OpenAI(
            base_url=self.base_url, api_key=key, max_retries=RETRIES, http_client=http
        )

        def attempt(body: Mapping[str, Any]) -> Reply | Exception | None:
            try:
                return None if has_failed.is_set() else self._ask_once(client, body)
            except openai.BadRequestError as error:
                return error
            except (openai.APIError, UsageError) as error:
                has_failed.set()
                return error

        with client, ThreadPoolExecutor(concurrency) as pool:
            futures = {pool.submit(attempt, body): id for id, body in bodies.items()}
            try:
                done = tqdm(
                    as_completed(futures), "Asking", len(futures), unit="request", disable=None
                )
                results = {futures[future]: future.result() for future in done}
            finally:
                # After Ctrl-C nothing more is sent, and what is under way still reaches the cache.
                has_failed.set()
        errors = [result for result in results.values() if isinstance(result, Exception)]
        if fatal := [error for error in errors if not isinstance(error, openai.BadRequestError)]:
            raise self._failure(fatal[0], key)
        self.refusal = self._failure(errors[0], key) if errors else None
        return {id: result for id, result in results.items() if isinstance(result, Reply)}

    def _ask_once(self, client: "OpenAI", body: Mapping[str, Any]) -> Reply:
        file = self._file(body)
        # Another process of the same run may be asking the same.
        with FileLock(file.with_suffix(".lock")):
            if reply := self.cached(body):
                return reply
            response = client.chat.completions.with_raw_response.create(
                model=body["model"], messages=body["messages"], extra_body=body
            )
            try:
                reply = Reply.from_completion(json.loads(response.text))
            except json.JSONDecodeError:
                reply = None
            if reply is None:
                raise UsageError("Its answer is no chat completion. Should the address end in /v1?")
            with staged(file) as draft:
                write_text(draft, to_json(reply))
            return reply

    def _failure(self, error: Exception, key: str) -> UsageError:
        # Some servers repeat the key that they refuse.
        cause = " ".join(str(error).replace(key, "<key>").split())[:300]
        hint = " Is OPENAI_API_KEY right?" if getattr(error, "status_code", 0) in (401, 403) else ""
        return UsageError(
            f"Asking {self.base_url} failed: {cause}{hint}\n"
            "The replies so far are cached, so running again sends only the rest."
        )
