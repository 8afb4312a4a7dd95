"""A Rasa bot's lookup tables and synonyms, which travel with its rows."""

from typing import NamedTuple

from datasets import Dataset

from . import notes
from .formats.base import Layout
from .tables import Rows

# Each is a name and its examples.
Blocks = list[tuple[str, list[str]]]


class Lookups(NamedTuple):
    """One bot's. The languages keep them from another bot's rows, once sets are concatenated."""

    languages: list[str]
    tables: Blocks
    synonyms: Blocks


def move_from_layout(layout: Layout, rows: Dataset) -> None:
    tables, synonyms = layout.pop("lookup", []), layout.pop("synonym", [])
    if tables or synonyms:
        notes.write(rows.info, "lookups", [sorted(rows.unique("language")), tables, synonyms])


def lookups_of(rows: Rows) -> list[Lookups]:
    return [Lookups(*stored) for stored in notes.read_all(rows.info, "lookups")]
