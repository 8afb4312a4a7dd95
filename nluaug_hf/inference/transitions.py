"""How likely each tag is after another, counted from the training rows.

A word's own scores cannot see its neighbour's tag, so they often cut one slot in two. These
counts stand in for a CRF's transitions, and cost no training.
"""

from collections import Counter
from collections.abc import Sequence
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


def count_tag_pairs(rows: Sequence[Row]) -> TagPairs:
    """An original and its variants count as one row."""
    sizes = Counter(map(family_of, rows))
    pairs: TagPairs = {}
    for row in rows:
        for previous, tag in pairwise([OUTSIDE, *row["slots"], OUTSIDE]):
            following = pairs.setdefault(previous, {})
            following[tag] = following.get(tag, 0) + 1 / sizes[family_of(row)]
    return {tag: {k: round(v, 3) for k, v in after.items()} for tag, after in pairs.items()}


def transition_scores(tags: Sequence[str], pairs: TagPairs | None) -> np.ndarray:
    """What each step from a tag to a tag adds to a path's log probability."""
    allowed = [[may_follow(previous, tag) for tag in tags] for previous in tags]
    scores = np.where(allowed, 0.0, -np.inf)
    if not pairs:
        return scores
    counts = np.array([[pairs.get(first, {}).get(tag, 0) for tag in tags] for first in tags])
    overall = (counts.sum(0) + 0.5) / (counts.sum(0) + 0.5).sum()
    given = (counts + _SMOOTHING * overall) / (counts.sum(1, keepdims=True) + _SMOOTHING)
    # The logits already reflect how common each tag is, so that frequency is divided out.
    evidence = np.minimum(np.log(given / overall), _LARGEST_BONUS)
    opens = np.array([tag != OUTSIDE and may_follow(OUTSIDE, tag) for tag in tags])
    return scores + evidence - _COST_OF_A_SLOT * opens
