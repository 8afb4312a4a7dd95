"""What `check` found, on a terminal."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from ..diagnosis.checking import Overview
from ..diagnosis.examples import Example
from ..diagnosis.findings import Finding, Severity, counted
from .terminal import printable, table, to_text

# How much is shown unless everything is asked for.
_FINDINGS_OF_A_KIND, _ROWS_OF_A_FINDING, _LINES_OF_A_TABLE, _VALUES = 10, 4, 30, 3


class Findings(list[Finding]):
    """What `check` returns: a list with the worst finding first. Printing it gives the report."""

    def __init__(self, findings: Iterable[Finding], overview: Overview) -> None:
        super().__init__(findings)
        self.overview = overview

    @property
    def has_errors(self) -> bool:
        return any(finding.severity is Severity.ERROR for finding in self)

    def text(self, everything: bool = False) -> str:
        """The data at a glance, the findings and their count.

        Args:
            everything: Leave out no finding, no row of a finding, and no intent or label.
        """
        shown: Counter[tuple[str, str]] = Counter()
        lines: list[str] = []
        for finding in self:
            group = finding.severity, finding.kind
            shown[group] += 1
            if everything or shown[group] <= _FINDINGS_OF_A_KIND:
                lines += _lines(finding, None if everything else _ROWS_OF_A_FINDING)
        glance = to_text(*_glance(self.overview, None if everything else _LINES_OF_A_TABLE))
        counts = [(severity, kind, f"{count:,}") for (severity, kind), count in shown.items()]
        total = to_text(table(("severity", "kind", "findings"), counts, 2)) if self else ""
        if not everything and max(shown.values(), default=0) > _FINDINGS_OF_A_KIND:
            total += f"\nThe first {_FINDINGS_OF_A_KIND} of each kind are above; --all lists all."
        return "\n".join([glance, "", *map(printable, lines), total or "Found nothing wrong."])

    def __repr__(self) -> str:
        return self.text()


def _lines(finding: Finding, most: int | None) -> Iterator[str]:
    def line(example: Example, mark: str) -> str:
        intent = f"{example.intent}: " if example.intent else ""
        return f"  {mark} {example.place}: {intent}{example.marked}"

    yield f"{finding.severity} [{finding.kind}] {finding.message}"
    yield from (line(example, ">") for example in finding.examples[:most])
    if most and len(finding.examples) > most:
        yield f"    ... and {counted(len(finding.examples) - most, 'more row')}"
    yield from (line(example, " ") for example in finding.others)
    yield ""


def _glance(overview: Overview, most: int | None) -> Iterator[Any]:
    splits = ", ".join(f"{count:,} {split}" for split, count in overview.splits.items())
    intents, labels = overview.intents, overview.labels
    yield f"{splits} rows; {counted(len(intents), 'intent')}, {counted(len(labels), 'slot label')}"
    by_intent = [(name, *(rows[s] for s in overview.splits)) for name, rows in intents.items()]
    by_label = [
        (name, _commonest(values), values.total(), len(values)) for name, values in labels.items()
    ]
    for header, rows, left in (
        (("intent", *overview.splits), by_intent, 1),
        (("slot label", "commonest values", "slots", "values"), by_label, 2),
    ):
        if rows:
            yield from ("", table(header, rows[:most], left))
        if most and len(rows) > most:
            yield f"... and {len(rows) - most:,} more"


def _commonest(values: Counter[str]) -> str:
    text = ", ".join(value for value, _ in values.most_common(_VALUES))
    return text if len(text) <= 50 else f"{text[:49]}…"
