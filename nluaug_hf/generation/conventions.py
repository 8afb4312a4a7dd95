"""What the gold rows teach a language model: the intents, the use of each label and the style."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from ..core.errors import DataError
from ..core.files import digest
from ..core.rows import Row
from ..core.schema import UNKNOWN_LANGUAGE
from ..core.segmentation import is_punctuation
from ..core.utterance import Attributes, Utterance
from ..formats import markup

# A longer row would crowd the others out of a request, so it is never shown.
MAX_LINE = 600
# The heading of rows that have slots alone.
NO_INTENT = "utterances"
# A habit of this share of the rows is a rule.
_NEARLY_ALL = 0.95
# Letters that more intents share say nothing of which are alike, and cost quadratic time.
_MAX_INTENTS_SHARING = 50


def one_line(text: str) -> str:
    """Users' text must not start a line of its own in a prompt."""
    return " ".join(text.split())


def heading_of(row: Row) -> str:
    return one_line(row["intent"] or NO_INTENT)


def slot_markup(words: str, label: str, attributes: Attributes) -> str:
    """Synonyms' values are left out, since a model would invent more of them."""
    return markup.as_link(words, label, {name: attributes.get(name) for name in ("role", "group")})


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


def within(characters: int, lines: Iterable[str]) -> list[str]:
    """The first lines that fit in this many characters."""
    kept = []
    for line in lines:
        if len(line) < characters:
            kept.append(line)
            characters -= len(line) + 1
    return kept


class Conventions:
    """The habits of the `gold` rows of one language. Their order and their ids do not matter."""

    def __init__(self, gold: Sequence[Row]) -> None:
        lines = {(heading_of(row), line_of(row)): row for row in gold}
        self.language = gold[0]["language"]
        self.rows: list[Row] = []
        self.by_intent: dict[str, list[Row]] = {}
        self.values: dict[str, Counter[str]] = defaultdict(Counter)
        for intent, line in sorted(lines, key=digest):
            if len(intent) + len(line) <= MAX_LINE:
                row = lines[intent, line]
                self.rows.append(row)
                self.by_intent.setdefault(intent, []).append(row)
                for kind, words in slots_of(row):
                    self.values[kind][words] += 1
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

    @cached_property
    def spells_numbers(self) -> bool:
        return self._holds_for_nearly_all(
            not any(map(str.isdigit, row["text"])) for row in self.rows
        )

    def style(self) -> str:
        lengths = sorted(len(row["text"]) for row in self.rows)
        short, long = lengths[len(lengths) // 10], lengths[len(lengths) * 9 // 10]
        facts = {
            f"The language is {self.language!r} (ISO 639).": self.language != UNKNOWN_LANGUAGE,
            f"Most utterances have {short} to {long} characters.": True,
            "They use no capital letters.": self.is_lower_case,
            "They end without punctuation.": self.is_unpunctuated,
            "Numbers are written in words.": self.spells_numbers,
        }
        return " ".join(fact for fact, holds in facts.items() if holds)

    def usage(self, kind: str, values: int) -> str:
        """A line that shows this kind of slot with its commonest values."""
        shown = (f"[{markup.escape_brackets(w)}]" for w, _ in self.values[kind].most_common(values))
        return f"{kind}: {' '.join(within(MAX_LINE // 2, shown))}"

    def kinds_in(self, intents: Iterable[str]) -> list[str]:
        """The kinds of slot that these intents use, the commonest first."""
        uses = Counter(kind for intent in intents for kind in self._kinds[intent].elements())
        return [kind for kind, _ in uses.most_common()]

    @cached_property
    def _kinds(self) -> dict[str, Counter[str]]:
        return {
            intent: Counter(kind for row in rows for kind, _ in slots_of(row))
            for intent, rows in self.by_intent.items()
        }

    def neighbours(self, intents: Sequence[str]) -> list[str]:
        """The other intents that read most like these, the nearest first."""
        nearness: Counter[str] = Counter()
        for intent in intents:
            nearness |= self._nearness[intent]
        others = (other for other in nearness if other not in intents)
        return sorted(others, key=lambda other: (-round(nearness[other], 6), other))

    @cached_property
    def _nearness(self) -> dict[str, Counter[str]]:
        """The cosine of each two intents' runs of letters."""
        owners: dict[str, list[str]] = defaultdict(list)
        for intent, rows in self.by_intent.items():
            texts = [intent.lower(), *(row["text"].lower() for row in rows)]
            for run in set().union(*map(runs_of, texts)):
                owners[run].append(intent)
        products: dict[str, Counter] = {intent: Counter() for intent in self.by_intent}
        for _, intents in sorted(owners.items()):
            if len(intents) <= _MAX_INTENTS_SHARING:
                weight = math.log(1 + len(self.by_intent) / len(intents)) ** 2
                for intent in intents:
                    products[intent].update(dict.fromkeys(intents, weight))
        return {
            one: Counter(
                {two: dot / math.sqrt(dots[one] * products[two][two]) for two, dot in dots.items()}
            )
            for one, dots in products.items()
        }
