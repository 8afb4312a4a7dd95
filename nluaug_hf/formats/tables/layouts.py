"""The layouts of known corpora and tools, which their columns' names give away."""

import re
from functools import partial
from typing import Any

from ..base import Placed, Record
from . import cells
from .contents import Holds, held_by
from .headings import has_word, key_of
from .stream import RecordStream

_SPEAKER = has_word("sender speaker role author from event type")
_BOTS = {"bot", "chatbot", "assistant", "system", "agent"}
# The parts of a span, each in a column. A number tells one slot of a row from the next.
_SLOT_PART = re.compile(
    r"(?P<label>(entity|slot|span)(_?(type|name|label))?)|"
    r"((entity|slot|span|char)_?)?((?P<text>value|(?<=.)text)|"
    r"((?P<start>start|begin)|(?P<end>end))(_?(offset|char|index|idx|pos))?)"
)


def has_verdicts(answers: list[Any]) -> bool:
    return bool(answers) and all(cell in ("accept", "reject", "ignore") for cell in answers)


def prodigy(stream: RecordStream) -> None:
    """Prodigy keeps the rows that were rejected, with the verdict in `answer`."""

    def accepted(record: Record) -> list[Record]:
        is_accepted = record.get("answer") not in ("reject", "ignore")
        return [{**record, "answer": None}] * is_accepted

    if has_verdicts(stream.texts("answer")):
        stream.reshape("a Prodigy task", accepted, "rows that were not accepted")


def chat_log(stream: RecordStream) -> None:
    """A log may have a row for each turn, the bot's too."""
    for name in stream.names if stream.intake.labels_unread else ():
        speakers = {text.lower() for text in stream.texts(name)}
        if _SPEAKER.search(key_of(name)) and speakers & _BOTS and speakers - _BOTS:
            stream.reshape("a turn", partial(_by_user, name), "rows that the bot said")


def _by_user(name: str, record: Record) -> list[Record]:
    return [] if str(record.get(name)).strip().lower() in _BOTS else [record]


def hwu(stream: RecordStream) -> None:
    """In HWU, `set` is one intent in the scenario `alarm` and another in `calendar`."""

    text, group, intent = map(stream.called, ("answer_annotation", "scenario", "intent"))

    def with_scenario(record: Record) -> list[Record]:
        scenario, name = (cells.string(column, record.get(column)) for column in (group, intent))
        is_whole = not (scenario and name) or name.startswith(f"{scenario}_")
        return [{**record, group: None, intent: name if is_whole else f"{scenario}_{name}"}]

    if text and not stream.is_own:
        stream.chosen.setdefault("text", text)
        if group and intent and "intent" not in stream.chosen:
            stream.reshape("a row of HWU", with_scenario)


def bitext(stream: RecordStream) -> None:
    """Bitext's `tags` are letters for a row's style, such as `BIL`, and no slots."""
    flags = set(stream.texts(stream.called("tags"))) if stream.called("intent") else set()
    if stream.called("category") and flags - {"O"} and re.fullmatch("[A-Z]+", "".join(flags)):
        stream.chosen.setdefault("slots", None)


def slot_columns(stream: RecordStream) -> None:
    """A slot spread over columns, as in Bitext. A text may come again with its next slot."""
    slots: dict[str, dict[str, str]] = {}
    for name in sorted(stream.names, key=len):
        found = _SLOT_PART.fullmatch(re.sub(r"_?\d+", "", key_of(name)))
        for part in (part for part, text in found.groupdict().items() if text) if found else ():
            slot = slots.setdefault(re.sub(r"\D", "", name), {})
            if part == "label" and key_of(slot.get(part, "")) in ("entity", "slot"):
                # Beside `entity_type`, `entity` is the slot's words.
                slot.setdefault("text", slot[part])
            slot[part] = name
    if (label := stream.called("label")) != stream.named("intent") and "start" in slots.get("", ()):
        slots[""] = ({"label": label} if label else {}) | slots[""]
    whole = [
        slot
        for slot in slots.values()
        if ({"label", "text"} <= slot.keys() or {"label", "start", "end"} <= slot.keys())
        and held_by(cells.filled(stream.sample, slot["label"])) in (Holds.TEXT, Holds.NOTHING)
    ]
    if not whole or stream.is_own or "slots" in stream.chosen or stream.intake.labels_unread:
        return
    parts = {name for slot in whole for name in slot.values()}
    key_columns = [stream.named(field) or "" for field in ("text", "intent", "split")]
    earlier: dict[str, list[Any]] = {}
    placed: list[Placed] = []
    for place, record in stream.placed:
        if type(record) is dict:
            spans = [{part: record.get(name) for part, name in slot.items()} for slot in whole]
            spans = [span for span in spans if not cells.is_empty(span)]
            known = earlier.setdefault(str(list(map(record.get, key_columns))), spans)
            if known and spans and spans[0] not in known:
                known += spans
                continue
            record = {name: record[name] for name in record if name not in parts}
            record["spans"] = known or spans
        placed.append((place, record))
    stream.chosen["slots"] = "spans"
    stream.replace(placed)
