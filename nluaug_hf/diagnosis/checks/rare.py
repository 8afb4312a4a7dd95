"""Intents and slot labels that have too few training rows to be learnt."""

from collections.abc import Iterator

from ..examples import Example, grouped, taught
from ..findings import CheckSettings, Finding, Severity, counted

KINDS = ("rare_intent", "rare_label")
# The fewest different training texts that an intent, and a slot label, should have.
ENOUGH_FOR_INTENT = 5
ENOUGH_FOR_LABEL = 3


def find(examples: list[Example], settings: CheckSettings) -> Iterator[Finding]:
    training_split = {example.split for example in taught(examples)}
    by_label: dict[str | None, list[Example]] = {}
    for example in examples:
        for label in dict.fromkeys(span.label for span in example.spans):
            by_label.setdefault(label, []).append(example)
    by_intent = grouped(examples, lambda example: example.intent)
    for kind, noun, enough, by_name in (
        ("rare_intent", "intent", ENOUGH_FOR_INTENT, by_intent),
        ("rare_label", "slot label", ENOUGH_FOR_LABEL, by_label),
    ):
        for name, rows in by_name.items():
            training = [row for row in rows if row.split in training_split]
            texts = len({row.wording for row in training})
            if name is None or texts >= enough:
                continue
            has = f"only {counted(texts, 'training text')}" if texts else "no training row"
            message = f"The {noun} {name!r} has {has}; give it {enough} or more."
            severity = Severity.NOTE if kind == "rare_label" and texts else Severity.WARNING
            yield Finding(kind, severity, message, training or rows, weight=-texts)
