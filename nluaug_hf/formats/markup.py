"""Slots marked inside the text: Rasa's `[Roma](city)` and MASSIVE's `[city : Roma]`."""

import json
import re
from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import Any

from ..core.errors import DataError
from ..core.rows import Row
from ..core.tags import Span, spans_of
from ..core.text_files import to_json
from ..core.utterance import (
    MAX_CHARACTERS,
    Attributes,
    Utterance,
    check_length,
    check_unicode,
)
from .tagging import spanned

_ESCAPE = r"\\(?P<escaped>[\[\]\\<{])"
_WORDS = r"(?:\\.|[^\[\]\\])"
_ESCAPES = re.compile(_ESCAPE)
_LINK_START = r"\(|\{|\[\s*\{"
_NAME = r"[^\W\d][\w./-]*"
_LABEL = rf"\s*(?P<label>{_NAME}(?: [\w./-]+)*?)\s*:(?!//)"
_URL = re.compile(r"\(\s*(?:[a-z]+://|www\.|mailto:|\.{0,2}/|#)[^()]*\)", re.IGNORECASE)
# Snips has `[slot:entity](words)`.
_SNIPS_SLOT = re.compile(r"[a-z_]\w+:[a-z_][\w/]+", re.IGNORECASE | re.ASCII)
_HTML = "a|b|i|u|p|s|em|strong|span|div|code|pre|li|ul|ol|h[1-6]|script|style|html|body|td|tr"
# Slots in the notations of other tools. Left as words, their labels would be lost.
_OTHER_NOTATIONS = "|".join(
    [
        rf"<(?!(?:{_HTML})\b)(?P<element>{_NAME})[^<>]*>[^<>]+</(?P=element)>",
        rf"\{{[^{{}}|]+\|{_NAME}\}}",
        rf"\{{\s*@?{_NAME}\s*=[^{{}}]+\}}",
        r"\[(?:IN|SL):[A-Z_]+ ",
    ]
)
_NOT_A_PLAIN_LABEL = re.compile(r"[:()\[]|^(?:[#/.]|www\.)", re.IGNORECASE)
_JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')
_PLAIN_WORDS = r"(?!\s)[^\[\]:]+(?<!\s)"
_PLAIN_LINK = re.compile(rf"\[({_PLAIN_WORDS})\]\((\w+)\)")
_PLAIN_COLON = re.compile(rf"\[([^\W\d]\w*) : ({_PLAIN_WORDS})\](?!\()")
_MAY_BE_MARKUP = re.compile(r"[\[\]\\<{]")
_TO_ESCAPE = re.compile(rf"[\[\]\\]|(?={_OTHER_NOTATIONS})[<{{]")


def _pattern(*, link: bool, colon: bool, escapes: bool, others: bool = False) -> re.Pattern[str]:
    words = _WORDS if escapes else r"[^\[\]]"
    choices = [_ESCAPE] * escapes + [f"(?P<other>{_OTHER_NOTATIONS})"] * others
    broken = []
    if link:
        choices.append(rf"\[(?P<linked>{words}*)\](?={_LINK_START})")
        broken.append(rf"\](?:{_LINK_START})")
        broken.append(r"\[[^\[\]]*\S\([\w./-]+\)(?![^\[]*\])")
    if colon:
        choices.append(rf"\[{_LABEL}(?P<named>{words}*)\]")
        broken.append(r"\[\s*[^\W\d][\w./-]* :")
    if link:
        choices.append(rf'(?P<spaced>\[{words}+\]\s+(?:\({_NAME}(?::[^()]*)?\)|\{{\s*"entity"))')
        broken += [rf"\[{words}+\]\[{_NAME}\]", rf"\([^()\[\]]+\)\[{_NAME}\](?!{_LINK_START})"]
    if link and not escapes:
        # Rasa starts a slot at the first of two opening brackets, and drops `[b]` of `[a][b]`.
        broken += [rf"\[{words}*\[[^\]]*\](?:{_LINK_START})", r"\[[^\]]+\]\[.*\]"]
    # The first part lets the search pass over plain words quickly.
    return re.compile(rf"(?=[\[\]\\<{{(])(?:{'|'.join(choices)}|(?P<broken>{'|'.join(broken)}))")


RASA = _pattern(link=True, colon=False, escapes=False)
MASSIVE = _pattern(link=False, colon=True, escapes=False)
# Neither notation has an escape of its own, so in tables a backslash keeps a bracket as text.
EITHER = _pattern(link=True, colon=True, escapes=True, others=True)
# A file that `save` wrote has no other tool's notation, whatever its words look like.
SAVED = _pattern(link=True, colon=True, escapes=True)

_CAUSES = {
    "broken": "unbalanced slot markup near {!r}",
    "spaced": "a space parts a slot from its label near {!r}; remove it",
    "other": "{!r} looks like a slot in another notation; write [words](label), or put a backslash "
    "before its first character to keep it as text",
}


def parse(marked: str, notation: re.Pattern[str]) -> Row:
    """A row from a text with markup."""
    row = spanned(*unmarked(marked, notation))
    row["is_markup"] = notation is EITHER
    return row


