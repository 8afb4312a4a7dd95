"""Records that hold several examples of one intent: in a list, in one cell or across columns."""

import re
from collections import Counter
from typing import Any

from ...core.errors import DataError
from ...core.text_files import to_json
from .. import spans
from ..base import Record, has_keys, record_or_error
from . import cells, doubts
from .contents import Holds, held_by
from .headings import candidates, key_of, option
from .stream import RecordStream
from .survey import Survey

# A separator counts outside brackets, since a slot's words or label may have one.
_OUTSIDE = r"(?![^\[({]{0,200}[\])}])"
_PARTING = "|\n;｜；"
# These are as often part of one utterance. A slash counts only after a letter.
_PUNCTUATION = ",，、/"
# Between spaces, any symbol may part examples, unless it ends a clause or is said, as `&` is.
_SYMBOL = r""" [^\w\s.?!:'"|;,()\[\]{}&+=$€£%\u2600-\U0010ffff]{1,4} """
_MARK = re.compile(rf"(?:[{_PARTING}{_PUNCTUATION}](?<![\W\d]/)|{_SYMBOL}){_OUTSIDE}")
_BULLET = re.compile(r"^\s*([-*•]|\d+[.)])\s+")
_OTHER_WORDING = re.compile(r"(alternat\w+|paraphrase|rephrasing|variant|variation|unnamed)s?")
_COUNT = re.compile(r"^(other|more|alt\w*?|additional|extra|similar|second)_|[_#]*\d+$|_[a-e]$")


def as_record(item: Any) -> Any:
    """An object, a text, a `[text, labels]` pair or Snips's pieces, as named fields."""
    if has_keys(item, "data") and isinstance(item["data"], list) and len(item) == 1:
        return record_or_error("a Snips utterance", spans.from_snips, item)
    if isinstance(item, dict | DataError | None):
        return item
    if isinstance(item, str):
        return {"text": item}
    if isinstance(item, list) and len(item) == 2 and isinstance(item[0], str | list):
        return {"text": item[0], **(item[1] if isinstance(item[1], dict) else {"label": item[1]})}
    return DataError(f"expected an object or a [text, labels] pair, not {to_json(item)[:60]}")


def _is_plural(name: str) -> bool:
    return key_of(name).endswith("s") and not key_of(name).endswith("says")


def reshape(stream: RecordStream) -> None:
    if stream.is_own or not stream.chosen.get("examples", True):
        return
    named = candidates("text", stream.names, stream.chosen)
    more = [name for name in stream.names if name not in named[:1] and _holds_more(stream, name)]
    listed = [n for n in named if (n == named[0] or _is_plural(n)) and _lists_texts(stream, n)]
    columns = list(dict.fromkeys((listed or named)[:1] + more))
    # An intent's list of examples often goes under its `name`, beside a broader `category`.
    names = [name for name in stream.names if listed and key_of(name) in ("name", "display_name")]
    intent = stream.named("intent")
    if names and "intent" not in stream.chosen and not re.match("intent|tag", key_of(intent or "")):
        intent = names[0]
    separators = {name: _separator(stream, name, intent) for name in columns if name not in listed}
    if not (listed or more or any(separators.values())):
        return
    if not listed and len(named) > 1:
        # Only one of them is left after reshaping, too late to ask.
        survey = Survey(stream.chosen, stream.intake.labels_unread)
        survey.add([{name: record.get(name) for name in named} for record in stream.sample])
        doubts.check(survey, survey.plan(), ["text"])

    # A list or an object beside the examples, such as the bot's replies, cannot belong to each.
    nested = {name for r in stream.sample for name in r if isinstance(r[name], list | dict)}
    dropped = {*columns, *named, *nested, intent}
    stream.intake.ignored.update(n for n in nested - {*columns, intent} if stream.texts(n))

    def examples_in(record: Record) -> list[Any]:
        shared = {name: cell for name, cell in record.items() if name not in dropped}
        shared |= {"intent": record.get(intent)} if intent else {}
        items = (i for name in columns for i in _items(record.get(name), separators.get(name)))
        return [shared | each if type(each) is dict else each for each in map(as_record, items)]

    stream.chosen = {f: n for f, n in stream.chosen.items() if n not in (*columns, intent) or not n}
    stream.reshape("an intent's examples", examples_in, "intents that have no example")


