"""A Rasa bot's lookup tables and synonyms, which travel with its rows."""

from datasets import Dataset

from ..formats.base import Layout
from ..operations.listed import Lookups
from . import notes
from .tables import Rows


def move_from_layout(layout: Layout, rows: Dataset) -> None:
    tables, synonyms = layout.pop("lookup", []), layout.pop("synonym", [])
    if tables or synonyms:
        notes.write(rows.info, "lookups", [sorted(rows.unique("language")), tables, synonyms])


def lookups_of(rows: Rows) -> list[Lookups]:
    return [Lookups(*stored) for stored in notes.read_all(rows.info, "lookups")]
