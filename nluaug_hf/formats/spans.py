"""Slots as character offsets into a text, in the spellings of annotation tools and assistants."""

import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from ..core.errors import DataError
from ..core.rows import Row
from ..core.segmentation import icu_words, is_inside_word
from ..core.tags import Span
from ..core.utterance import MAX_CHARACTERS, Attributes, Utterance, check_length
from .tagging import spanned

_SPELLINGS = "{} {}_offset {}pos {}_char char_{} {}index {}_index {}_idx {}charindex"
# The keys of a span's start and end, in lower case.
_OFFSET_KEYS = [
    (spelling.format("start"), spelling.format("end")) for spelling in _SPELLINGS.split()
] + [("offset", "length"), ("start", "exclusive_end"), ("begin", "end")]
# LUIS's ends are the last character itself, not the place after it.
_INCLUSIVE_ENDS = ("endpos", "endcharindex")
_LABEL_KEYS = (
    *("label", "labels", "entity", "entityname", "entity_type", "entity_group"),
    *("slot", "slot_name", "category", "type", "tag"),
)
_WORDS_KEYS = ("text", "body", "word", "mention")


class Mention(NamedTuple):
    """A span as its file gives it. One with no offsets is found in the text by its `words`."""

    start: int | None
    end: int | None
    label: str
    words: str | None = None
    attributes: Attributes | None = None


def parse(text: str, cell: Any, ends_are_inclusive: bool = False, is_composed: bool = False) -> Row:
    """A row from a text and its spans.

    Args:
        text: The utterance.
        cell: Its spans, in any spelling that `mentions` knows.
        ends_are_inclusive: Whether a span's end is its last character.
        is_composed: Whether the file's offsets count a letter and its accent as one.
    """
    check_length(len(text))
    listed = mentions(cell)
    if ends_are_inclusive:
        listed = [each._replace(end=each.end and each.end + 1) for each in listed]
    if listed and not text.isascii():
        listed = _in_characters(text, listed, is_composed)
    placed: dict[Span, Attributes] = {}
    for mention in listed:
        span = _place(text, mention)
        attributes = dict(mention.attributes or {})
        # Wit has the value in quotes.
        value = (attributes.get("value") or "").strip('"')
        if value.split() == text[span.start : span.end].strip('"').split():
            attributes.pop("value", None)
        placed.setdefault(span, attributes)
    spans = sorted(placed)
    for left, right in pairwise(spans):
        if right.start < left.end:
            both = (f"{text[start:end]!r} ({label})" for start, end, label in (left, right))
            raise DataError(f"the spans {' and '.join(both)} overlap; a word can have one slot")
    return spanned(text, spans, [placed[span] for span in spans])


def mentions(cell: Any) -> list[Mention]:
    """Read a list of `[start, end, label]` or of objects, or a dict from labels to their words."""
    if isinstance(cell, dict):
        if cell and all(isinstance(column, list) for column in cell.values()) and _keys_in(cell):
            # `datasets` may hold a list of objects as an object of lists.
            cell = [dict(zip(cell, row, strict=False)) for row in zip(*cell.values(), strict=False)]
        elif key := _wrapper_in(cell):
            return mentions(cell[key])
        else:
            cell = [item for label, words in cell.items() for item in _labelled(label, words)]
    if not isinstance(cell, list | tuple | None):
        raise DataError(f"expected a list of spans, not {str(cell)[:60]!r}")
    return [mention for item in cell or () for mention in _mentions_in(item)]


def _labelled(label: str, given: Any) -> list[dict[str, Any]]:
    """What a dict has under a label: words, a span, or as in CLUENER `{words: [[start, end]]}`."""
    if not isinstance(given, dict):
        return [] if given is None else [{"label": label, "text": given}]
    if given and all(isinstance(pairs, list) for pairs in given.values()):
        return [
            {"label": label, "text": words, "span": pair}
            for words, pairs in given.items()
            for pair in pairs
        ]
    return [{"label": label, **given}]