def _holds_more(stream: RecordStream, name: str) -> bool:
    """As `utterance 2`, `other examples` and `paraphrases` do."""
    stem = _COUNT.sub("", key_of(name))
    if name in stream.chosen.values() or stream.named("tokens"):
        return False
    if _OTHER_WORDING.fullmatch(stem):
        # pandas calls a column with no name `Unnamed: 2`, and it may as well hold remarks.
        is_meant = stem != "unnamed" or _has_own_rows(stream, stream.named("intent"))
        return is_meant and any(" " in text for text in stream.texts(name))
    own = {"text": stream.chosen["text"]} if "text" in stream.chosen else {}
    is_text = candidates("text", [stem], {}) or candidates("text", [stem], own)
    is_number = held_by(stream.texts(name)[:20]) is Holds.NUMBER
    return stem not in (key_of(name), "data", "content") and bool(is_text) and not is_number


def _lists_texts(stream: RecordStream, name: str) -> bool:
    """A list beside tags is one utterance's tokens, and so may be one of single words."""
    found = list(map(cells.unpacked, cells.filled(stream.sample, name)[:200]))
    lists = [cell for cell in found if isinstance(cell, list)]
    others = candidates("slots", stream.names, stream.chosen) if lists else ()
    beside = {held_by(cells.filled(stream.sample, other), True) for other in others}
    if beside & {Holds.TAGS, Holds.NUMBERS}:
        return False
    has_texts = any(not isinstance(i, str) or " " in i.strip() for cell in lists for i in cell)
    is_said = _is_plural(name) or "examples" in stream.chosen
    is_group = _has_own_rows(stream, stream.named("intent"))
    return len(lists) * 2 > len(found) and (has_texts or is_said or is_group)


def _has_own_rows(stream: RecordStream, intent: str | None) -> bool:
    """Whether most intents have just one row."""
    return len(set(stream.texts(intent))) * 2 > len(stream.sample)


def _separator(stream: RecordStream, name: str, intent: str | None) -> re.Pattern[str] | None:
    """What parts the examples in a column's cells. Raises where it may as well be punctuation."""
    texts, is_said = stream.texts(name), "examples" in stream.chosen
    if not (is_said or intent) or stream.intake.labels_unread:
        return None
    has_own_rows, is_plural = _has_own_rows(stream, intent), _is_plural(name)
    counts = Counter(mark for text in texts for mark in dict.fromkeys(_MARK.findall(text)))

    def may_be_list(mark: str) -> bool:
        count = counts[mark] if len(texts) > 1 else 0
        is_usual = count > len(texts) * (0.1 if mark in ("|", " / ") else 0.5)
        if mark in _PUNCTUATION:
            return is_usual and has_own_rows and (is_plural or mark == "/")
        return is_usual or (has_own_rows and (is_plural or count > 1))

    marks = sorted(counts, key=lambda m: (m in _PUNCTUATION, -counts[m], m not in _PARTING))
    for mark in [*filter(may_be_list, marks), *marks * is_said]:
        is_list = is_plural and (has_own_rows or counts[mark] * 2 > len(texts))
        if is_said or (is_list and mark in _PARTING):
            return re.compile(f"(?:[|\n]|{re.escape(mark)}){_OUTSIDE}")
        cell = next(text for text in texts if mark in text)
        raise DataError(
            f"{stream.source}: {name!r} may have several examples in a cell, parted by "
            f"{mark!r}: {cell!r:.60}. If so, pass {option(examples=name)}; if each cell "
            f"is one utterance, {option(examples=None)}"
        )
    return None


def _items(cell: Any, separator: re.Pattern[str] | None) -> list[Any]:
    if isinstance(cell := cells.unpacked(cell), list):
        return [item for item in cell if not cells.is_empty(item)]
    text = cells.string("text", cell) or ""
    parts = [_BULLET.sub("", part) for part in separator.split(text)] if separator else [text]
    return list(filter(str.strip, parts))
