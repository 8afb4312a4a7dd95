"""The one way from a request to the model: checked, counted, and run off the event loop."""

import asyncio
import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from ..core.errors import UsageError
from ..inference.decoding import Prediction
from .options import ServerOptions

MAX_REQUEST_BYTES = 1 << 20
# A long text counts as one more text for each this many characters.
_CHARACTERS_IN_A_TEXT = 100
# A long list is answered this many texts at a time, so that short requests get their turns.
_TEXTS_IN_A_TURN = 64


class Refusal(UsageError):
    """A request that is not answered, with its HTTP status."""

    def __init__(self, status: int, cause: str) -> None:
        super().__init__(cause)
        self.status = status


class _Turn:
    """Texts that go to the model in one call."""

    def __init__(self, options: dict[str, Any], run: Callable[["_Turn"], Any]) -> None:
        self.options, self.texts = options, list[str]()
        self.answers = asyncio.create_task(run(self))


class ModelQueue:
    """Used from the event loop's thread alone, so its count needs no lock."""

    def __init__(self, model: Any, options: ServerOptions) -> None:
        self.model, self.options, self.waiting = model, options, 0
        # ONNX Runtime answers a request on each thread. torch spreads one over all its threads.
        self.threads = getattr(model, "threads", 1)
        self.pool, self.idle = ThreadPoolExecutor(self.threads), asyncio.Semaphore(self.threads)
        # The newest turn, until it begins.
        self.next: _Turn | None = None

    async def predict(self, texts: list[str], **options: Any) -> list[Prediction]:
        work = sum(1 + len(text) // _CHARACTERS_IN_A_TEXT for text in texts)
        most = self.options.max_queue
        if work > most:
            cause = f"This counts as {work:,} texts, and --max-queue is {most:,}. Send fewer."
            raise Refusal(413, cause)
        if self.waiting + work > most:
            raise Refusal(503, "The queue is full. Try again in a moment.")
        predictions = []
        self.waiting += work
        try:
            for start in range(0, len(texts), _TEXTS_IN_A_TURN):
                predictions += await self._in_turn(texts[start : start + _TEXTS_IN_A_TURN], options)
        finally:
            self.waiting -= work
        for prediction in predictions if self.options.log_text else ():
            print(json.dumps(prediction), flush=True)
        return predictions

    async def _in_turn(self, texts: list[str], options: dict[str, Any]) -> list[Prediction]:
        """Requests that wait with the same options go to the model together, which is quicker."""
        turn, room = self.next, min(_TEXTS_IN_A_TURN, self.waiting / self.threads)
        if not (turn and turn.options == options and len(turn.texts) + len(texts) <= room):
            turn = self.next = _Turn(options, self._run)
        first = len(turn.texts)
        turn.texts += texts
        # Shielded, so that one caller who is cancelled does not cancel the others.
        return (await asyncio.shield(turn.answers))[first : first + len(texts)]

    async def _run(self, turn: _Turn) -> list[Prediction]:
        async with self.idle:
            if self.next is turn:
                self.next = None
            answer = partial(self.model, turn.texts, **turn.options)
            return await asyncio.get_running_loop().run_in_executor(self.pool, answer)

    async def drained(self) -> None:
        while self.waiting:
            await asyncio.sleep(0.01)
