"""What the training rows show of how a text should be cut into words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from ..core.rows import Row, without_variants
from ..core.segmentation import lower, without_accents
from ..core.utterance import Utterance, segmentation_of
from ..inference.composing import plain
from ..inference.words import all_words, is_stop, loose_marks

# Tolerates the odd capital in a corpus that was meant to be lower case.
_LOWERCASE_SHARE = 0.99
# A mark that fewer rows have cannot be learnt.
_ROWS_FOR_A_MARK = 3
# Longer ones are words that a slot's edge cut by mistake, and may be someone's name.
_LONGEST_AFFIX = _LONGEST_ABBREVIATION = 5
# With fewer of a language's slots cutting a word, those are slips and not its spelling.
_SHARE_FOR_AFFIXES, _SLOTS_FOR_AFFIXES = 0.05, 2
# With fewer accented words than this, a text that has none is usually spelt rightly.
_SHARE_FOR_ACCENTS, _USES_OF_AN_ACCENT = 0.2, 5


def reading_style(rows: Sequence[Row], normalize_text: bool) -> dict[str, Any]:
    """The fields of a ModelSpec that say how to cut text."""
    utterances = list(map(Utterance.from_row, without_variants(rows)))
    languages = {utterance.language for utterance in utterances}
    language = languages.pop() if len(languages) == 1 else None
    if normalize_text:
        # A comma says where a request ends and its thanks begin, once variants have taught that.
        comma = {","} if any("," in row["tokens"] for row in rows) else set()
        return _affixes(utterances, language) | {
            "segmentation": "plain",
            "lowercase": True,
            "marks": sorted(_marks(utterances) | comma),
            "accents": _accents(utterances, language),
            "language": language,
        }
    texts = [utterance.text for utterance in utterances]
    return {
        "segmentation": segmentation_of(utterances),
        "lowercase": sum(text == text.lower() for text in texts) >= _LOWERCASE_SHARE * len(texts),
        "language": language,
    }


def _marks(utterances: Sequence[Utterance]) -> set[str]:
    """The marks that many rows have inside them, and those that slots start or end with."""
    rows: Counter[str] = Counter()
    # For each candidate, how much more often it is at a slot's edge than not.
    at_edge: Counter[str] = Counter()
    for utterance in utterances:
        words, offsets = all_words(utterance.text)
        spans, loose = utterance.character_spans, list(loose_marks(words, offsets))
        rows.update({words[mark.position] for mark in loose if not mark.is_closing})
        for position, abbreviation, _ in loose:
            start, end = offsets[position]
            is_edge = any(start == span.start or end == span.end for span in spans)
            if not is_stop(words[position]):
                at_edge[words[position]] += is_edge
            elif abbreviation and len(abbreviation) <= _LONGEST_ABBREVIATION:
                at_edge[abbreviation] += 1 if is_edge else -1
    common = (mark for mark, count in rows.items() if count >= _ROWS_FOR_A_MARK)
    # People type full stops and colons where no training row has them, and only commas are taught.
    return {*+at_edge, *(mark for mark in common if mark == "," or not is_stop(mark))}


def _accents(utterances: Sequence[Utterance], language: str | None) -> dict[str, str]:
    words = [lower(token, language) for utterance in utterances for token in utterance.tokens]
    accented = [word for word in words if word != without_accents(word)]
    accents: dict[str, str] = {}
    if len(accented) >= _SHARE_FOR_ACCENTS * len(words):
        for letter, uses in Counter("".join(accented)).most_common():
            bare = without_accents(letter)
            if uses >= _USES_OF_AN_ACCENT and bare != letter and len(bare) == 1:
                accents[bare] = accents.get(bare, "") + letter
    return accents


def _affixes(utterances: Sequence[Utterance], language: str | None) -> dict[str, Any]:
    affixes: dict[str, set[str]] = {"prefixes": set(), "suffixes": set()}
    for name in {utterance.language for utterance in utterances}:
        own = [utterance for utterance in utterances if utterance.language == name]
        found = [affix for utterance in own for affix in _left_out(utterance)]
        slots = sum(len(utterance.spans) for utterance in own)
        if len(found) >= max(_SLOTS_FOR_AFFIXES, _SHARE_FOR_AFFIXES * slots):
            for kind, letters in found:
                affixes[kind].add(lower(letters, language))
    return {kind: sorted(letters) for kind, letters in affixes.items()}


def _left_out(utterance: Utterance) -> Iterator[tuple[str, str]]:
    """The starts and ends of words that are outside a slot, while the rest is inside."""
    text, spans = utterance.text, utterance.character_spans
    for first, last in all_words(text)[1] if spans else ():
        for start, end, _ in spans:
            for kind, edge, letters in (
                ("prefixes", start, text[first:start]),
                ("suffixes", end, text[end:last]),
            ):
                if first < edge < last and 0 < len(plain(letters)) <= _LONGEST_AFFIX:
                    yield kind, plain(letters)
