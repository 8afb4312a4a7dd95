"""What a loaded set remembers besides its rows, such as the files that `save` must not replace.

It is kept in memory. The set's description, which `datasets` carries through every transform and
joins on concatenation, holds only a digest that points to it. So `save_to_disk` and `push_to_hub`
give away no path and none of a bot's other content.
"""

import json
import logging
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from ..core.errors import UsageError
from ..core.files import StrPath, digest
from ..formats.base import Layout
from ..operations.listed import Lookups
from .tables import Rows

logger = logging.getLogger(__name__)

_LINE = re.compile(r"^nluaug-hf ([\w ]+): (.*)\n?", re.MULTILINE)
_POINTER, _POINTER_TO_LOOKUPS = "origin", "origin with lookups"


@dataclass
class Origin:
    """A concatenated set has the entries of all its parts."""

    sources: list[str] = field(default_factory=list)
    layouts: list[Layout] = field(default_factory=list)
    lookups: list[Lookups] = field(default_factory=list)
    summaries: list[dict[str, Any]] = field(default_factory=list)


_ORIGINS: dict[str, Origin] = {}
# By object, since any transform makes a new set, which the call no longer rebuilds.
_CALLS: WeakKeyDictionary[Rows, str] = WeakKeyDictionary()


def origin_of(rows: Rows) -> Origin:
    whole = Origin()
    for kind, value in dict.fromkeys(_LINE.findall(rows.info.description)):
        if kind == _POINTER_TO_LOOKUPS and value not in _ORIGINS:
            logger.warning(
                "Another program loaded these rows, so their bot's lookup tables and synonyms are "
                "not here. To use them, load the bot itself."
            )
            # So that it is said once.
            _ORIGINS[value] = Origin()
        is_pointer = kind in (_POINTER, _POINTER_TO_LOOKUPS)
        part = _ORIGINS.get(value, Origin()) if is_pointer else _from_version_1(kind, value)
        for name, entries in vars(part).items():
            getattr(whole, name).extend(e for e in entries if e not in getattr(whole, name))
    return whole


def _from_version_1(kind: str, text: str) -> Origin:
    """Sets that were stored in format version 1 have these facts in the description itself."""
    if kind == "lookups":
        return Origin(lookups=[Lookups(*json.loads(text))])
    name = {"layout": "layouts", "summary": "summaries"}.get(kind)
    return Origin(**{name: [json.loads(text)]}) if name else Origin()


def remember(rows: Rows, **facts: Any) -> None:
    """Replace these fields of the set's origin."""
    origin = replace(origin_of(rows), **facts)
    key = digest(vars(origin))
    _ORIGINS[key] = origin
    pointer = f"nluaug-hf {_POINTER_TO_LOOKUPS if origin.lookups else _POINTER}: {key}"
    rows.info.description = f"{_LINE.sub('', rows.info.description).strip()}\n{pointer}".strip()


def spell_call(function: str, *given: str, **arguments: Any) -> str:
    named = [f"{name}={value!r}" for name, value in arguments.items() if value is not None]
    return f"nlu.{function}({', '.join([*given, *named])})"


def record_call(rows: Rows, call: str | None) -> None:
    if call:
        _CALLS[rows] = call


def call_of(rows: Rows) -> str | None:
    """The Python call that rebuilds this very set, if there is one."""
    return _CALLS.get(rows)


def refuse_source(output: Path, splits: Iterable[Rows]) -> None:
    """Refuse an output that is a source file or a folder that holds one."""
    refuse_inputs(output, (name for rows in splits for name in origin_of(rows).sources))


def refuse_inputs(output: Path, inputs: Iterable[StrPath]) -> None:
    """Refuse an output that is one of these files or a folder that holds one."""
    for source in (Path(name).expanduser().resolve() for name in inputs):
        is_same = output.exists() and source.exists() and output.samefile(source)
        if is_same or source.is_relative_to(output.resolve()):
            raise UsageError(
                f"{output} holds the source, which is never overwritten. Choose another path."
            )
