"""From a format's entries to checked rows of the schema."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from ..core.errors import DataError, UsageError, listing
from ..core.files import digest
from ..core.rows import ORIGINAL, Row, identity, is_gold
from ..core.schema import UNKNOWN_LANGUAGE, as_typed, language_code
from ..core.tags import spans_of
from . import sidecar
from .base import Entry, Layout, Reading
from .discovery import Source, split_named

# Enough to show the pattern; a file that is all bad is refused quickly.
_MAX_PROBLEMS = 1000


class Reader:
    """Collects the bad rows of a whole corpus, and gives each good one a unique id."""

    def __init__(
        self,
        corpus: str,
        language: str | None = None,
        columns: Mapping[str, str] | None = None,
        skip_bad_rows: bool = False,
    ) -> None:
        self.corpus, self.language = corpus, language
        self.columns, self.skip_bad_rows = columns or {}, skip_bad_rows
        self.problems: list[str] = []
        self.layouts: dict[str, Layout] = {}
        self.ignored: set[str] = set()
        # The ids in use, alone and with their scope, and how often each was asked for.
        self._ids: Counter[object] = Counter()
        self._renamed: dict[object, str] = {}
        # Where each intent and slot label first occurs.
        self._labels: dict[tuple[str, str], str] = {}

    def parse(self, entries: Iterable[Entry]) -> Iterator[Row]:
        for place, parse in entries:
            try:
                row = parse()
                if row.get("language"):
                    row["language"] = language_code(row["language"])
                if split := row.get("split"):
                    row["split"] = split_named(split)
                    if not row["split"]:
                        raise DataError(f"unknown split {split!r}; use train, validation or test")
            except UsageError as error:
                self.problems.append(f"{place}: {error}")
                if len(self.problems) >= _MAX_PROBLEMS:
                    self.check()
            else:
                self._labels.setdefault(("intent", row.get("intent") or ""), place)
                for span in spans_of(tuple(row["slots"])):
                    self._labels.setdefault(("slot", span.label), place)
                yield row

    def read(self, source: Source) -> Iterator[Row]:
        split = source.split or "train"
        reading = Reading(self.columns, self.layouts.setdefault(split, {}), self.ignored)
        rows: Iterable[Row] = self.parse(source.format.read(source.path, reading))
        beside = sidecar.path_for(source.path, source.format)
        if beside.exists():
            rows = sidecar.restore(beside, list(rows))
        for row in rows:
            row["split"] = row.get("split") or split
            yield row

    def complete(self, row: Row) -> Row:
        """Fill in what the file did not say."""
        row["corpus"] = row.get("corpus") or self.corpus
        if row.get("language") in (None, UNKNOWN_LANGUAGE):
            row["language"] = self.language or UNKNOWN_LANGUAGE
        row["augmentation"] = row.get("augmentation") or ORIGINAL
        # The file's own ids stay, unless two rows of one split would have the same identity.
        scope = (row["split"], *identity(row["corpus"], row["language"], "")[:2])
        given = row.get("id")
        # A made id comes from the content, so that it survives edits elsewhere in the file.
        name = given or digest(row["language"], row["text"], row.get("intent"))[:12]
        row["id"] = name
        while ((scope, row["id"]) if given else row["id"]) in self._ids:
            self._ids[name] += 1
            row["id"] = f"{name}~{self._ids[name]}"
        self._ids[scope, row["id"]] = 1
        self._ids.setdefault(row["id"], 1)
        if given and row["id"] != name:
            self._renamed[scope, name] = row["id"]
        if is_gold(row) or not row.get("source_id"):
            row["source_id"] = row["id"]
        else:
            # Variants follow their source in a file, so theirs is the latest row with that id.
            row["source_id"] = self._renamed.get((scope, row["source_id"]), row["source_id"])
        return row

    def look_alikes(self) -> list[str]:
        """Labels that differ only as typing does. Whether they are one is for the user to say."""
        spellings: dict[tuple[str, str], list[str]] = {}
        for (kind, label), place in self._labels.items():
            spellings.setdefault((kind, as_typed(label)), []).append(f"{label!r} ({place})")
        return [" and ".join(found) for found in spellings.values() if len(found) > 1]

    def check(self) -> None:
        if self.problems and not self.skip_bad_rows:
            advice = "Fix these rows, or leave them out with skip_bad_rows=True (--skip-bad-rows)."
            raise listing(self.problems, advice)
