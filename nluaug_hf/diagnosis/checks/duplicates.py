"""Rows of one split that have the same words and the same labels."""

from collections.abc import Iterator

from ...core.grouping import grouped
from ..examples import Example
from ..findings import CheckSettings, Finding, Severity

KINDS = ("duplicate",)


def find(examples: list[Example], settings: CheckSettings) -> Iterator[Finding]:
    for alike in grouped(examples, lambda e: (e.split, e.wording, e.intent)).values():
        if len(alike) == 1:
            continue
        for same in grouped(alike, lambda example: example.slots).values():
            if len(same) > 1:
                spellings = len({example.text for example in same})
                apart = "" if spellings == 1 else ", apart from case, spacing or punctuation"
                message = f"{same[0].text!r} occurs {len(same):,} times{apart}."
                # Another case or punctuation may be meant, so exact copies come first.
                copies = len(same) - spellings
                yield Finding("duplicate", Severity.NOTE, message, same[1:], same[:1], copies)
