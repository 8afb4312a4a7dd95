"""Choose the columns to read, by their names and by what they hold."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from ...core.errors import DataError
from .. import spans
from ..base import NOTE, SOURCE_TEXT, Record
from . import cells
from .contents import Holds, held_by
from .fields import Plan
from .headings import Chosen, candidates, find_columns, has_word, is_own, key_of, log_option, option

MAX_COLUMNS = 1000
_SAMPLE = 200
SINGLE = (Holds.TEXT, Holds.MARKUP, Holds.NUMBER)
LISTS = (Holds.NAMES, Holds.NUMBERS, Holds.OBJECTS, Holds.SPANS)
OTHER_TASK = has_word(
    "pos upos xpos chunk lemma dep deprel pred predicted prediction relation prev next"
)
_NOT_THE_USERS = has_word(
    "bot agent assistant system response reply answer output id name intent label slot entity "
    "category type translation source"
)
_CODE = re.compile(r"[\w.+/-]+")
_ANNOTATED = re.compile("annot|markup|marked|tagged|labell?ed", re.IGNORECASE)


class Survey:
    """Looks at records, a batch at a time, and plans how to read them.

    Args:
        chosen: The user's own column names.
        labels_unread: Whether only the texts are wanted.
    """

    def __init__(self, chosen: Chosen, labels_unread: bool = False) -> None:
        labels = ("slots", "intent", "heads", "deprels", "slot_attributes") if labels_unread else ()
        self.chosen = {**chosen, **dict.fromkeys(labels)}
        self.labels_unread = labels_unread
        self.holds: dict[str, Holds] = {}
        self.samples: dict[str, list[Any]] = {}
        self.records: Sequence[Record] = []

    def add(self, records: Sequence[Record]) -> bool:
        """Return whether these records told anything new."""
        before = dict(self.holds)
        if not set().union(*records) <= before.keys():
            # In the order of the file.
            self.holds = dict.fromkeys(chain(before, *records), Holds.NOTHING) | before
            if len(self.holds) > MAX_COLUMNS:
                raise DataError(f"more than {MAX_COLUMNS:,} columns, which is the limit")
        for name, holds in self.holds.items():
            # The first slot may come late in a file.
            if holds is Holds.NOTHING or (holds is Holds.TEXT and _ANNOTATED.search(name)):
                filled = cells.filled(records, name)
                # Spread over the batch, since files are often sorted by their labels.
                step = 1 if _ANNOTATED.search(name) else len(filled) // _SAMPLE + 1
                self.samples[name] = filled[::step]
                self.holds[name] = held_by(self.samples[name], self._is_named_as_slots(name))
        if self.holds != before:
            self.records = records
            self._correct_codes()
        return self.holds != before

    def _is_named_as_slots(self, name: str) -> bool:
        return bool(candidates("slots", [name], self.chosen))

    def _correct_codes(self) -> None:
        """One `B-12` or `O` beside a whole sentence is a ticket or a grade, and not its tags."""
        columns = find_columns(self.holds, self.chosen)
        if self.has_sentences(columns.get("text") or columns.get("tokens", "")):
            for name, holds in self.holds.items():
                is_guess = holds is Holds.TAGS and not self._is_named_as_slots(name)
                if is_guess and all(_CODE.fullmatch(str(c).strip()) for c in self.samples[name]):
                    self.holds[name] = Holds.TEXT

    def has_sentences(self, name: str) -> bool:
        sample = self.samples.get(name, ())
        return sum(" " in str(cell).strip() for cell in sample) * 2 > len(sample)

    def text_option(self, name: str) -> str:
        return log_option(name) if self.labels_unread else option(text=name)

    def plan(self, names: Collection[str] | None = None) -> Plan:
        """How to read the records that have these columns; by default, all that were seen."""
        names = list(self.holds if names is None else names)
        for field, name in self.chosen.items():
            if name and not candidates(field, self.holds, self.chosen):
                raise DataError(f"no column {name!r} among {names}")
        columns = self._found_by_name(names)
        free = [name for name in names if name not in columns.values()]
        notation = self._find_slots(free, columns)
        if "text" not in columns and (notation in ("markup", "spans") or "tokens" not in columns):
            raise self._no_words("tokens" if notation == "tags" else "text", names, free)
        if notation in ("markup", "spans"):
            # Such a text is cut into words anew, so the file's own tokens are not used.
            columns.pop("tokens", None)
        if intent := self._find_intent([name for name in free if name not in columns.values()]):
            columns["intent"] = intent
        counting = self._counting(columns) if notation == "spans" else (False, False)
        return Plan(columns, notation, *counting)

    def _found_by_name(self, names: list[str]) -> dict[str, str]:
        """A usual name can mean something else, such as Prodigy's `tokens`, which are objects."""
        columns = find_columns(names, self.chosen)
        holds = {field: self.holds[name] for field, name in columns.items()}
        columns = {field: columns[field] for field in columns if field not in ("slots", "intent")}
        if holds.get("tokens") in (Holds.OBJECTS, Holds.SPANS, Holds.NUMBERS):
            del columns["tokens"]
        if holds.get("language") in LISTS:
            del columns["language"]
        if holds.get("text") in LISTS and (name := columns.pop("text")):
            columns = ({"tokens": name} if holds["text"] is Holds.NAMES else {}) | columns
        return columns

    def _no_words(self, field: str, names: list[str], free: list[str]) -> DataError:
        found = [n for n in free if self.holds[n] in (Holds.TEXT, Holds.MARKUP, Holds.NAMES)]
        found = [name for name in found if name != self._find_intent(free)]
        found.sort(
            key=lambda n: (bool(_NOT_THE_USERS.search(key_of(n))), not self.has_sentences(n))
        )
        advice = [self.text_option(n) if field == "text" else option(tokens=n) for n in found]
        cause = f"no {field!r} column among {names}"
        return DataError(f"{cause}. Name yours, as in {advice[0]}" if advice else cause)

    def _find_slots(self, free: list[str], columns: dict[str, str]) -> str:
        """Put the slots' column in `columns`, and return their notation."""
        named = candidates("slots", free, self.chosen)
        has_markup = self.holds.get(columns.get("text", "")) is Holds.MARKUP
        if "slots" in self.chosen and named:
            holds = self.holds[columns.setdefault("slots", named[0])]
            is_tags = holds is not Holds.SPANS and (holds is Holds.TAGS or "tokens" in columns)
            return "tags" if is_tags else "spans"
        if "slots" in self.chosen:
            # In a log that is not marked up, a bracket is just a character.
            may_be_marked = (has_markup or not self.labels_unread) and not self.chosen["slots"]
            return "markup" if may_be_marked and "text" in columns else "none"
        for name, notation in self._slot_columns(named, free, columns, has_markup):
            columns["text" if notation == "markup" else "slots"] = name
            return notation
        # One row of a file with spans may leave out its empty list.
        has_spans = any(self.holds[name] is Holds.SPANS for name in self.holds.keys() - set(free))
        return "none" if has_spans and "text" in columns and not has_markup else "markup"

    def _slot_columns(
        self, named: list[str], free: list[str], columns: dict[str, str], has_markup: bool
    ) -> Iterator[tuple[str, str]]:
        """The columns that may hold the slots, best first, each with its notation."""
        holds, is_saved = self.holds, is_own(self.holds)
        ranked = named + list(filter(may_hold_slots, free))
        yield from ((n, "tags") for n in (named if is_saved else ranked) if holds[n] is Holds.TAGS)
        for name in ranked:
            # A saved table has its slots in the text. Spans beside it are the user's own column.
            is_other = is_saved and has_markup and isinstance(self.example(name), str)
            if holds[name] is Holds.SPANS and not is_other:
                yield name, "spans"
        # Corpora such as MASSIVE have the text twice, and the slots in the second.
        for name in free if not (has_markup or "text" in self.chosen) else ():
            if (holds[name] is Holds.MARKUP and _ANNOTATED.search(name)) or name == "annot_utt":
                yield name, "markup"
        # No slot was seen, so their column may be empty or damaged.
        for name in named:
            if "tokens" in columns and ("text" not in columns or name == "slots"):
                yield name, "tags"
            is_list = any(isinstance(record.get(name), list | dict) for record in self.records[:50])
            if holds[name] is Holds.NOTHING and is_list and (is_saved or not has_markup):
                yield name, "spans"

    def _find_intent(self, free: list[str]) -> str | None:
        named = candidates("intent", free, self.chosen)
        if "intent" in self.chosen or (is_own(self.holds) and "intent" in named):
            return next(iter(named), None)
        named = [name for name in named if key_of(name) != "tags"]
        explicit = [name for name in named if key_of(name).startswith("intent")]
        usable = (*SINGLE, Holds.NAMES, Holds.NUMBERS)
        filled = [
            name
            for name in named
            if self.holds[name] in usable or (name in explicit and self.holds[name] is Holds.TAGS)
        ]
        # Numbered classes often have their names in another column.
        for name in filled if filled and self.holds[filled[0]] is Holds.NUMBER else ():
            pairs = {(str(r.get(filled[0])), str(r.get(name))) for r in self.records}
            is_same = len(pairs) == len(dict(pairs)) == len({label for _, label in pairs})
            # One class alone would also match the broader group that it is in.
            is_shown = len(pairs) > 1 or key_of(name).endswith(("_text", "_name", "_str"))
            if self.holds[name] is Holds.TEXT and is_same and is_shown:
                return name
        return next(iter(filled + explicit), None)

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
        """The columns that hold something and are not read."""
        read = {NOTE, SOURCE_TEXT, *plan.columns.values()}
        return [name for name in self.holds if name not in read and self.samples[name]]

    def example(self, name: str) -> Any:
        return next(iter(self.samples[name]), None)


def may_hold_slots(name: str) -> bool:
    key = key_of(name)
    return name != NOTE and not key.startswith("intent") and not OTHER_TASK.search(key)
