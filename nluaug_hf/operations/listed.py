"""Slot values that are listed apart from the rows."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any, NamedTuple

from ..core.errors import DataError
from ..core.files import digest
from ..core.schema import as_typed
from ..core.utterance import check_unicode

MAX_VALUES = 1_000_000
MAX_VALUE_CHARACTERS = 500
# Where it was found, the label, and the value.
Entries = Iterator[tuple[str, Any, Any]]
# Each is a name and its examples.
Blocks = list[tuple[str, list[str]]]


class Lookups(NamedTuple):
    """A bot's lookup tables and synonyms. They serve only rows in the bot's `languages`."""

    languages: list[str]
    tables: Blocks
    synonyms: Blocks


@dataclass(frozen=True, repr=False)
class ValueLists:
    """The user's values by label. Its repr names no value, since records may be published."""

    by_label: tuple[tuple[str, tuple[str, ...]], ...]
    path: str | None = None

    def __repr__(self) -> str:
        count = sum(len(values) for _, values in self.by_label)
        return f"{count} listed ({digest(self.by_label)[:12]})"


def labels_named(name: str, labels: Collection[str]) -> list[str]:
    """Those that a list of this name serves: by the label, or as it may be typed, or its end."""
    for key in (str, as_typed, lambda label: as_typed(last_part(label))):
        wanted = name if key is str else as_typed(name)
        if named := [label for label in labels if key(label) == wanted]:
            return named
    return []


def last_part(label: str) -> str:
    return label.rpartition(".")[2]


def collected(entries: Entries, source: object) -> tuple[tuple[str, tuple[str, ...]], ...]:
    lists: dict[str, dict[str, None]] = {}
    for count, (place, label, value) in enumerate(entries, start=1):
        if count > MAX_VALUES:
            raise DataError(f"{source}: more than {MAX_VALUES:,} values, which is the limit")
        if isinstance(value, bool) or not isinstance(value, str | Real | None):
            raise DataError(f"{place}: a value of {label!r} must be text, not {value!r}")
        # A spreadsheet's empty cell reaches Python as None or NaN.
        text = "" if value is None or value != value else " ".join(str(value).split())
        if not text:
            continue
        if not isinstance(label, str) or not label.strip():
            raise DataError(f"{place}: {text[:40]!r} has no label")
        if len(text) > MAX_VALUE_CHARACTERS:
            raise DataError(
                f"{place}: a value has {len(text):,} characters; "
                f"the limit is {MAX_VALUE_CHARACTERS}"
            )
        check_unicode(text)
        lists.setdefault(label.strip(), {})[text] = None
    if not lists:
        raise DataError(f"{source}: found no values")
    return tuple((label, tuple(values)) for label, values in sorted(lists.items()))


def entries_of(lists: object, place: object) -> Entries:
    if not isinstance(lists, Mapping):
        raise DataError(f"{place}: expected each label with its list of values")
    for label, values in lists.items():
        if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
            raise DataError(f"{place}: {label!r} needs a list of values, not {values!r:.60}")
        # A set's order changes from one run of Python to the next.
        for value in sorted(values, key=str) if isinstance(values, set | frozenset) else values:
            yield str(place), label, value
