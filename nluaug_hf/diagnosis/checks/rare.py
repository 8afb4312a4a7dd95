"""Intents and slot labels that have too few training rows to be learnt."""

from collections.abc import Iterator

from ..examples import Example, by_name
from ..findings import CheckSettings, Finding, Severity, counted

KINDS = ("rare_intent", "rare_label")
# The fewest different training texts that an intent, and a slot label, should have.
_ENOUGH = {"intent": 5, "slot label": 3}


def find(examples: list[Example], settings: CheckSettings) -> Iterator[Finding]:
    has_train = any(example.split == "train" for example in examples)
    for kind, (noun, rows_of) in zip(KINDS, by_name(examples).items(), strict=True):
        for name, rows in rows_of.items():
            training = [row for row in rows if row.split == "train" or not has_train]
            if (texts := len({row.wording for row in training})) < _ENOUGH[noun]:
                has = f"only {counted(texts, 'training text')}" if texts else "no training row"
                message = f"The {noun} {name!r} has {has}; give it {_ENOUGH[noun]} or more."
                severity = Severity.NOTE if kind == "rare_label" and texts else Severity.WARNING
                yield Finding(kind, severity, message, training or rows, weight=-texts)
