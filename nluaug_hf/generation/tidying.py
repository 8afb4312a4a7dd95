"""From a model's marked-up line to a row in the gold rows' style, or to the reason for none."""

import unicodedata
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import regex

from ..core.errors import DataError
from ..core.rows import Row
from ..core.schema import as_typed
from ..core.segmentation import (
    APOSTROPHES,
    SEGMENTERS,
    is_inside_word,
    is_punctuation,
    is_unspaced,
    lower,
)
from ..core.tags import OUTSIDE, tags_of
from ..core.utterance import Attributes, Utterance, clean_attributes, segmentation_of
from ..formats import markup
from ..formats.tagging import spanned
from .conventions import Conventions

_SENTENCE_MARKS = ".,;:?!¿¡…।؟。？！"
_MARKUP = regex.compile(r"[\[\]{}<>`]|\*\*|\p{Cc}|\ufffd")
_DETAILS = regex.compile(
    r"(?P<label>.*?)(?: role=(?P<role>.+?))?(?: group=(?P<group>.+))?", regex.S
)
_IN_PARENTHESES = regex.compile(r"\(([^()]+)\)")
# A habit of the gold rows is a rule once they have shown it this often, and nearly always.
_ENOUGH, _NEARLY_ALWAYS = 10, 0.95


class Dropped(Exception):
    """A line that gives no row. Its message is the cause, by which such lines are counted."""


def _scripts(text: str) -> Counter[str]:
    letters = filter(str.isalpha, unicodedata.normalize("NFKC", text))
    return Counter(unicodedata.name(letter, "").partition(" ")[0] for letter in letters)


def _seam(left: str, right: str) -> tuple[str, str] | None:
    """The kind of place between two tokens, where habits of spacing differ."""
    if is_unspaced(left[-1]) and is_unspaced(right[0]):
        return "", ""
    if right[0] in _SENTENCE_MARKS + APOSTROPHES:
        return "", right[0]
    return None