def _mentions_in(item: Any) -> list[Mention]:
    if isinstance(item, list | tuple) and len(item) in (3, 4):
        item = dict(zip(("start", "end", "label", "text"), item, strict=False))
    if not isinstance(item, dict):
        raise DataError(f"{str(item)[:60]!r} is not a span, such as [0, 4, 'city']")
    item = _lowered(item)
    if item.get("answer") in ("reject", "ignore"):
        # Prodigy's verdict on this span alone.
        return []
    if not _keys_in(item):
        item |= _nested_offsets(item)
    if _has_words_as_entity(item):
        item["text"] = item.pop("entity")
    words = next((item[key] for key in _WORDS_KEYS if isinstance(item.get(key), str)), None)
    attributes: Attributes = {
        name: str(item[name])
        for name in ("role", "group", "value")
        if isinstance(item.get(name), str | int)
    }
    start = end = None
    if keys := _keys_in(item):
        start, end = _offset(item[keys[0]]), _offset(item[keys[1]])
        end += start if keys[1] == "length" else keys[1] in _INCLUSIVE_ENDS
    elif not (words := words or attributes.get("value")):
        raise DataError(f"the span {str(item)[:60]} has no start and end")
    named = next((item[key] for key in _LABEL_KEYS if key in item), None)
    labels = named if isinstance(named, list) else [named]
    if not labels or not all(isinstance(name, str | int) and str(name).strip() for name in labels):
        raise DataError(f"the span {str(item)[:60]} has no label")
    if "body" in item:
        # Wit writes `entity:role`, and repeats the entity where there is no role.
        entity, _, role = str(labels[0]).partition(":")
        labels = [entity]
        if role not in ("", entity.removeprefix("wit$")):
            attributes["role"] = role
    return [Mention(start, end, str(label).strip(), words, attributes) for label in labels]


def _lowered(item: Mapping[Any, Any]) -> dict[str, Any]:
    return {str(key).lower(): value for key, value in item.items() if value not in (None, "")}


def _nested_offsets(item: Mapping[str, Any]) -> Mapping[str, Any]:
    """NLU++ and Watson give a pair, DataTurks a list with one object, and others an object."""
    pair = item.get("span" if "text" in item else "location")
    if isinstance(pair, list) and len(pair) == 2:
        return {"start": pair[0], "end": pair[1]}
    for key, inner in item.items():
        if key == "points" and isinstance(inner, list) and len(inner) == 1:
            inner = inner[0]
        if not isinstance(inner, dict) or key == "value":
            continue
        # Protobuf's JSON leaves out a start of 0.
        if _keys_in(offsets := {"startindex": 0} | _lowered(inner)):
            return offsets
    return {}


def _has_words_as_entity(item: Mapping[str, Any]) -> bool:
    """Beside a `type`, `entity` is the span's words, unless another key has those."""
    return (
        isinstance(item.get("entity"), str)
        and ("type" in item or "entity_type" in item)
        and item.keys().isdisjoint((*_WORDS_KEYS, "value"))
    )


def _wrapper_in(cell: Mapping[str, Any]) -> str | None:
    """spaCy keeps its spans under one of these keys."""
    return next((key for key in ("entities", "sc") if key in cell), None)


def _keys_in(item: Mapping[str, Any]) -> tuple[str, str] | None:
    return next((keys for keys in _OFFSET_KEYS if keys[0] in item and keys[1] in item), None)


def _offset(value: Any) -> int:
    digits = str(value).strip().removesuffix(".0")
    if not digits.isdecimal() or len(digits) > 9:
        raise DataError(f"a span's offsets must be whole numbers from 0, not {str(value)[:20]!r}")
    return int(digits)


def _place(text: str, mention: Mention) -> Span:
    """The span without the spaces at its ends, checked against the words that it stores."""
    start, end, label, words, _ = mention
    if start is None or end is None:
        start = _only_place(text, words or "", label)
        end = start + len(words or "")
    elif words is not None and _letters(text[start:end]) != _letters(words):
        if _letters(text[start : end + 1]) != _letters(words):
            raise DataError(
                f"the {label!r} span is {words!r}, but characters {start} to {end} are "
                f"{text[start:end]!r}; the text has changed, or the offsets count something else"
            )
        end += 1
    covered = text[start:end]
    if end > len(text) or not covered.strip():
        where = f"past the text's {len(text)}" if end > len(text) else "which hold no word"
        raise DataError(f"the {label!r} span has characters {start} to {end}, {where}")
    if words is None and _is_shifted(text, start, end):
        raise DataError(
            f"the {label!r} span {covered!r} is off its words by a few characters; the text has "
            "changed since it was labelled"
        )
    start += len(covered) - len(covered.lstrip())
    return Span(start, start + len(covered.strip()), label)


