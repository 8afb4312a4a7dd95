"""One text that is labelled in two ways."""

from collections.abc import Iterator

from ...core.grouping import grouped
from ..examples import Example
from ..findings import CheckSettings, Finding, Severity

KINDS = ("conflict", "inconsistent_slot")


def find(examples: list[Example], settings: CheckSettings) -> Iterator[Finding]:
    for same in grouped(examples, lambda example: example.wording).values():
        if len(same) == 1:
            continue
        by_intent = grouped(same, lambda example: example.intent)
        intents = [intent for intent in by_intent if intent is not None]
        if len(intents) > 1:
            message = f"{same[0].text!r} is under {len(intents)} intents: {', '.join(intents)}."
            yield Finding("conflict", Severity.ERROR, message, same, weight=len(examples))
            continue
        # The usual labelling comes last, and the others are held against it.
        *odd, usual = sorted(grouped(same, lambda example: example.slots).values(), key=len)
        if odd:
            message = f"{same[0].text!r} has other slots in one row than in another."
            rows = [example for group in odd for example in group]
            yield Finding("inconsistent_slot", Severity.ERROR, message, rows, usual[:2], len(same))
