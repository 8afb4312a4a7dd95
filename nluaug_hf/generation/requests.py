"""The two kinds of request to a language model. Each reply is a JSON object of lists of strings."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import regex

from ..core.files import digest
from ..core.text_files import to_json

Answers = dict[str, list[str]]

_IN_WORDS = regex.compile(r"[A-Za-z ]")
# Tokenizers spell the other scripts byte by byte.
_RARE_SCRIPT = regex.compile(
    r"[^\p{Common}\p{Inherited}\p{Latin}\p{Greek}\p{Cyrillic}\p{Arabic}\p{Hebrew}\p{Devanagari}"
    r"\p{Thai}\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]"
)


def tokens(text: str) -> int:
    """A cautious estimate: a token for three ASCII letters, and one for any other character."""
    others = _IN_WORDS.sub("", text)
    rare = "".join(_RARE_SCRIPT.findall(others))
    return math.ceil((len(text) - len(others)) / 3) + len(others) + len(rare.encode()) - len(rare)


def within(room: float, lines: Iterable[str]) -> list[str]:
    """The first lines that fit in this many tokens."""
    kept = []
    for line in lines:
        if (cost := tokens(line) + 1) <= room:
            kept.append(line)
            room -= cost
    return kept


def section(title: str, lines: Sequence[str]) -> list[str]:
    return ["", f"# {title}", *lines] if lines else []


@dataclass(frozen=True)
class Request:
    instructions: str
    # What the model should know before the task, such as examples.
    background: str

    @property
    def wanted(self) -> Mapping[str, int]:
        """How many strings the reply should have under each key."""
        raise NotImplementedError

    def task(self) -> list[str]:
        raise NotImplementedError

    def accepted(self, answers: Answers) -> Answers:
        """The part of a reply that can be used."""
        return answers

    def rest(self, answers: Answers) -> Sequence["Request"]:
        """The requests for what these `answers` lack."""
        raise NotImplementedError

    @property
    def prompt(self) -> str:
        return "\n".join([self.background, *self.task()]).strip()

    @property
    def id(self) -> str:
        """From its words alone, so that a stored reply is found again on any machine."""
        return f"nluaug-{digest(self.instructions, self.prompt)[:20]}"

    def body(self, model: str, options: Mapping[str, Any]) -> dict[str, Any]:
        """An option of None takes its field out."""
        messages = [
            {"role": "system", "content": self.instructions},
            {"role": "user", "content": self.prompt},
        ]
        lists = {
            key: {"type": "array", "items": {"type": "string"}, "minItems": 1, "maxItems": count}
            for key, count in self.wanted.items()
        }
        schema = {"type": "object", "properties": lists, "required": list(lists)}
        shape = {"name": "rows", "strict": True, "schema": schema | {"additionalProperties": False}}
        body = {"response_format": {"type": "json_schema", "json_schema": shape}, **options}
        body |= {"model": model, "messages": messages}
        return {name: value for name, value in body.items() if value is not None}


@dataclass(frozen=True)
class Lines(Request):
    """Asks for so many `strings` about each of the `lines`, under its key."""

    lines: Mapping[str, str]
    strings: int = 1

    @property
    def wanted(self) -> Mapping[str, int]:
        return dict.fromkeys(self.lines, self.strings)

    def task(self) -> list[str]:
        lines = [f"{to_json(key)}: {to_json(line)}" for key, line in self.lines.items()]
        shape = to_json({next(iter(self.lines)): ["..."] * self.strings})[:-1]
        reply = (
            f"Reply with one JSON object that has each line's key, and nothing else: {shape}, …}}"
        )
        return [*section("Lines", lines), "", reply]

    def accepted(self, answers: Answers) -> Answers:
        return {key: own for key, own in answers.items() if len(own) == self.strings}

    def rest(self, answers: Answers) -> Sequence[Request]:
        missing = [item for item in self.lines.items() if item[0] not in answers]
        # If nothing came, the request was too large, or a filter objects to one of its lines.
        parts = [missing] if answers else [missing[::2], missing[1::2]]
        return [replace(self, lines=dict(part)) for part in parts if part]


@dataclass(frozen=True)
class Writing(Request):
    """Asks for so many new `rows` of an `intent`, beside those `written` already."""

    intent: str
    rows: int
    written: tuple[str, ...] = ()

    @property
    def wanted(self) -> Mapping[str, int]:
        return {self.intent: self.rows}

    def task(self) -> list[str]:
        shape = to_json({self.intent: ["...", "..."]})
        task = [
            f"Write {self.rows} new utterances of {self.intent}.",
            f"Reply with one JSON object, and nothing else: {shape}",
        ]
        written = [f"- {line}" for line in self.written]
        return [*section("Already written, not to be repeated", written), *section("Task", task)]

    def rest(self, answers: Answers) -> Sequence[Request]:
        new = [" ".join(line.split()) for line in answers.get(self.intent, [])]
        missing, written = self.rows - len(new), (*self.written, *new)
        # Models count loosely, and the last few rows are not worth a request.
        is_enough = missing <= len(written) / 20
        return [] if is_enough else [replace(self, rows=missing, written=written)]
