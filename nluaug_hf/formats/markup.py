"""Slots marked inside the text: Rasa's `[Roma](city)` and MASSIVE's `[city : Roma]`."""

import json
import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from ..core.errors import DataError
from ..core.rows import Row
from ..core.segmentation import icu_words
from ..core.tags import Span, project, tags_of
from ..core.utterance import (
    MAX_CHARACTERS,
    Attributes,
    Utterance,
    check_length,
    check_unicode,
    clean_attributes,
)
from .base import tagged, to_json

_ESCAPE = r"\\(?P<escaped>[\[\]\\])"
_WORDS = r"(?:\\.|[^\[\]\\])"
_ESCAPES = re.compile(_ESCAPE)
_LINK_START = r"\(|\{|\[\s*\{"
_LABEL = r"\s*(?P<label>[^\W\d][\w./-]*(?: [\w./-]+)*?)\s*:(?!//)"


def _pattern(*, link: bool, colon: bool, escapes: bool) -> re.Pattern[str]:
    words = _WORDS if escapes else r"[^\[\]]"
    choices = [_ESCAPE] if escapes else []
    broken = []
    if link:
        choices.append(rf"\[(?P<linked>{words}*)\](?={_LINK_START})")
        broken.append(rf"\](?:{_LINK_START})")
        broken.append(r"\[[^\[\]]*\S\([\w./-]+\)(?![^\[]*\])")
    if colon:
        choices.append(rf"\[{_LABEL}(?P<named>{words}*)\]")
        broken.append(r"\[\s*[^\W\d][\w./-]* :")
    return re.compile("|".join([*choices, f"(?P<broken>{'|'.join(broken)})"]))


RASA = _pattern(link=True, colon=False, escapes=False)
MASSIVE = _pattern(link=False, colon=True, escapes=False)
# Neither notation has an escape of its own, so in tables a backslash keeps a bracket as text.
EITHER = _pattern(link=True, colon=True, escapes=True)


class _Piece(NamedTuple):
    text: str
    label: str | None = None
    attributes: Attributes | None = None


def parse(marked: str, notation: re.Pattern[str]) -> Row:
    """Words are ICU's, cut once more wherever a slot's edge falls inside one."""
    # The markup itself may be several times as long as the words.
    check_length(len(marked), 10 * MAX_CHARACTERS)
    check_unicode(marked)
    text = ""
    spans, attributes = [], []
    for piece in _pieces(marked, notation):
        if piece.label is not None:
            start = len(text) + len(piece.text) - len(piece.text.lstrip())
            if not piece.text.strip():
                raise DataError(f"the {piece.label!r} slot has no words")
            spans.append(Span(start, start + len(piece.text.strip()), piece.label))
            attributes.append(piece.attributes)
        text += piece.text
    check_length(len(text))
    edges = {edge for span in spans for edge in span[:2]}
    whole_words = icu_words(text)
    words = [
        word
        for start, end in whole_words
        for word in pairwise([start, *sorted(edges.intersection(range(start + 1, end))), end])
    ]
    tags = tags_of(project(spans, words), len(words))
    row = tagged([text[start:end] for start, end in words], tags, text)
    return row | {
        "slot_attributes": clean_attributes(attributes),
        "has_edge_inside_word": len(words) > len(whole_words),
    }


def _pieces(marked: str, notation: re.Pattern[str]) -> Iterator[_Piece]:
    def unescaped(text: str) -> str:
        return _ESCAPES.sub(r"\1", text) if "escaped" in notation.groupindex else text

    position = 0
    while match := notation.search(marked, position):
        yield _Piece(marked[position : match.start()])
        position = match.end()
        if match.lastgroup == "escaped":
            yield _Piece(match["escaped"])
        elif match.lastgroup == "named":
            yield _Piece(unescaped(match["named"].strip()), match["label"])
        elif match.lastgroup == "linked":
            entity, position = _entity(marked, position)
            yield _Piece(unescaped(match["linked"]), *_label_and_attributes(entity))
        else:
            raise DataError(f"unbalanced slot markup near {marked[match.start() :][:40]!r}")
    yield _Piece(marked[position:])


def _entity(marked: str, position: int) -> tuple[Any, int]:
    """What follows `[words]`: `(label)`, `(label:value)`, a JSON object or a list of them."""
    if marked[position] == "(":
        end = marked.find(")", position)
        if end < 0 or "[" in marked[position:end]:
            raise DataError(f"unclosed slot label near {marked[position:][:40]!r}")
        label, _, value = marked[position + 1 : end].partition(":")
        return {"entity": label} | ({"value": value.strip()} if value.strip() else {}), end + 1
    try:
        return json.JSONDecoder().raw_decode(marked, position)
    except (json.JSONDecodeError, RecursionError):
        raise DataError(f"the entity is not valid JSON: {marked[position:][:60]!r}") from None


def _label_and_attributes(entity: Any) -> tuple[str, Attributes]:
    first, *others = entity if isinstance(entity, list) else [entity]
    label = first.pop("entity", None)
    if not isinstance(label, str) or not label.strip():
        raise DataError("a slot has no entity name")
    attributes: Attributes = {
        name: first.pop(name)
        for name in ("role", "group", "value")
        if isinstance(first.get(name), str)
    }
    if first or others:
        attributes["extra"] = to_json([first, *others])
    return label.strip(), attributes


def as_link(words: str, label: str, attributes: Attributes) -> str:
    known = {name: value for name, value in attributes.items() if value is not None}
    if not known and not re.search(r"[:()\[]", label):
        return f"[{words}]({label})"
    first, *others = json.loads(known.pop("extra", "[{}]"))
    entity = {"entity": label, **known, **first}
    return f"[{words}]{to_json([entity, *others] if others else entity)}"


def as_colon(words: str, label: str, attributes: Attributes) -> str:
    return f"[{label} : {words}]"


def render(
    row: Row,
    slot: Callable[[str, str, Attributes], str],
    escape: Callable[[str], str] = str,
) -> str:
    """The row's text with each slot drawn by `slot`, and all words passed through `escape`."""
    utterance = Utterance.from_row(row)
    text, position, pieces = utterance.text, 0, []
    for number, (start, end, label) in enumerate(utterance.character_spans):
        attributes = (utterance.attributes and utterance.attributes[number]) or {}
        pieces += [escape(text[position:start]), slot(escape(text[start:end]), label, attributes)]
        position = end
    return "".join([*pieces, escape(text[position:])])


def escape_brackets(text: str) -> str:
    return re.sub(r"[\[\]\\]", r"\\\g<0>", text)