def _is_shifted(text: str, start: int, end: int) -> bool:
    """Whether both edges are out of place, and a small move would put them around whole words."""
    cuts = _cuts(text, start), _cuts(text, end)
    if not (
        any(cuts) and (cuts[0] or text[start].isspace()) and (cuts[1] or text[end - 1].isspace())
    ):
        return False
    moves = range(max(-2, -start), min(2, len(text) - end) + 1)
    return any(not (_cuts(text, start + move) or _cuts(text, end + move)) for move in moves)


def _letters(words: str) -> str:
    return _composed("".join(words.casefold().split()))


def _only_place(text: str, words: str, label: str) -> int:
    places = [at for at in range(len(text)) if text.startswith(words, at)]
    if len(places) > 1:
        places = [at for at in places if not (_cuts(text, at) or _cuts(text, at + len(words)))]
    if len(places) != 1:
        raise DataError(
            f"the {label!r} slot has no offsets, and {words!r} is in the text {len(places)} times"
        )
    return places[0]


def _cuts(text: str, edge: int | None) -> bool:
    return edge is not None and 0 < edge < len(text) and is_inside_word(text[edge - 1], text[edge])


def utf16_offsets(text: str) -> list[int]:
    """The offset of each character, and of the text's end, where an emoji counts as two."""
    return [0, *accumulate(1 + (character > "\uffff") for character in text)]


def _in_characters(text: str, listed: list[Mention], is_composed: bool) -> list[Mention]:
    """The offsets may count something else. The count that fits the words best is taken."""
    counts = [listed]
    if not unicodedata.is_normalized("NFC", text):
        counts.insert(0 if is_composed else 1, _from_composed(text, listed))
    if max(text) > "\uffff":
        # Tools written in JavaScript count UTF-16 units.
        position: dict[int | None, int | None] = {None: None}
        position |= {unit: at for at, unit in enumerate(utf16_offsets(text))}
        if all(each.start in position and each.end in position for each in listed):
            counts.append(_moved(listed, position.get))
    return max(counts, key=partial(_fit, text)) if len(counts) > 1 else listed


def _moved(listed: Sequence[Mention], move: Callable[[int], int | None]) -> list[Mention]:
    return [m._replace(start=m.start and move(m.start), end=m.end and move(m.end)) for m in listed]


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _from_composed(text: str, listed: Sequence[Mention]) -> list[Mention]:
    """For offsets that count `é` as one character, in a text that has `e` and then the accent."""
    length = len(_composed(text))

    def move(offset: int) -> int:
        after = bisect_right(range(len(text) + 1), offset, key=lambda at: len(_composed(text[:at])))
        return after - 1 + max(offset - length, 0)

    return _moved(listed, move)


def _fit(text: str, listed: Sequence[Mention]) -> tuple[int, ...]:
    """Higher where more spans have their stored value, and their edges at those of words."""
    try:
        pairs = [(mention, _place(text, mention)) for mention in listed]
    except DataError:
        return (-1,)
    words = icu_words(text)
    starts, ends = {start for start, _ in words}, {end for _, end in words}
    values = sum((m.attributes or {}).get("value") == text[s.start : s.end] for m, s in pairs)
    whole = sum((span.start in starts) + (span.end in ends) for _, span in pairs)
    return values, whole, sum(mention[:2] == span[:2] for mention, span in pairs)


def counting_in(sample: Sequence[tuple[str, Sequence[Mention]]]) -> tuple[bool, bool]:
    """A file's `ends_are_inclusive` and `is_composed`, as `parse` takes them.

    Args:
        sample: Some texts with their spans.
    """
    fits = [
        (_fit(text, _from_composed(text, listed)), _fit(text, listed))
        for text, listed in sample
        if len(text) <= MAX_CHARACTERS and not unicodedata.is_normalized("NFC", text)
    ]
    is_composed = sum((composed > plain) - (composed < plain) for composed, plain in fits) > 0
    counted = [(_composed(text), listed) for text, listed in sample] if is_composed else sample
    return _has_inclusive_ends(counted), is_composed


