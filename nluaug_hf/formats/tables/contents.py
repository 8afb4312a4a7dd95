"""What a column holds, judged by a sample of its cells."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from typing import Any

from ...core.errors import DataError
from ...core.tags import is_tag
from .. import spans
from . import cells

_TAG = re.compile(r"O|[BIELSU][-_].+")
_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?")
_MARKUP = re.compile(r"\[[^\[\]]+\](\([\w.-]+(:[^/)][^)]*)?\)|\{\s*\")|\[[\w./-]+ : [^\[\]]+\]")


class Holds(Enum):
    NOTHING = auto()
    TEXT = auto()
    MARKUP = auto()
    NUMBER = auto()
    TAGS = auto()
    SPANS = auto()
    # A list of strings, or scores by name.
    NAMES = auto()
    NUMBERS = auto()
    # Any other list or object.
    OBJECTS = auto()


def held_by(sample: Sequence[Any], is_named_as_slots: bool = False) -> Holds:
    """What most of these cells hold. None of them is empty.

    Args:
        sample: The cells.
        is_named_as_slots: Whether the column's name says that it holds slots. Tags in lower case
            and spans without offsets are then recognized too.
    """
    counts = Counter(_held(cells.unpacked(cell), is_named_as_slots) for cell in sample)
    if not counts:
        return Holds.NOTHING
    # A few damaged cells are then reported as bad rows.
    if counts[Holds.SPANS]:
        return Holds.SPANS
    # With one tag in each cell, the others may lack their prefix, as in `O`, `LOC`, `O`.
    outside = sum(cell == "O" for cell in sample)
    if counts[Holds.TAGS] * 2 >= len(sample) or outside * 4 > len(sample):
        return Holds.TAGS
    most = counts.most_common(1)[0][0]
    return Holds.MARKUP if most is Holds.TEXT and counts[Holds.MARKUP] else most


def _held(cell: Any, is_named_as_slots: bool) -> Holds:
    if not isinstance(cell, list | dict):
        text = str(cell).strip()
        if _NUMBER.fullmatch(text):
            return Holds.NUMBER
        if _are_tags(text.replace(",", " ").split(), is_named_as_slots):
            return Holds.TAGS
        return Holds.MARKUP if _MARKUP.search(text) else Holds.TEXT
    if isinstance(cell, dict):
        if "choices" in cell or all(isinstance(n, int | float | None) for n in cell.values()):
            return Holds.NAMES
    elif all(isinstance(item, int) for item in cell):
        return Holds.NUMBERS
    elif all(isinstance(item, str | None) for item in cell):
        is_tags = _are_tags(cell, is_named_as_slots) or ("O" in cell and len(cell) > 1)
        return Holds.TAGS if is_tags else Holds.NAMES
    try:
        listed = spans.mentions(cell)
    except DataError:
        return Holds.OBJECTS
    has_offsets = any(mention.start is not None for mention in listed)
    return Holds.SPANS if has_offsets or is_named_as_slots else Holds.OBJECTS


def _are_tags(items: Sequence[str | None], is_named_as_slots: bool) -> bool:
    if is_named_as_slots and "O" in items:
        return True
    # The intent `e-mail` has the form of a tag, so lower case needs more evidence.
    in_any_case = is_named_as_slots or (len(items) > 1 and "o" in items)
    tags = sum(bool(_TAG.fullmatch(item or "")) or (in_any_case and is_tag(item)) for item in items)
    return tags * 2 >= len(items) > 0
