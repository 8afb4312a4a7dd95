"""From a format's entries to checked rows of the schema."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from ..core.errors import DataError, UsageError, listing
from ..core.files import digest
from ..core.rows import ORIGINAL, Role, Row, identity, is_gold, role_of
from ..core.schema import SPLITS, UNKNOWN_LANGUAGE, language_code
from . import notes, sidecar
from .base import MADE_FROM, NOTE, Entry, Intake, Layout, expecting
from .discovery import DataFile
from .labels import Labels
from .splits import settled, split_of_cell
from .tables.headings import Chosen

# Enough to show the pattern; a file that is all bad is refused quickly.
_MAX_PROBLEMS = 1000


@lru_cache
def language_named(name: str) -> str:
    try:
        return language_code(name)
    except UsageError:
        # No ISO code, but it still keeps one language's rows apart from another's.
        return str(name)


@lru_cache
def _scope(split: str, corpus: str, language: str) -> tuple[str, ...]:
    return split, *identity(corpus, language, "")[:2]


class Reader:
    """Collects the bad rows of a whole corpus, and gives each good one a unique id."""

    def __init__(
        self,
        corpus: str,
        language: str | None = None,
        columns: Chosen | None = None,
        skip_bad_rows: bool = False,
    ) -> None:
        self.corpus, self.language = corpus, language
        self.columns, self.skip_bad_rows = columns or {}, skip_bad_rows
        self.problems: list[str] = []
        self.warnings: list[str] = []
        self.layouts: dict[str, Layout] = {}
        self.ignored: set[str] = set()
        self.labels = Labels()
        self._cut_words = 0
        # The ids in use within each split, corpus and language, and in any of them.
        self._ids_in: dict[tuple[str, ...], set[str]] = defaultdict(set)
        self._ids: set[str] = set()
        self._repeats: Counter[str] = Counter()
        self._renamed: dict[object, str] = {}

    def parse(self, entries: Iterable[Entry]) -> Iterator[Row]:
        """The good rows, each with its `place`."""
        for place, parse in entries:
            try:
                row = parse()
                if note := row.pop(NOTE, None):
                    notes.apply(note, row)
                if row.get("language"):
                    row["language"] = language_named(row["language"])
                if split := row.get("split"):
                    row["split"] = split_of_cell(split)
                    if not row["split"]:
                        raise DataError(f"unknown split {split!r}; use train, validation or test")
                self.labels.unify(row, place)
            except UsageError as error:
                self._refuse(place, error)
            else:
                row["place"] = place
                yield row

    def _refuse(self, place: str, cause: object) -> None:
        self.problems.append(f"{place}: {cause}")
        if len(self.problems) >= _MAX_PROBLEMS:
            self.check()

    def read(self, source: DataFile) -> Iterator[Row]:
        """The good rows of one file, with their provenance and split."""
        split = source.split or "train"
        layout = self.layouts.setdefault(split, {})
        intake = Intake(self.columns, layout, self.ignored, self.warnings)
        # `datasets` gives builders its own kind of path, which is slow to print in every place.
        rows: Iterable[Row] = self.parse(source.format.read(Path(source.path), intake))
        beside = sidecar.path_for(source.path, source.format)
        if source.format.lists_notes or beside.exists():
            rows = list(rows)
            if intake.notes:
                with expecting("a list of notes", source.path):
                    notes.apply_listed(intake.notes, rows)
            elif beside.exists():
                sidecar.restore(beside, rows)
            self._link_variants(rows)
        yield from self.checked(notes.in_order(rows), split)

    def _link_variants(self, rows: list[Row]) -> None:
        """Where the notes are gone, a variant finds its source by the text that its mark quotes."""
        sources = [row for row in rows if role_of(row) is not Role.VARIANT]
        ids = {row.get("id") for row in sources} - {None}
        by_text = {" ".join(row["text"].split()): row for row in reversed(sources)}
        for row in rows:
            if MADE_FROM in row and row.get("source_id") not in ids:
                source = by_text.get(row[MADE_FROM])
                if source:
                    source["id"] = row["source_id"] = source.get("id") or self._made_id(source)
                elif not row.get("source_id"):
                    # The source may be in another file, where it gets an id from its content.
                    row["source_id"] = self._made_id({**row, "text": row[MADE_FROM]})

    def checked(self, rows: Iterable[Row], split: str) -> Iterator[Row]:
        """The rows with a split. Among rows with intents, one with none is bad, unless saved."""
        has_intents = False
        # Until an intent turns up, the file may be plain NER.
        places: list[str] = []
        held: list[Row] = []
        for row in rows:
            row["split"] = row["split"] if row.get("split") in SPLITS else split
            if row.get("intent"):
                has_intents = True
            elif not (row.get("augmentation") or notes.is_noted(row)):
                places.append(row["place"])
                if self.skip_bad_rows:
                    held.append(row)
                    continue
            yield row
        if has_intents:
            for place in places:
                self._refuse(place, "this utterance has no intent, and others have one")
        else:
            yield from held

    def _language_of(self, row: Row) -> str:
        is_given = row.get("language") not in (None, UNKNOWN_LANGUAGE)
        return row["language"] if is_given else self.language or UNKNOWN_LANGUAGE

    def _made_id(self, row: Row) -> str:
        """From the content, so that it survives edits elsewhere in the file."""
        return digest(self._language_of(row), row["text"], row.get("intent"))[:12]

    def complete(self, row: Row) -> Row:
        """Fill in what the file did not say."""
        self._cut_words += row.get("has_edge_inside_word", False)
        row["corpus"] = row.get("corpus") or self.corpus
        row["language"] = self._language_of(row)
        row["augmentation"] = row.get("augmentation") or ORIGINAL
        # The file's own ids stay, unless two rows of one split would have the same identity.
        scope = _scope(row["split"], row["corpus"], row["language"])
        in_scope = self._ids_in[scope]
        given = row.get("id")
        row["id"] = name = given or self._made_id(row)
        while row["id"] in (in_scope if given else self._ids):
            self._repeats[name] += 1
            row["id"] = f"{name}~{self._repeats[name] + 1}"
        in_scope.add(row["id"])
        self._ids.add(row["id"])
        if given and row["id"] != name:
            self._renamed[scope, name] = row["id"]
        if not row.get("source_id") or is_gold(row):
            row["source_id"] = row["id"]
        elif self._renamed:
            # Variants follow their source in a file, so theirs is the latest row with that id.
            row["source_id"] = self._renamed.get((scope, row["source_id"]), row["source_id"])
        return row

    def check(self) -> None:
        self.labels.check_not_swapped()
        if self.problems and not self.skip_bad_rows:
            advice = "Fix these rows, or leave them out with skip_bad_rows=True (--skip-bad-rows)."
            raise listing(self.problems, advice if self._ids else "")

    def remarks(self) -> list[str]:
        """What the user should be warned of, once all is read."""
        found = self.warnings[:10]
        if listed := "\n".join(self.problems[:10]):
            found.append(f"Skipped {len(self.problems)} bad rows:\n{listed}")
        if names := ", ".join(sorted(self.ignored)):
            found.append(f"Not read, since the schema has no such column: {names}")
        for labels in self.labels.look_alikes()[:10]:
            found.append(f"Read as different labels: {labels}. If they are one, spell them alike.")
        if self._cut_words:
            found.append(
                f"{self._cut_words} rows have a slot edge inside a word. Their text is kept as it "
                "is; a model reads whole words, so it is scored as missing those slots."
            )
        return found


def with_hinted_splits(folder: Path, files: list[DataFile], columns: Chosen) -> list[DataFile]:
    """The files that `discover` found in a folder, with splits that their intents have settled."""
    named = {Path(os.path.relpath(file.path, folder)).as_posix(): file for file in files}

    def intents_in(name: str) -> set[str | None]:
        rows = Reader("", None, columns, skip_bad_rows=True).read(named[name]._replace(split=None))
        return {row.get("intent") for row in rows if row["split"] == "train"}

    splits = settled({name: file.split for name, file in named.items()}, intents_in)
    return [file._replace(split=splits[name]) for name, file in named.items()]
