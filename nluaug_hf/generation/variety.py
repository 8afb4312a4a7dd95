"""A varied subset of many texts, with no model."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from ..core.files import digest
from .conventions import runs_of


def varied(texts: Sequence[str], size: int) -> list[str]:
    """From each of `size` groups, the text that adds the most common wording not yet covered.

    Wording that a single text has counts for nothing, so noise and rarities come last. Any score
    of a text favours some length, so the texts of a group have the same.
    """
    runs = {text: runs_of(f" {text.lower()}  ") for text in texts}
    uses = Counter(run for own in runs.values() for run in own)
    worth = {run: math.sqrt(count - 1) for run, count in uses.items()}
    covered: Counter[str] = Counter()

    def gain(text: str) -> float:
        return math.fsum(map(worth.__getitem__, runs[text])) / len(runs[text])

    by_length = sorted(runs, key=lambda text: (len(text), digest(text)))
    edges = sorted({len(runs) * group // size for group in range(size + 1)})
    chosen = []
    for start, end in sorted(pairwise(edges), key=digest):
        chosen.append(max(by_length[start:end], key=gain))
        for run in runs[chosen[-1]]:
            covered[run] += 1
            worth[run] = math.sqrt(uses[run] - 1) / (covered[run] + 1) ** 0.75
    return chosen
