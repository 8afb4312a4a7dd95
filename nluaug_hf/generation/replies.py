"""What a server or a batch sends back, and the answers in it."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from ..core.schema import as_typed
from .requests import Answers, Request

_THOUGHT = r"(?:think|thinking|thought|thoughts|reasoning)[>\]]"
# A stray quote inside a string must not pass for its end.
_STRING = r'"(?:[^"\\\n]|\\.)*+"(?=\s*(?:[:,\]}]|\Z))'
# An object may be cut off. Its strings are passed over whole, so a tag in a row is only text.
_PIECES = re.compile(
    rf"(?P<opening>\A\s*[<\[]{_THOUGHT})|(?P<closing>[<\[]/{_THOUGHT})"
    rf"|(?P<object>\{{\s*{_STRING}\s*:(?:{_STRING}|[\s:,\[\]]|null)*+)",
    re.IGNORECASE,
)
_KEY_OR_VALUE = re.compile(rf"({_STRING})\s*(:?)")


class Reply(NamedTuple):
    text: str = ""
    # Why the server ended it early or turned the request down, in the server's own words.
    reason: str = ""
    # The size of the prompt as the model got it, or 0 if the server does not say.
    prompt_tokens: int = 0

    @classmethod
    def joined(cls, parts: Iterable[Any]) -> "Reply":
        """From the JSON of a chat completion, or from that of each chunk of a stream."""
        text, reason, prompt_tokens = "", "", 0
        for part in parts:
            match part:
                case {"usage": {"prompt_tokens": int(count)}}:
                    prompt_tokens = count
            match part:
                case {"choices": [dict(choice), *_]}:
                    message = choice.get("message") or choice.get("delta") or {}
                    text += _text_of(message.get("content"))
                    reason += _text_of(message.get("refusal"))
                    if (end := choice.get("finish_reason")) not in (None, "", "stop"):
                        reason += f" the reply ended with {end!r}"
                case {"error": error} if error:
                    reason += reason_in(error)
        return cls(_whole_characters(text), reason.strip(), prompt_tokens)

    def answers(self, request: Request) -> Answers:
        """The whole strings under the request's keys. Thoughts and all other prose are left out."""
        keys = {as_typed(key): key for key in request.wanted}
        found: Answers = {}
        is_thinking = False
        for piece in _PIECES.finditer(self.text):
            if not piece["object"]:
                found, is_thinking = {}, bool(piece["opening"])
            elif not is_thinking:
                lists = _lists_in(piece["object"]).items()
                found |= {keys[name]: strings for name, strings in lists if name in keys}
        return request.accepted(found)

    @property
    def fault(self) -> str:
        """What to tell the user if it has no answers."""
        if self.text.strip() and not self.reason:
            return f"the reply has no rows in JSON, and begins {self.text.strip()[:80]!r}"
        return self.reason or "the reply is empty"


def _lists_in(piece: str) -> Answers:
    """A JSON parser would give up on an object that is cut off, or that has a comma too many."""
    lists: Answers = {}
    key = ""
    for literal, colon in _KEY_OR_VALUE.findall(piece):
        with suppress(ValueError):
            string = _whole_characters(json.loads(literal, strict=False))
            if colon:
                key = as_typed(string)
            else:
                lists.setdefault(key, []).append(string)
    return lists


def _whole_characters(text: str) -> str:
    """JSON can spell half of a character, which no file can hold."""
    return text.encode(errors="replace").decode()


def _text_of(content: Any) -> str:
    """Some servers give a list of parts, of which those of another type hold thoughts."""
    match content:
        case str(text) | {"type": "text", "text": str(text)}:
            return text
        case list(parts):
            return "".join(map(_text_of, parts))
    return ""


def reason_in(error: Any) -> str:
    """The message in an error's body, which each server nests in its own way."""
    match error:
        case {"error": inner} | {"message": inner} | {"detail": inner} | [inner, *_] if inner:
            return reason_in(inner)
    return " ".join(str(error).split())
