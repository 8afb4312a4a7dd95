"""A word that is inside a label's slots in some rows, and just outside them in others.

The usual case is a preposition: `[at seven](time)` beside `at [eight](time)`.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ...core.segmentation import is_punctuation
from ...core.tags import OUTSIDE
from ..examples import Example, Words
from ..findings import CheckSettings, Finding, Severity, counted

KINDS = ("inconsistent_slot",)


@dataclass
class _Edge:
    """Where one word meets one edge of one label: the rows, by the slot's other words."""

    inside: dict[Words, list[Example]] = field(default_factory=dict)
    outside: dict[Words, list[Example]] = field(default_factory=dict)


def find(examples: list[Example], settings: CheckSettings) -> Iterator[Finding]:
    edges: dict[tuple[str, str, str, str], _Edge] = {}
    values: dict[tuple[str, str], set[Words]] = {}
    for example in examples:
        words, tags = example.words, example.row["slots"]
        for start, end, label in example.spans:
            value = words[start:end]
            values.setdefault((example.language, label), set()).add(value)
            for side, inner, rest, outer in (
                ("start", value[0], value[1:], start - 1),
                ("end", value[-1], value[:-1], end),
            ):
                if rest:
                    edge = edges.setdefault((example.language, label, side, inner), _Edge())
                    edge.inside.setdefault(rest, []).append(example)
                if 0 <= outer < len(words) and tags[outer] == OUTSIDE:
                    edge = edges.setdefault((example.language, label, side, words[outer]), _Edge())
                    edge.outside.setdefault(value, []).append(example)
    for (language, label, side, word), edge in edges.items():
        if not edge.inside or not edge.outside or is_punctuation(word):
            continue
        inside = _comparable(edge, values[language, label])
        if not inside:
            continue
        sides = {"inside": inside, "outside": edge.outside}
        sizes = {name: sum(map(len, rows.values())) for name, rows in sides.items()}
        odd, usual = sorted(sides, key=lambda name: sizes[name])
        shared = [rest for rest in sides[odd] if rest in sides[usual]]
        rows = [row for rest in dict.fromkeys([*shared, *sides[odd]]) for row in sides[odd][rest]]
        other = sides[usual][shared[0] if shared else next(iter(sides[usual]))][0]
        message = (
            f"{word!r} is {odd} the {side} of a {label} slot here, but {usual} it in "
            f"{counted(sizes[usual], 'other place')}."
        )
        rows = list(dict.fromkeys(rows))
        yield Finding(KINDS[0], Severity.WARNING, message, rows, [other], sizes[usual] / len(rows))


def _comparable(edge: _Edge, values: set[Words]) -> dict[Words, list[Example]]:
    """The slots that hold the word and could do without it.

    `The Wall` needs its `The`. That `at seven` does not need its `at` shows in two ways: `seven`
    is a value too, or most of the label's values come with `at`.
    """
    uses = len(edge.inside) + len(edge.outside)
    if uses >= max(3, 2 / 3 * len(values)):
        return edge.inside
    evidence = values if uses > 2 else edge.outside
    return {rest: rows for rest, rows in edge.inside.items() if rest in evidence}
