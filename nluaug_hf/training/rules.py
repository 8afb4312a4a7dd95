"""What a model keeps of a bot's lookups, regexes and typed values, as its rows bear them out."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import regex

from ..core.errors import DataError, unknown
from ..core.rows import Row, is_gold
from ..core.tags import Span
from ..core.utterance import Utterance
from ..data.bot import Bot
from ..inference.rules import Pattern, letters, stretches, value_digest
from ..inference.typed_values import DIMENSIONS, SLOT_TYPES, reference_time
from ..operations.listed import Blocks, labels_named
from .attributes import with_attribute

logger = logging.getLogger(__name__)


def rule_fields(rows: Sequence[Row], bot: Bot, slot_types: Mapping[str, str]) -> dict[str, Any]:
    """ModelSpec's fields for a model that trains on these rows. Only gold rows are evidence."""
    gold = [Utterance.from_row(row) for row in rows if is_gold(row)]
    values = {tag[2:]: set[str]() for row in rows for tag in row["slots"] if tag[2:]}
    meanings = defaultdict(set)
    for utterance in gold:
        for span, value in with_attribute(utterance, "value"):
            values[span.label].add(text := utterance.text[span.start : span.end])
            for meaning in (text, value or text):
                meanings[letters(meaning)].add(span.label)
    lists = [(label, texts) for name, texts in bot.tables for label in labels_named(name, values)]
    # A synonym block names no label, so it serves those that the rows give any of its spellings.
    for value, spellings in bot.synonyms:
        labels = {label for text in (value, *spellings) for label in meanings[letters(text)]}
        lists += [(label, spellings) for label in sorted(labels)]
    whole = {label: _digests(v for v in texts if " " in v) for label, texts in values.items()}
    return {
        "slot_lookups": _lookups(lists, gold),
        "whole_values": {label: sorted(digests) for label, digests in whole.items() if digests},
        **_regex_fields(bot, gold, values),
        **_type_fields(bot, slot_types, set(values)),
    }


def _digests(texts: Iterable[str]) -> set[str]:
    return {value_digest(spelt) for spelt in map(letters, texts) if spelt}


def _lookups(lists: Blocks, gold: list[Utterance]) -> dict[str, list[str]]:
    """Without the values that the rows more often show as something else, as `may` in `may I`."""
    listed = defaultdict[str, set[str]](set)
    for label, texts in lists:
        listed[label] |= _digests(texts)
    seen, labelled = Counter[str](), Counter[tuple[str, str]]()
    for utterance in gold if listed else ():
        seen.update({digest for *_, digest in stretches(utterance.text, utterance.offsets)})
        for start, end, label in utterance.character_spans:
            labelled[label, value_digest(letters(utterance.text[start:end]))] += 1
    return {
        label: sorted(each for each in digests if 2 * labelled[label, each] >= seen[each])
        for label, digests in listed.items()
    }


def _regex_fields(bot: Bot, gold: list[Utterance], values: dict[str, set[str]]) -> dict[str, Any]:
    named: dict[str, dict[str, Pattern]] = defaultdict(dict)
    for name, sources in bot.regexes:
        if not (labels := labels_named(name, values)):
            logger.warning("The regex %r is not used: no slot has its name.", name)
        try:
            for label in labels:
                named[label] |= {source: Pattern(source) for source in sources}
        except regex.error as error:
            raise DataError(f"The regex {name!r} has a bad pattern: {error}") from None
    finding, shapes = {}, {}
    for label, patterns in named.items():
        finding[label] = [source for source, each in patterns.items() if _finds(each, label, gold)]
        fitting = [any(each.fits(value) for each in patterns.values()) for value in values[label]]
        if fitting and all(fitting):
            shapes[label] = list(patterns)
    return {"slot_patterns": finding, "slot_shapes": shapes}


def _finds(pattern: Pattern, label: str, gold: list[Utterance]) -> bool:
    """Whether at least half of what it matches in the rows is such a slot."""
    is_slot = [
        Span(first, end, label) in utterance.spans
        for utterance in gold
        for first, end in pattern.matches(utterance.text, utterance.offsets)
    ]
    return 2 * sum(is_slot) >= len(is_slot)


def _type_fields(bot: Bot, slot_types: Mapping[str, str], labels: set[str]) -> dict[str, Any]:
    for label, kind in slot_types.items():
        if label not in labels:
            raise unknown("slot label for slot_types", label, labels)
        if kind not in SLOT_TYPES:
            raise unknown("slot type", kind, SLOT_TYPES)
    duckling = dict(bot.duckling)
    if duckling:
        duckling["dimensions"] = duckling.get("dimensions") or list(DIMENSIONS)
        reference_time(None, None, duckling.get("timezone"))
    # To Rasa, a slot with a dimension's name is the same entity as Duckling's.
    types = {name: name for name in duckling.get("dimensions", ()) if name in labels}
    types |= {label: SLOT_TYPES[kind] for label, kind in slot_types.items()}
    return {"slot_types": types, "duckling": duckling}
