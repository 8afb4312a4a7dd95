"""A varied subset of many texts, with no model."""

import heapq
import math
from collections import Counter, deque
from collections.abc import Sequence
from itertools import pairwise

from ..core.files import digest
from .conventions import runs_of

# Any score of a text favours some length, so bands of lengths take turns.
_BANDS = 10


def varied(texts: Sequence[str], size: int) -> list[str]:
    """Pick, one by one, the text that adds the most wording that is common and not yet covered.

    Wording that a single text has counts for nothing, so noise and rarities come last.
    """
    runs = {text: runs_of(f" {text.lower()}  ") for text in texts}
    uses = Counter(run for own in runs.values() for run in own)
    worth = {run: math.sqrt(count - 1) for run, count in uses.items()}
    covered: Counter[str] = Counter()

    def entry(text: str) -> tuple[float, str]:
        return -math.fsum(worth[run] for run in runs[text]) / len(runs[text]), text

    by_length = sorted(runs, key=lambda text: (len(text), digest(text)))
    edges = [len(runs) * band // _BANDS for band in range(_BANDS + 1)]
    bands = deque(sorted(map(entry, by_length[a:b])) for a, b in pairwise(edges) if a < b)
    chosen: list[str] = []
    while bands and len(chosen) < size:
        best_first = bands.popleft()
        # A text's gain only ever falls, so an old figure is a bound and few need a new one.
        while (fresh := entry(best_first[0][1])) != best_first[0]:
            heapq.heapreplace(best_first, fresh)
        chosen.append(heapq.heappop(best_first)[1])
        for run in runs[chosen[-1]]:
            covered[run] += 1
            worth[run] = math.sqrt(uses[run] - 1) / (covered[run] + 1) ** 0.75
        if best_first:
            bands.append(best_first)
    return sorted(chosen, key=digest)