class Tidier:
    """The rows get the style of the `conventions`, and the labels of the `labelled` or of those."""

    def __init__(self, conventions: Conventions, labelled: Conventions | None = None) -> None:
        self.conventions = conventions
        gold = [Utterance.from_row(row) for row in conventions.rows]
        texts = [utterance.text for utterance in gold]
        self.cut = SEGMENTERS[segmentation_of(gold)]
        self.characters = Counter("".join(texts))
        self.scripts = _scripts("".join(texts))
        main = max(self.scripts, key=self.scripts.__getitem__, default="")
        others = [row["intent"] for row in conventions.rows if main not in _scripts(row["text"])]
        self.needed_script = main if len(others) <= (1 - _NEARLY_ALWAYS) * len(texts) else None
        self.intents_in_other_scripts = set(others)
        self.is_composed = all(unicodedata.is_normalized("NFC", text) for text in texts)
        self.longest = max(100, 2 * max(map(len, texts)))
        # The roles that each label has, and whether any slot has a group.
        self.roles: dict[str, set[str | None]] = {}
        self.has_groups = self.has_edges_inside_words = False
        for utterance in map(Utterance.from_row, labelled.rows) if labelled else gold:
            for span, own in zip(utterance.spans, _attributes(utterance), strict=True):
                self.roles.setdefault(span.label, set()).add(own.get("role"))
                self.has_groups |= bool(own.get("group"))
        spaces: dict[tuple[str, str] | None, list[bool]] = {}
        for utterance in gold:
            self.has_edges_inside_words |= _has_edge_inside_word(utterance)
            for pair, gap in zip(pairwise(utterance.tokens), utterance.gaps, strict=False):
                spaces.setdefault(_seam(*pair), []).append(bool(gap))
        self.gaps: dict[object, str] = {
            seam: gap
            for seam, found in spaces.items()
            for gap in ("", " ")
            if seam and found.count(bool(gap)) >= max(_ENOUGH, _NEARLY_ALWAYS * len(found))
        }
        self.labels = {as_typed(label): label for label in self.roles}

    def parsed(self, line: str) -> Utterance:
        """The line's words as they are, with the labels spelt as the gold rows spell them."""
        try:
            utterance = Utterance.from_row(markup.parse(line, markup.EITHER))
        except DataError:
            raise Dropped("broken markup") from None
        spans, attributes = [], []
        for span, own in zip(utterance.spans, _attributes(utterance), strict=True):
            own = _DETAILS.fullmatch(span.label).groupdict() | {k: v for k, v in own.items() if v}
            name = str(own["label"])
            label = name if name in self.roles else self.labels.get(as_typed(name))
            if label is None or own.get("role") not in self.roles[label]:
                raise Dropped("unknown label")
            spans.append(span._replace(label=label))
            group = own.get("group") if self.has_groups else None
            attributes.append({"role": own.get("role"), "group": group})
        if _has_edge_inside_word(utterance) and not self.has_edges_inside_words:
            raise Dropped("slot edge inside a word")
        tags = tuple(tags_of(spans, len(utterance.tokens)))
        return replace(utterance, tags=tags, attributes=clean_attributes(attributes))

    def written(self, line: str, intent: str | None = None) -> Utterance:
        """A line that the model made up, which must also look like the gold rows."""
        if len(line) > 10 * self.longest:
            raise Dropped("too long")
        utterance = self.parsed(self._respelt(line))
        text = utterance.text
        if len(text) > self.longest:
            raise Dropped("too long")
        has_bare_label = any(name in self.roles for name in _IN_PARENTHESES.findall(text))
        if has_bare_label or any(m[0] not in self.characters for m in _MARKUP.findall(text)):
            raise Dropped("broken markup")
        if all(map(is_punctuation, utterance.tokens)):
            raise Dropped("no words")
        scripts = _scripts(text).keys()
        # Any language may borrow a name in Latin letters.
        is_foreign = scripts - self.scripts.keys() - {"LATIN"}
        needed = None if intent in self.intents_in_other_scripts else self.needed_script
        if is_foreign or (needed and needed not in scripts):
            raise Dropped("wrong script")
        return self._in_style(utterance)

    def _respelt(self, line: str) -> str:
        if len(line) > 2 and line[0] + line[-1] in ('""', "“”", "«»"):
            line = line[1:-1]
        if usual := [mark for mark in APOSTROPHES if mark in self.characters]:
            line = regex.sub(f"[{APOSTROPHES}]", max(usual, key=self.characters.__getitem__), line)
        line = " ".join(line.split())
        return unicodedata.normalize("NFC", line) if self.is_composed else line

    def _in_style(self, utterance: Utterance) -> Utterance:
        kept = [
            position
            for position, token in enumerate(utterance.tokens)
            if not self._is_stray_mark(utterance, position, token)
        ]
        gaps = [
            max(utterance.gaps[left:right])
            if right > left + 1
            else self.gaps.get(_seam(*utterance.tokens[left : right + 1]), utterance.gaps[left])
            for left, right in pairwise(kept)
        ]
        utterance = replace(utterance.select(kept), gaps=(*gaps, ""))
        if self.conventions.is_lower_case:
            language = self.conventions.language
            return utterance.respelt([lower(token, language) for token in utterance.tokens])
        return utterance

    def _is_stray_mark(self, utterance: Utterance, position: int, token: str) -> bool:
        """Sentence punctuation outside the slots, in data that has none."""
        if token not in _SENTENCE_MARKS or utterance.tags[position] != OUTSIDE:
            return False
        is_last = position == len(utterance.tokens) - 1
        is_unused = token not in self.characters and (not position or utterance.gaps[position])
        return self.conventions.is_unpunctuated and bool(is_last or is_unused)

    def row(self, utterance: Utterance, intent: str | None) -> Row:
        """Its words are cut as the gold rows' are, and also at each edge of a slot."""
        row = spanned(utterance.text, utterance.character_spans, utterance.attributes, cut=self.cut)
        del row["has_edge_inside_word"]
        return row | {"language": self.conventions.language, "intent": intent}


def _attributes(utterance: Utterance) -> list[Attributes]:
    return [own or {} for own in utterance.attributes or [None] * len(utterance.spans)]


def _has_edge_inside_word(utterance: Utterance) -> bool:
    tokens = utterance.tokens
    return any(
        0 < edge < len(tokens)
        and not utterance.gaps[edge - 1]
        and is_inside_word(tokens[edge - 1], tokens[edge])
        for span in utterance.spans
        for edge in span[:2]
    )
