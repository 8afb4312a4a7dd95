"""Groups of similar out-of-scope texts: the intents that a bot lacks."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from ..core.segmentation import icu_words, is_punctuation

# Grouping compares every pair, so it takes at most this many texts: the most frequent ones.
_MOST_TEXTS = 3000
# The average cosine distance up to which two groups are joined.
DISTANCE = 0.5
_SMALLEST = 3


@dataclass(frozen=True)
class Topic:
    """Out-of-scope texts that ask for much the same thing."""

    # What sets them apart from the other texts.
    words: list[str]
    # The most typical text is first.
    texts: list[str]
    # How often they occur in all, repeats included.
    count: int


def topics_in(texts: Sequence[str], counts: Sequence[int], vectors: np.ndarray) -> list[Topic]:
    """The most frequent topic is first. Texts that are like few others are in none."""
    if len(texts) < _SMALLEST:
        return []
    shuffled = np.random.default_rng(0).permutation(len(texts)).tolist()
    kept = sorted(shuffled, key=lambda at: -counts[at])[:_MOST_TEXTS]
    units = vectors[kept]
    # For unit vectors this is twice the cosine distance, and a zero vector does not upset it.
    labels = fcluster(linkage(units, "average", "sqeuclidean"), 2 * DISTANCE, "distance")
    words = [_words(texts[at]) for at in kept]
    everywhere = Counter(word for own in words for word in own)
    topics = []
    for label in np.flatnonzero(np.bincount(labels) >= _SMALLEST):
        members = np.flatnonzero(labels == label)
        members = members[np.argsort(-units[members] @ units[members].mean(0), kind="stable")]
        here = Counter(word for member in members for word in words[member])
        telling = sorted(
            (word for word in here if here[word] > 1),
            key=lambda word: -here[word] * math.log((len(kept) + 1) / everywhere[word]),
        )
        positions = [kept[member] for member in members]
        total = sum(counts[at] for at in positions)
        topics.append(Topic(telling[:3], [texts[at] for at in positions], total))
    return sorted(topics, key=lambda topic: -topic.count)


def _words(text: str) -> list[str]:
    found = (text[start:end].lower() for start, end in icu_words(text))
    return [word for word in dict.fromkeys(found) if not is_punctuation(word)]