def _has_inclusive_ends(sample: Iterable[tuple[str, Sequence[Mention]]]) -> bool:
    """Whether a file's spans end on their last character. Raises if they count no characters."""
    bare = [
        (text, each.start, each.end)
        for text, listed in sample
        for each in listed
        if each.words is None and each.end is not None and max(text, default="") <= "\uffff"
    ]
    later = [_cuts(text, start) for text, start, _ in bare if start]
    if len(later) >= 3 and sum(later) * 3 > len(later) * 2:
        raise DataError(
            "most spans start inside a word, so their offsets do not count the text's characters "
            "from 0. Give character offsets, or a tag for each word"
        )
    cut = sum(_cuts(text, end) for text, _, end in bare)
    cut_one_later = sum(_cuts(text, end + 1) or end >= len(text) for text, _, end in bare)
    return cut >= 3 and cut * 2 > len(bare) and cut_one_later * 10 <= len(bare)


def from_pieces(pieces: Iterable[tuple[str, str | None]]) -> dict[str, Any]:
    """A `text` and its `entities`, from the text's pieces, each with its label or None."""
    text, entities = "", []
    for words, label in pieces:
        if label and words.strip():
            entities.append(
                {"start": len(text), "end": len(text + words), "label": label, "text": words}
            )
        text += words
    return {"text": text, "entities": entities}


def from_snips(utterance: Mapping[str, Any]) -> dict[str, Any]:
    # The files of the Snips benchmark have the slot's name under `entity`.
    return from_pieces(
        (p["text"], p.get("slot_name") or p.get("entity")) for p in utterance["data"]
    )


def as_objects(utterance: Utterance) -> list[dict[str, Any]]:
    """Each slot's `start`, `end`, `label` and `text`, and any `role`, `group` and `value`."""
    objects = []
    for number, (start, end, label) in enumerate(utterance.character_spans):
        given = (utterance.attributes and utterance.attributes[number]) or {}
        attributes = {name: given[name] for name in ("role", "group", "value") if given.get(name)}
        words = utterance.text[start:end]
        objects.append({"start": start, "end": end, "label": label, "text": words, **attributes})
    return objects


def spelt_like(model: Any, utterance: Utterance, ends_are_inclusive: bool = False) -> Any:
    """The utterance's spans in the spelling of `model`, which is a cell with at least one span."""
    objects = [span | {"end": span["end"] - ends_are_inclusive} for span in as_objects(utterance)]
    if not isinstance(model, dict):
        return [_item_like(model[0], span) for span in objects]
    if key := _wrapper_in(model):
        return model | {key: spelt_like(model[key], utterance, ends_are_inclusive)}
    if not _keys_in(model):
        raise DataError("Slots in a dict cannot be rewritten. Give a list of spans.")
    items = [_item_like({key: cells[0] for key, cells in model.items()}, span) for span in objects]
    return {key: [item[key] for item in items] for key in model}


def _item_like(model: Any, span: dict[str, Any]) -> Any:
    if not isinstance(model, dict):
        cast = str if isinstance(model[0], str) else int
        return [cast(span["start"]), cast(span["end"]), span["label"], span["text"]][: len(model)]
    given = _lowered(model)
    if not _keys_in(given) and _nested_offsets(given):
        raise DataError("These spans cannot be rewritten. Give each a start and an end.")
    first, last = _keys_in(given) or ("start", "end")
    cells = dict.fromkeys(("value", *_WORDS_KEYS), span["text"]) | span
    if _has_words_as_entity(given):
        cells["entity"] = span["text"]
        del given["entity"]
    label = next(key for key in _LABEL_KEYS if key in given)
    cells |= {
        first: span["start"],
        last: span["end"] - (span["start"] if last == "length" else last in _INCLUSIVE_ENDS),
        label: [span["label"]] if isinstance(given[label], list) else span["label"],
    }
    return {key: cells.get(key.lower()) for key in model}
