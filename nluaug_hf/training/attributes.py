"""Slots' roles and values: learning them from rows, and counting roles in scores."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from ..core.rows import Role, Row, is_gold, role_of
from ..core.schema import as_typed
from ..core.segmentation import Offsets
from ..core.tags import Span, project
from ..core.utterance import Utterance
from ..data.bot import Bot
from ..generation.silver import TRANSLATE
from ..inference.composing import exact_spelling, spelling
from ..inference.spec import ModelSpec
from ..operations.listed import Blocks


def attribute_fields(rows: Sequence[Row], bot: Bot) -> dict[str, Any]:
    """The `slot_roles` and `slot_values` of a model that trains on these rows.

    Args:
        rows: The training rows. Any may show a role, but only gold and translated ones give values.
        bot: Its synonyms give values too.
    """
    roles: set[tuple[str, str]] = set()
    votes: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for row in rows:
        if not row.get("slot_attributes"):
            continue
        utterance = Utterance.from_row(row)
        roles.update((span.label, role) for span, role in with_attribute(utterance, "role") if role)
        for span, value in (
            with_attribute(utterance, "value")
            if is_gold(row) or row["augmentation"] == TRANSLATE
            else ()
        ):
            if value:
                votes[span.label, exact_spelling(utterance.text[span.start : span.end])][value] += 1
    values: dict[str, dict[str, str]] = defaultdict(dict)
    for value, spellings in _synonyms_in_use(rows, bot):
        values[""] |= {exact_spelling(text): value for text in (value, *spellings)}
    for (label, text), counts in votes.items():
        values[label][text] = counts.most_common(1)[0][0]
    return {"slot_roles": [list(pair) for pair in sorted(roles)], "slot_values": dict(values)}


def _synonyms_in_use(rows: Sequence[Row], bot: Bot) -> Blocks:
    """Without those that only serve a lookup table whose entity no row has."""
    if not (bot.tables and bot.synonyms):
        return bot.synonyms
    utterances = [Utterance.from_row(row) for row in rows if role_of(row) is not Role.VARIANT]
    spans = [(span, each.text) for each in utterances for span in each.character_spans]
    labels = {as_typed(name) for s, _ in spans for name in (s.label, s.label.rpartition(".")[2])}
    used, unused = {spelling(text[span.start : span.end]) for span, text in spans}, set[str]()
    for name, texts in bot.tables:
        (used if as_typed(name) in labels else unused).update(map(spelling, texts))
    forms = [set(map(spelling, (value, *texts))) for value, texts in bot.synonyms]
    blocks = zip(bot.synonyms, forms, strict=True)
    return [block for block, spelt in blocks if spelt & used or not spelt & unused]


def word_tag_ids(utterance: Utterance, words: Offsets, spec: ModelSpec) -> list[int]:
    """For each of the model's words, the output of the slot head that should be highest."""
    spans, roles = (
        utterance.character_spans,
        [role for _, role in with_attribute(utterance, "role")],
    )
    # Numbered, so that each span can be told from the others once it is on the model's words.
    numbered = [span._replace(label=str(number)) for number, span in enumerate(spans)]
    ids = [spec.slot_labels.index("O")] * len(words)
    for start, end, number in project(numbered, words):
        label, role = spans[int(number)].label, roles[int(number)]
        if role and [label, role] in spec.slot_roles:
            begin, inside = spec.role_outputs(spec.slot_roles.index([label, role]))
        else:
            begin, inside = (spec.slot_labels.index(f"{prefix}-{label}") for prefix in "BI")
        ids[start:end] = [begin] + [inside] * (end - start - 1)
    return ids


def scored_spans(
    slots: Iterable[Mapping[str, Any]], gold: Utterance
) -> tuple[list[Span], list[Span]]:
    """The predicted and the gold character spans, with labels like `city:from` where roles count.

    A label's role counts in a row where the gold gives that label one.
    """
    expected = list(with_attribute(gold, "role"))
    with_roles = {span.label for span, role in expected if role}

    def named(spans: Iterable[tuple[Span, str | None]]) -> list[Span]:
        return sorted(
            span._replace(label=f"{span.label}:{role}")
            if role and span.label in with_roles
            else span
            for span, role in spans
        )

    found = ((Span(slot["start"], slot["end"], slot["label"]), slot.get("role")) for slot in slots)
    return named(found), named(expected)


def with_attribute(utterance: Utterance, name: str) -> Iterator[tuple[Span, str | None]]:
    """Each character span, with its attribute of this name."""
    spans = utterance.character_spans
    for span, attributes in zip(spans, utterance.attributes or [None] * len(spans), strict=True):
        yield span, (attributes or {}).get(name)
