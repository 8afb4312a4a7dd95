"""Intent recognition over Wyoming, the protocol of Home Assistant's voice services."""

import asyncio
from contextlib import closing, suppress
from typing import Any

from wyoming.asr import Transcript
from wyoming.error import Error
from wyoming.event import Event, async_read_event, async_write_event
from wyoming.info import Attribution, Describe, Info, IntentModel, IntentProgram
from wyoming.intent import Entity, Intent, NotRecognized, Recognize

from ..core.errors import UsageError
from ..inference.interpreter import check_text
from .queueing import MAX_REQUEST_BYTES, ModelQueue
from .rasa import value_of


class _BoundedReader:
    """As much of a stream as wyoming reads. Unbounded, it would take any length that is claimed."""

    def __init__(self, stream: asyncio.StreamReader) -> None:
        self.stream, self.readline = stream, stream.readline

    async def readexactly(self, length: int) -> bytes:
        if length > MAX_REQUEST_BYTES:
            raise ConnectionAbortedError
        return await self.stream.readexactly(length)


async def converse(
    queue: ModelQueue, stream: asyncio.StreamReader, writer: asyncio.StreamWriter
) -> None:
    """Answer one connection's events, until it ends or sends something that is no event."""
    reader: Any = _BoundedReader(stream)
    malformed = (AttributeError, KeyError, TypeError, ValueError)
    # An idle connection is cancelled when the server stops.
    ended = (asyncio.CancelledError, ConnectionError, EOFError)
    with closing(writer), suppress(*ended, *malformed):
        while event := await async_read_event(reader):
            if Describe.is_type(event.type):
                await async_write_event(_info(queue.model.spec.known_languages), writer)
            # Home Assistant sends a transcript, and other clients ask to recognize.
            elif Transcript.is_type(event.type) or Recognize.is_type(event.type):
                await async_write_event(await _recognized(queue, event.data), writer)


async def _recognized(queue: ModelQueue, request: dict[str, Any]) -> Event:
    text, context = request.get("text", ""), request.get("context")
    try:
        check_text(text)
        (prediction,) = await queue.predict([text])
    except UsageError as error:
        return Error(str(error)).event()
    if prediction.get("out_of_scope") or not prediction["intent"]:
        return NotRecognized(context=context).event()
    entities = [
        # Home Assistant keeps one value for each name, so two roles need two names.
        Entity("_".join(filter(None, (slot["label"], slot.get("role")))), value_of(slot))
        for slot in (*prediction.get("entities", ()), *prediction["slots"])
    ]
    return Intent(prediction["intent"], entities, context=context).event()


def _info(languages: list[str]) -> Event:
    """Home Assistant offers a model that names no language for every language."""
    about: dict[str, Any] = {"name": "nluaug", "description": None, "version": None}
    about |= {"installed": True, "attribution": Attribution("nluaug-hf", "")}
    model = IntentModel(languages=languages, **about)
    return Info(intent=[IntentProgram(models=[model], **about)]).event()
