"""Test and validation rows that repeat a training row, and so flatter the scores."""

from collections.abc import Iterator

from ...core.grouping import grouped
from ..examples import Example
from ..findings import CheckSettings, Finding, Severity

KINDS = ("leak",)


def find(examples: list[Example], settings: CheckSettings) -> Iterator[Finding]:
    trained = {e.wording: e for e in reversed(examples) if e.split == "train"}
    leaked = (e for e in examples if e.split != "train" and e.wording in trained)
    for (split, wording), same in grouped(leaked, lambda e: (e.split, e.wording)).items():
        # Validation rows only choose among checkpoints; test rows give the reported score.
        severity = Severity.ERROR if split == "test" else Severity.WARNING
        message = f"{same[0].text!r} is in both {split} and train."
        yield Finding("leak", severity, message, same, [trained[wording]], len(same))
