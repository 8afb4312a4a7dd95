"""Choose the columns to read, by their names and by what they hold."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from ...core.errors import DataError
from .. import spans
from ..base import NOTE
from ..splits import split_named
from . import cells
from .contents import Holds, held_by
from .fields import Plan, Record
from .headings import Chosen, candidates, find_columns, has_word, key_of

# The column that holds the slots, if one does, and their notation.
Slots = tuple[str | None, str]

MAX_COLUMNS = 1000
_SAMPLE = 200
SINGLE = (Holds.TEXT, Holds.MARKUP, Holds.NUMBER)
LISTS = (Holds.NAMES, Holds.NUMBERS, Holds.OBJECTS, Holds.SPANS)
OTHER_TASK = has_word(
    "pos upos xpos chunk lemma dep deprel pred predicted prediction relation prev next"
)
_CODE = re.compile(r"[\w.+/-]+")
_ANNOTATED = re.compile("annot|markup|marked|tagged|labell?ed")


class Survey:
    """Looks at a file's records, a batch at a time, and plans how to read them.

    Args:
        chosen: The user's own column names.
        labels_unread: Whether only the texts are wanted.
    """

    def __init__(self, chosen: Chosen, labels_unread: bool = False) -> None:
        self.chosen = {**chosen, "slots": None, "intent": None} if labels_unread else chosen
        self.labels_unread = labels_unread
        self.holds: dict[str, Holds] = {}
        self.samples: dict[str, list[Any]] = {}
        self.records: Sequence[Record] = []

    def add(self, records: Sequence[Record]) -> bool:
        """Return whether these records told anything new."""
        before = dict(self.holds)
        names: set[str] = set().union(*records)
        if not names <= before.keys():
            if len(names | before.keys()) > MAX_COLUMNS:
                raise DataError(f"more than {MAX_COLUMNS:,} columns, which is the limit")
            # In the order of the file.
            self.holds = dict.fromkeys(chain(before, *records), Holds.NOTHING) | before
        for name in names:
            if self.holds[name] is Holds.NOTHING:
                column = (record.get(name) for record in records)
                filled = [cell for cell in column if cell is not None and not cells.is_empty(cell)]
                # Spread over the batch, since files are often sorted by their labels.
                self.samples[name] = filled[:: len(filled) // _SAMPLE + 1]
                is_slots = bool(candidates("slots", [name], self.chosen))
                self.holds[name] = held_by(self.samples[name], is_slots)
        if self.holds != before:
            self.records = records
            self._correct_codes()
        return self.holds != before

    def _correct_codes(self) -> None:
        """One `B-12` or `O` beside a whole sentence is a ticket or a grade, and not its tags."""
        columns = find_columns(self.holds, self.chosen)
        words = self.samples.get(columns.get("text") or columns.get("tokens", ""), ())
        if sum(" " in str(cell).strip() for cell in words) * 2 <= len(words):
            return
        for name, holds in self.holds.items():
            is_guess = holds is Holds.TAGS and not candidates("slots", [name], self.chosen)
            if is_guess and all(_CODE.fullmatch(str(cell).strip()) for cell in self.samples[name]):
                self.holds[name] = Holds.TEXT

    @property
    def is_own(self) -> bool:
        """Whether this package wrote the file. If so, its other columns hold no labels."""
        return NOTE in self.holds or {"source_id", "augmentation"} <= self.holds.keys()

    def plan(self, names: Collection[str] | None = None) -> Plan:
        """How to read the records that have these columns; by default, all that were seen."""
        names = [name for name in (self.holds if names is None else names) if name != NOTE]
        columns = find_columns(names, self.chosen)
        for field, name in self.chosen.items():
            if name and field not in columns and not candidates(field, self.holds, self.chosen):
                raise DataError(f"no column {name!r} among {names}")
        for field in ("slots", "intent"):
            columns.pop(field, None)
        self._correct_words(columns)
        free = [name for name in names if name not in columns.values()]
        notation = self._find_slots(free, columns)
        if "text" not in columns and (notation in ("markup", "spans") or "tokens" not in columns):
            field = "tokens" if notation == "tags" else "text"
            raise DataError(
                f"no {field!r} column among {names}; name yours with columns={{{field!r}: ...}} "
                f"(--columns {field}=...)"
            )
        if notation in ("markup", "spans"):
            # Such a text is cut into words anew, so the file's own tokens are not used.
            columns.pop("tokens", None)
        free = [name for name in free if name not in columns.values()]
        if intent := self._find_intent(free):
            columns["intent"] = intent
        for name in free if "split" not in {*columns, *self.chosen} else ():
            if name != intent and self._names_splits(name):
                columns.setdefault("split", name)
        for field in ("heads", "deprels", "slot_attributes") if self.labels_unread else ():
            columns.pop(field, None)
        counting = self._counting(columns) if notation == "spans" else (False, False)
        return Plan(columns, notation, *counting, self._intent_group(free, columns))

    def _correct_words(self, columns: dict[str, str]) -> None:
        """A usual name can mean something else, such as Prodigy's `tokens`, which are objects."""
        if self.holds.get(columns.get("tokens", "")) in (Holds.OBJECTS, Holds.SPANS, Holds.NUMBERS):
            del columns["tokens"]
        if self.holds.get(columns.get("text", "")) in LISTS:
            name = columns.pop("text")
            if self.holds[name] is Holds.NAMES:
                columns.setdefault("tokens", name)
        if "language" not in self.chosen and self.holds.get(columns.get("language", "")) in LISTS:
            del columns["language"]

    def _find_slots(self, free: list[str], columns: dict[str, str]) -> str:
        """Put the slots' column in `columns`, and return their notation."""
        named = candidates("slots", free, self.chosen)
        has_markup = self.holds.get(columns.get("text", "")) is Holds.MARKUP
        if "slots" in self.chosen:
            name, notation = self._chosen_slots(named, columns, has_markup)
        elif found := self._filled_slots(named, free, has_markup):
            name, notation = found
        elif not has_markup and (annotated := self._annotated_text(free)):
            columns["text"] = annotated
            name, notation = None, "markup"
        else:
            name, notation = self._named_slots(named, free, columns, has_markup)
        if name:
            columns["slots"] = name
        return notation

    def _chosen_slots(self, named: list[str], columns: dict[str, str], has_markup: bool) -> Slots:
        if named:
            holds = self.holds[named[0]]
            is_tags = holds is not Holds.SPANS and (holds is Holds.TAGS or "tokens" in columns)
            return named[0], "tags" if is_tags else "spans"
        # In a log that is not marked up, a bracket is just a character.
        may_be_marked = has_markup or not self.labels_unread
        is_markup = may_be_marked and "text" in columns and not self.chosen["slots"]
        return None, "markup" if is_markup else "none"

    def _filled_slots(self, named: list[str], free: list[str], has_markup: bool) -> Slots | None:
        """A column of tags, or else of spans, whatever its name."""
        ranked = named + [name for name in free if may_hold_slots(name)]
        for name in named if self.is_own else ranked:
            if self.holds[name] is Holds.TAGS:
                return name, "tags"
        for name in ranked:
            # A saved table has its slots in the text. Spans beside it are the user's own column.
            is_other = self.is_own and has_markup and isinstance(self.example(name), str)
            if self.holds[name] is Holds.SPANS and not is_other:
                return name, "spans"
        return None

    def _annotated_text(self, free: list[str]) -> str | None:
        """Corpora such as MASSIVE have the text twice, and the slots in the second."""
        for name in free if "text" not in self.chosen else ():
            is_marked = self.holds[name] is Holds.MARKUP and _ANNOTATED.search(name)
            if is_marked or name == "annot_utt":
                return name
        return None

    def _named_slots(
        self, named: list[str], free: list[str], columns: dict[str, str], has_markup: bool
    ) -> Slots:
        """For records in which no slot was seen: their column may be empty, damaged or absent."""
        for name in named:
            if "tokens" in columns and ("text" not in columns or name == "slots"):
                return name, "tags"
            is_list = any(isinstance(record.get(name), list | dict) for record in self.records[:50])
            if self.holds[name] is Holds.NOTHING and is_list and (self.is_own or not has_markup):
                return name, "spans"
        # One row of a file with spans may leave out its empty list.
        has_spans = any(self.holds[name] is Holds.SPANS for name in self.holds.keys() - set(free))
        return None, "none" if has_spans and "text" in columns and not has_markup else "markup"

    def _find_intent(self, free: list[str]) -> str | None:
        named = candidates("intent", free, self.chosen)
        if "intent" in self.chosen or (self.is_own and "intent" in named):
            return next(iter(named), None)
        named = [name for name in named if key_of(name) != "tags"]
        explicit = [name for name in named if key_of(name).startswith("intent")]
        usable = (*SINGLE, Holds.NAMES, Holds.NUMBERS)
        filled = [
            name
            for name in named
            if self.holds[name] in usable or (name in explicit and self.holds[name] is Holds.TAGS)
        ]
        if filled and self.holds[filled[0]] is Holds.NUMBER:
            # Numbered classes often have their names in another column.
            for name in filled:
                pairs = {(str(r.get(filled[0])), str(r.get(name))) for r in self.records}
                is_same = len(pairs) == len(dict(pairs)) == len({label for _, label in pairs})
                # One class alone would also match the broader group that it is in.
                is_shown = len(pairs) > 1 or key_of(name).endswith(("_text", "_name", "_str"))
                if self.holds[name] is Holds.TEXT and is_same and is_shown:
                    return name
        return next(iter(filled + explicit), None)

    def _intent_group(self, free: list[str], columns: dict[str, str]) -> str | None:
        """In HWU, `set` is one intent in the scenario `alarm` and another in `calendar`."""
        group = next((name for name in free if key_of(name) == "scenario"), None)
        is_corpus = _ANNOTATED.search(columns.get("text", "")) and "intent" not in self.chosen
        if not (group and is_corpus and "intent" in columns):
            return None
        named = (str(r.get(columns["intent"])).startswith(str(r.get(group))) for r in self.records)
        return None if sum(named) * 2 > len(self.records) else group

    def _names_splits(self, name: str) -> bool:
        if key_of(name) in ("training", "is_train", "is_training"):
            return all(isinstance(cell, bool) for cell in self.samples[name])
        is_named = key_of(name) in ("dataset", "set", "subset", "fold", "data_split", "data_type")
        sample = self.samples[name]
        return is_named and bool(sample) and all(split_named(str(cell)) for cell in sample)

    def _counting(self, columns: dict[str, str]) -> tuple[bool, bool]:
        sample = []
        filled = (record for record in self.records if record.get(columns["slots"]))
        for record in islice(filled, _SAMPLE):
            # A damaged cell is reported later, with its row.
            with suppress(DataError):
                listed = spans.mentions(cells.unpacked(record[columns["slots"]]))
                sample.append((str(record.get(columns["text"])), listed))
        return spans.counting_in(sample)

    def unread(self, plan: Plan) -> list[str]:
        read = {NOTE, plan.intent_group, *plan.columns.values()}
        return [name for name in self.holds if name not in read]

    def example(self, name: str) -> Any:
        return next(iter(self.samples[name]), None)


def is_verdict(name: str, sample: Sequence[Any]) -> bool:
    """Whether this is the column in which Prodigy says if a row was accepted."""
    return name == "answer" and all(cell in ("accept", "reject", "ignore") for cell in sample)


def may_hold_slots(name: str) -> bool:
    key = key_of(name)
    return not key.startswith("intent") and not OTHER_TASK.search(key)
