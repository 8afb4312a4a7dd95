"""Files whose names only hint at a split, such as `faq_test.yml`. Their intents settle it."""

from pathlib import Path

from .discovery import DataFile
from .reader import Reader
from .splits import hinted_split, plain_split
from .tables.headings import Chosen


def with_hinted_splits(folder: Path, sources: list[DataFile], columns: Chosen) -> list[DataFile]:
    """A test set has the other files' intents, and `book_test_drive.yml` brings its own.

    Args:
        folder: What the user named.
        sources: What `discover` found there.
        columns: The user's own column names.
    """
    has_train = any(source.split == "train" for source in sources)
    hints = {
        source: hint
        for source in sources
        if source.path.is_relative_to(folder)
        and (hint := hinted_split((name := source.path.relative_to(folder)).as_posix()))
        and (source.split is None or not (has_train or any(map(plain_split, name.parts))))
    }
    others = [source for source in sources if source not in hints]
    if not (hints and others):
        return sources

    def intents_in(source: DataFile) -> set[str | None]:
        rows = Reader("", columns=columns, skip_bad_rows=True).read(source._replace(split=None))
        return {row.get("intent") for row in rows if row["split"] == "train"}

    learnt = set().union(*(intents_in(each) for each in others if each.split in (None, "train")))

    def settled(source: DataFile) -> DataFile:
        intents = intents_in(source)
        if any(hinted_split(intent or "") for intent in intents - learnt):
            # The file is named after one of its intents.
            return source._replace(split=None)
        is_held_out = len(intents & learnt) * 2 > len(intents)
        return source._replace(split=source.split or hints[source]) if is_held_out else source

    return [settled(source) if source in hints else source for source in sources]
