"""Slot values that are listed apart from the rows."""

from typing import NamedTuple

# Each is a name and its examples.
Blocks = list[tuple[str, list[str]]]


class Lookups(NamedTuple):
    """One bot's. The languages keep them from another bot's rows, once sets are concatenated."""

    languages: list[str]
    tables: Blocks
    synonyms: Blocks
