"""Listen, answer, and finish what was begun when told to stop."""

import asyncio
import logging
import os
import signal
import socket
from contextlib import suppress
from functools import partial
from ipaddress import ip_address
from typing import Any

import uvicorn

from ..core.errors import UsageError
from .home_assistant import converse
from .options import TOKEN_VARIABLE, ServerOptions
from .queueing import MAX_REQUEST_BYTES, ModelQueue
from .routes import application

logger = logging.getLogger(__name__)

# Under the 30 s after which Kubernetes kills a process.
_SECONDS_TO_FINISH = 25


class _Server(uvicorn.Server):
    """uvicorn's server, with a Wyoming listener that starts and stops with it."""

    def __init__(self, queue: ModelQueue, token: str | None, wyoming: socket.socket | None) -> None:
        config = uvicorn.Config(
            application(queue, token),
            log_level="warning",
            # A query can hold a token.
            access_log=False,
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
        super().__init__(config)
        self.queue, self.wyoming = queue, wyoming

    async def main_loop(self) -> None:
        if not self.wyoming:
            return await super().main_loop()
        answer = partial(converse, self.queue)
        listener = await asyncio.start_server(answer, sock=self.wyoming, limit=MAX_REQUEST_BYTES)
        await super().main_loop()
        listener.close()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await super().shutdown(sockets)
        with suppress(TimeoutError):
            await asyncio.wait_for(self.queue.drained(), _SECONDS_TO_FINISH)


def serve(model: Any, options: ServerOptions) -> None:
    """Answer with this Predictor or pipeline until SIGTERM or Ctrl+C."""
    token = os.environ.get(TOKEN_VARIABLE, "").strip()
    # Whatever is loaded on first use should not keep the first caller waiting.
    model("1")
    http = _listening(options.host, options.port, "--port")
    is_public = not ip_address(http.getsockname()[0]).is_loopback
    if is_public and not token:
        logger.warning("Anyone who can reach this port can use the model. Set %s.", TOKEN_VARIABLE)
    wyoming = None
    if options.wyoming_port is not None:
        wyoming = _listening(options.host, options.wyoming_port, "--wyoming-port")
        logger.info("Wyoming, which takes no token, is at tcp://%s", _address(wyoming))
    server = _Server(ModelQueue(model, options), token, wyoming)
    # uvicorn passes a signal on once it has stopped, which by default would be a failed exit.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, server.handle_exit)
    logger.info("Serving at http://%s", _address(http))
    server.run([http])


def _listening(host: str, port: int, flag: str) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise UsageError(f"Cannot listen at --host {host} {flag} {port}: {error}") from None
    # Or an answer's body could wait 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