def unmarked(
    marked: str, notation: re.Pattern[str]
) -> tuple[str, list[Span], list[Attributes | None]]:
    """The plain text, with each slot's span in characters and its attributes."""
    # The markup itself may be several times as long as the words.
    check_length(len(marked), 10 * MAX_CHARACTERS)
    check_unicode(marked)
    text = ""
    spans: list[Span] = []
    attributes = []
    # Most texts have only the plainest markup, which one split takes apart.
    is_colon = notation is MASSIVE or (notation is not RASA and " : " in marked)
    parts = (_PLAIN_COLON if is_colon else _PLAIN_LINK).split(marked)
    if not _MAY_BE_MARKUP.search("".join(parts)):
        for at in range(1, len(parts), 3):
            words, label = parts[at + is_colon], parts[at + (not is_colon)]
            text += parts[at - 1] + words
            spans.append(Span(len(text) - len(words), len(text), label))
        return text + parts[-1], spans, []
    for words, label, details in _pieces(marked, notation):
        if label is not None:
            if not words.strip():
                raise DataError(f"the {label!r} slot has no words")
            start = len(text) + len(words) - len(words.lstrip())
            spans.append(Span(start, start + len(words.strip()), label))
            attributes.append(details)
        text += words
    return text, spans, attributes


def _pieces(
    marked: str, notation: re.Pattern[str]
) -> Iterator[tuple[str, str | None, Attributes | None]]:
    """Each run of words, with its label and attributes if it is a slot."""
    position = 0
    while match := notation.search(marked, position):
        yield marked[position : match.start()], None, None
        position, kind = match.end(), str(match.lastgroup)
        if kind in _CAUSES:
            raise DataError(_CAUSES[kind].format(marked[match.start() :][:40]))
        words = match[kind]
        if "\\" in words and kind != "escaped" and "escaped" in notation.groupindex:
            words = _ESCAPES.sub(r"\1", words)
        if kind == "escaped":
            yield words, None, None
        elif kind == "named":
            yield words.strip(), match["label"], None
        elif address := _URL.match(marked, position):
            if notation is RASA:
                raise DataError(
                    f"Rasa takes the link {match[0] + address[0]!r} for a slot; reword it"
                )
            position = address.end()
            yield f"[{words}]{address[0]}", None, None
        elif notation is EITHER and marked[position] == "(" and _SNIPS_SLOT.fullmatch(words):
            raise DataError(
                f"{marked[match.start() :][:40]!r} looks like Snips's notation, with the label "
                'first; write [words](label), or [words]{"entity": "label"} if these are the words'
            )
        else:
            entity, position = _entity(marked, position)
            yield words, *_label_and_attributes(entity)
    yield marked[position:], None, None


def _entity(marked: str, position: int) -> tuple[Any, int]:
    """What follows `[words]`: `(label)`, `(label:value)`, a JSON object or a list of them."""
    if marked[position] == "(":
        end = marked.find(")", position)
        if end < 0 or "[" in marked[position:end]:
            raise DataError(f"unclosed slot label near {marked[position:][:40]!r}")
        label, _, value = marked[position + 1 : end].partition(":")
        return {"entity": label, "value": value.strip()} if value.strip() else label, end + 1
    try:
        return json.JSONDecoder().raw_decode(marked, position)
    except (json.JSONDecodeError, RecursionError):
        raise DataError(f"the entity is not valid JSON: {marked[position:][:60]!r}") from None


def _label_and_attributes(entity: Any) -> tuple[str, Attributes | None]:
    if isinstance(entity, str) and entity.strip():
        return entity.strip(), None
    first, *others = entity if isinstance(entity, list) else [entity]
    label = first.pop("entity", None) if isinstance(first, dict) else None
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
    if not attributes and ":" not in words and label.isidentifier():
        return f"[{words}]({label})"
    known = {name: value for name, value in attributes.items() if value is not None}
    if not (known or _NOT_A_PLAIN_LABEL.search(label) or _SNIPS_SLOT.fullmatch(words)):
        return f"[{words}]({label})"
    first, *others = json.loads(known.pop("extra", "[{}]"))
    entity = {"entity": label, **known, **first}
    # Rasa ends the entity at the first closing bracket, even inside a string.
    return f"[{words}]" + _JSON_STRING.sub(
        lambda string: string[0].replace("}", r"\u007d").replace("]", r"\u005d"),
        to_json([entity, *others] if others else entity),
    )


def as_colon(words: str, label: str, attributes: Attributes) -> str:
    return f"[{label} : {words}]"


def render(
    row: Row,
    slot: Callable[[str, str, Attributes], str],
    escape: Callable[[str], str] = str,
) -> str:
    """The row's text with each slot drawn by `slot`, and all words passed through `escape`."""
    text, tokens = row.get("text") or " ".join(row["tokens"]), row["tokens"]
    spans, attributes = spans_of(tuple(row["slots"])), row.get("slot_attributes")
    if text == " ".join(tokens):
        starts = list(accumulate(map(len, tokens), initial=0))
        edges = [(starts[start] + start, starts[end] + end - 1) for start, end, _ in spans]
    else:
        utterance = Utterance.from_row(row)
        text, edges = utterance.text, [span[:2] for span in utterance.character_spans]
    position, pieces = 0, []
    for number, (start, end) in enumerate(edges):
        details = (attributes and attributes[number]) or {}
        marked = slot(escape(text[start:end]), spans[number].label, details)
        pieces += [escape(text[position:start]), marked]
        position = end
    return "".join([*pieces, escape(text[position:])])


def escape_brackets(text: str) -> str:
    return _TO_ESCAPE.sub(r"\\\g<0>", text) if _MAY_BE_MARKUP.search(text) else text
