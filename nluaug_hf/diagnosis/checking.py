"""Run every check, and count what the data holds."""

from collections import Counter
from dataclasses import dataclass

from ..core.errors import unknown
from ..core.utterance import Utterance
from .checks import CHECKS, KINDS
from .examples import Example
from .findings import CheckSettings, Finding, Severity

_CONTRADICTIONS = ("conflict", "inconsistent_slot", "look_alike_label")
_SUSPICIONS = ("inconsistent_slot", "mislabelled")


def findings_in(examples: list[Example], settings: CheckSettings) -> list[Finding]:
    """Worst first. A row that is certainly mislabelled is not also listed as a suspect."""
    for kind in set(settings.ignore) - set(KINDS):
        raise unknown("kind of finding", kind, KINDS)
    found = [
        finding
        for check in CHECKS
        if not set(check.KINDS) <= set(settings.ignore)
        for finding in sorted(check.find(examples, settings), key=lambda found: -found.weight)
        if finding.kind not in settings.ignore
    ]
    found.sort(key=lambda finding: list(Severity).index(finding.severity))
    certain = {
        example
        for finding in found
        if finding.severity is Severity.ERROR and finding.kind in _CONTRADICTIONS
        for example in finding.examples
    }
    return [
        finding
        for finding in found
        if finding.severity is Severity.ERROR
        or finding.kind not in _SUSPICIONS
        or not certain.issuperset(finding.examples)
    ]


@dataclass(frozen=True)
class Overview:
    """The data at a glance."""

    # The number of rows in each split.
    splits: dict[str, int]
    # For each intent, its number of rows in each split. The largest intent is first.
    intents: dict[str, Counter[str]]
    # For each slot label, how often it has each value. The commonest label is first.
    labels: dict[str, Counter[str]]

    @classmethod
    def of(cls, examples: list[Example]) -> "Overview":
        intents: dict[str, Counter[str]] = {}
        labels: dict[str, Counter[str]] = {}
        for example in examples:
            if example.intent:
                intents.setdefault(example.intent, Counter())[example.split] += 1
            if example.spans:
                utterance = Utterance.from_row(example.row)
                for span in example.spans:
                    labels.setdefault(span.label, Counter())[utterance.written(span)] += 1
        splits = dict(Counter(example.split for example in examples))
        return cls(splits, _largest_first(intents), _largest_first(labels))


def _largest_first(counts: dict[str, Counter[str]]) -> dict[str, Counter[str]]:
    return dict(sorted(counts.items(), key=lambda item: (-item[1].total(), item[0])))
