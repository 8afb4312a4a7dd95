"""What the gold rows teach a language model: the intents, the use of each label and the style."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import zip_longest

from ..core.errors import DataError
from ..core.files import digest
from ..core.rows import Row
from ..core.segmentation import is_punctuation
from ..core.utterance import Attributes, Utterance
from ..formats import markup
from .requests import within

# A longer row would crowd the others out of a request, so it is never shown.
MAX_LINE = 600
# The heading of rows that have slots alone.
NO_INTENT = "utterances"
# A habit of this share of the rows is a rule.
_NEARLY_ALL = 0.95
# Intents whose runs of letters have a lower cosine are not easily confused.
_NEAR, _MAX_NEIGHBOURS = 0.18, 3
# The tokens of a line that shows a label's values.
_USAGE = 110
_FEW_VALUES = 3


def one_line(text: str) -> str:
    """Users' text must not start a line of its own in a prompt."""
    return " ".join(text.split())


def heading_of(row: Row) -> str:
    return one_line(row["intent"] or NO_INTENT)


def slot_markup(words: str, label: str, attributes: Attributes) -> str:
    """Such as `[Roma](city role=from)`, which needs no escapes inside a JSON string.

    Synonyms' values are left out, since a model would invent more of them.
    """
    details = (f" {name}={attributes[name]}" for name in ("role", "group") if attributes.get(name))
    return markup.as_link(words, label + "".join(details), {})


def line_of(row: Row) -> str:
    return one_line(markup.render(row, slot_markup, markup.escape_brackets))


def slots_of(row: Row) -> list[tuple[str, str]]:
    """Each slot's kind, written as it follows `[words]` in a prompt, and its words."""
    utterance = Utterance.from_row(row)
    attributes = utterance.attributes or [None] * len(utterance.spans)
    return [
        (
            one_line(slot_markup("", span.label, {"role": (own or {}).get("role")})[2:]),
            one_line(utterance.written(span)),
        )
        for span, own in zip(utterance.spans, attributes, strict=True)
    ]


def runs_of(text: str) -> set[str]:
    """Its runs of four letters, which work in any script and survive inflection."""
    return {text[at : at + 4] for at in range(len(text) - 3)}


def in_turn(groups: Iterable[Sequence[Row]]) -> list[Row]:
    return [row for turn in zip_longest(*groups) for row in turn if row]


def _commonest(uses: Counter[str] | None, size: int) -> list[str]:
    return [words for words, _ in uses.most_common(size)] if uses else []


class Conventions:
    """The habits of the `gold` rows of one language. Their order and their ids do not matter."""

    def __init__(self, gold: Sequence[Row]) -> None:
        lines = {(heading_of(row), line_of(row)): row for row in gold}
        self.language = gold[0]["language"]
        self.rows: list[Row] = []
        self.by_intent: dict[str, list[Row]] = {}
        self.values: dict[str, Counter[str]] = defaultdict(Counter)
        # The same values by the intent that has them, and each intent's uses of each kind.
        self._users: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
        self._kinds: dict[str, Counter[str]] = defaultdict(Counter)
        for intent, line in sorted(lines, key=digest):
            if len(intent) + len(line) <= MAX_LINE:
                row = lines[intent, line]
                self.rows.append(row)
                self.by_intent.setdefault(intent, []).append(row)
                for kind, words in slots_of(row):
                    self.values[kind][words] += 1
                    self._users[kind][intent][words] += 1
                    self._kinds[intent][kind] += 1
        if not self.rows:
            raise DataError(f"No row is short enough to show: the limit is {MAX_LINE} characters.")
        # By the gold rows as they are, since repeats show which intents are common.
        counts = Counter(map(heading_of, gold))
        self.sizes = {intent: counts[intent] for intent in sorted(self.by_intent)}

    def _holds_for_nearly_all(self, facts: Iterable[bool]) -> bool:
        return sum(facts) >= _NEARLY_ALL * len(self.rows)

    @cached_property
    def is_lower_case(self) -> bool:
        return self._holds_for_nearly_all(row["text"] == row["text"].lower() for row in self.rows)

    @cached_property
    def is_unpunctuated(self) -> bool:
        return self._holds_for_nearly_all(not is_punctuation(row["text"][-1]) for row in self.rows)

    def style(self) -> list[str]:
        """It names no language, since a bot's settings may name another than its rows have."""
        facts = {
            "The utterances use no capital letters.": self.is_lower_case,
            "The utterances end without punctuation.": self.is_unpunctuated,
        }
        return [fact for fact, holds in facts.items() if holds]

    def usage(self, kind: str, values: int, intent: str | None = None) -> str:
        """A line that shows this kind of slot with its commonest values.

        For an `intent` they are its own. If it has few, it borrows from the intent that uses the
        kind most, and from no other, so that an edit elsewhere changes nothing.
        """
        users = self._users[kind]
        found = _commonest(self.values.get(kind) if intent is None else users.get(intent), values)
        if intent is not None and len(found) < _FEW_VALUES:
            main = max(sorted(users), key=lambda user: users[user].total())
            found += sorted(set(_commonest(users[main], _FEW_VALUES)).difference(found))
        shown = (f"[{markup.escape_brackets(words)}]" for words in found)
        return f"{kind}: {' '.join(within(_USAGE, shown))}".rstrip(": ")

    def kinds_in(self, intents: Iterable[str]) -> list[str]:
        """The kinds of slot that these intents use, the commonest first."""
        uses = Counter(kind for intent in intents for kind in self._kinds[intent].elements())
        return [kind for kind, _ in uses.most_common()]

    @cached_property
    def widespread_kinds(self) -> list[str]:
        """The few kinds of slot, such as a date, that the most intents use."""
        users = {kind: len(self._users[kind]) for kind in sorted(self._users)}
        return [kind for kind, count in Counter(users).most_common(4) if count > 2]

    def neighbours(self, intent: str, description: str = "") -> list[str]:
        """The other intents that read most like this one, by name.

        Two intents' nearness depends on no third one, so an edit changes few requests.
        """
        own = self._runs.get(intent, runs_of(intent.lower())) | runs_of(description.lower())
        nearness = {
            other: len(own & runs) / (math.sqrt(len(own) * len(runs)) or 1)
            for other, runs in self._runs.items()
            if other != intent
        }
        nearest = sorted(nearness, key=lambda other: (-nearness[other], other))[:_MAX_NEIGHBOURS]
        return sorted(other for other in nearest if nearness[other] >= _NEAR)

    @cached_property
    def _runs(self) -> dict[str, set[str]]:
        return {
            intent: runs_of(intent.lower()).union(*(runs_of(row["text"].lower()) for row in rows))
            for intent, rows in self.by_intent.items()
        }
