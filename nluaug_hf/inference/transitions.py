"""How likely each tag is after another, counted from the training rows.

A word's own scores cannot see its neighbour's tag, so they often cut one slot in two. These
counts stand in for a CRF's transitions, and cost no training.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from ..core.rows import Row, family_of
from ..core.tags import OUTSIDE, may_follow
from .spec import TagPairs

# Chosen on validation data. Stored models depend on them, so a change is a new format version.
_SMOOTHING = 2.0
# A rare label earns a large bonus for each word. Uncapped, it would swallow its neighbours.
_LARGEST_BONUS = 1.0
_COST_OF_A_SLOT = 0.5

_MOST_REMEMBERED_TAGS = 256


def count_tag_pairs(rows: Sequence[Row]) -> TagPairs:
    """An original and its variants count as one row."""
    sizes = Counter(map(family_of, rows))
    pairs: TagPairs = {}
    for row in rows:
        for previous, tag in pairwise([OUTSIDE, *row["slots"], OUTSIDE]):
            following = pairs.setdefault(previous, {})
            following[tag] = following.get(tag, 0) + 1 / sizes[family_of(row)]
    return {tag: {k: round(v, 3) for k, v in after.items()} for tag, after in pairs.items()}


class Transitions:
    """What each step from a tag to a tag adds to a path's log probability.

    Most pairs of tags were never seen. Such a step's score is one term for the tag that it leaves
    and one for the tag that it enters, so only the other steps are listed. Decoding then takes
    time in proportion to the number of tags, not to its square.
    """

    def __init__(self, tags: Sequence[str], pairs: TagPairs | None) -> None:
        ids = {tag: number for number, tag in enumerate(tags)}
        counts = {
            (ids[tag], ids[first]): count
            for first, following in (pairs or {}).items()
            for tag, count in following.items()
            if first in ids and tag in ids
        }
        entered, left = np.full(len(tags), 0.5), np.full(len(tags), _SMOOTHING)
        for (target, source), count in counts.items():
            entered[target] += count
            left[source] += count
        costs = np.array([tag.startswith("B-") for tag in tags]) * (_COST_OF_A_SLOT if pairs else 0)
        self.leaving = np.log(_SMOOTHING / left)
        self.entering = np.where([may_follow(OUTSIDE, tag) for tag in tags], -costs, -np.inf)

        # Every tag has a listed step into it, and an `I-` tag has no other way in.
        for tag, number in ids.items():
            for first in (tag, f"B-{tag[2:]}") if tag.startswith("I-") else (OUTSIDE,):
                counts.setdefault((number, ids[first]), 0)
        steps = sorted(step for step in counts if may_follow(tags[step[1]], tags[step[0]]))
        targets, self.sources = np.array(steps).T
        overall = (entered / entered.sum())[targets]
        given = ([counts[step] for step in steps] + _SMOOTHING * overall) / left[self.sources]
        # The logits already reflect how common each tag is, so that frequency is divided out.
        self.scores = np.minimum(np.log(given / overall), _LARGEST_BONUS) - costs[targets]
        self.bounds = np.searchsorted(targets, np.arange(len(tags) + 1))
        self.before_any_word = np.where(np.arange(len(tags)) == ids[OUTSIDE], 0, -np.inf)
        self._into = lru_cache(_MOST_REMEMBERED_TAGS)(self._steps_into)

    def best_path(self, scores: np.ndarray) -> list[int]:
        """The likeliest sequence of tags that is valid BIO, by Viterbi's algorithm."""
        best, history, firsts = self.before_any_word, [], self.bounds[:-1]
        for word in scores:
            listed = np.maximum.reduceat(best[self.sources] + self.scores, firsts)
            left = best + self.leaving
            # On so few numbers, `max` takes several times as long as `argmax`.
            best = np.maximum(listed, left[left.argmax()] + self.entering) + word
            history.append(best)
        path = [int(history.pop().argmax())]
        for best in reversed(history):
            path.append(int((best + self._into(path[-1])).argmax()))
        return path[::-1]

    def _steps_into(self, tag: int) -> np.ndarray:
        """The score of the step from each tag into this one."""
        scores, listed = self.leaving + self.entering[tag], slice(*self.bounds[tag : tag + 2])
        scores[self.sources[listed]] = self.scores[listed]
        return scores
