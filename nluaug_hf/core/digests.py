"""Digests that name rows in ids and records, which must not hold the words themselves."""

import re
from collections.abc import Iterable

from .files import digest
from .rows import Row, wording

# A reader adds `~1` to an id that occurs twice.
_STAMP = re.compile(r"@([0-9a-f]{8,12})(?:~\d+)*$")


def digest_of(row: Row) -> str:
    return digest(wording(row))[:12]


def stamp_for(wordings: Iterable[str]) -> str:
    """Names the gold rows that a variant could draw on. Its id ends in `@` and this."""
    return digest(sorted(set(wordings)))[:8]


def stamp_in(id: str) -> str | None:
    """What follows the `@` of a variant's id, or of a translation's `source_id`."""
    match = _STAMP.search(id)
    return match[1] if match else None
