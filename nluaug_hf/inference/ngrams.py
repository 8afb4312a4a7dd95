"""What a text's own words and letters say of its intent, beside the encoder's vector.

They tell apart the product names, jargon and misspellings that an encoder blurs. Each is hashed to
one of a few thousand buckets, so that a model stores no training text.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

import numpy as np

from ..core.segmentation import without_accents

# Stored models depend on these two, so a change is a new format version.
BUCKETS = 1 << 14
_LENGTHS = (2, 3, 4, 5)
# The rest of a longer word is not read, which bounds the work.
_LONGEST_WORD = 40


class NgramHead(NamedTuple):
    # For each bucket: more, the fewer training rows have it.
    rarities: np.ndarray
    # For each bucket and intent.
    weights: np.ndarray

    def logits(self, words: Sequence[str]) -> np.ndarray:
        found = buckets_of(words)
        values = self.rarities.take(found)
        return values.dot(self.weights.take(found, 0)) / values.dot(values) ** 0.5


def buckets_of(words: Sequence[str]) -> np.ndarray:
    """Of the words, of their pairs, and of the runs of letters in them; each bucket once."""
    bare = [without_accents(word[:_LONGEST_WORD].lower()) for word in words]
    pairs = _hashed([f"{first}\t{second}" for first, second in pairwise(bare)])
    is_found = np.zeros(BUCKETS, bool)
    is_found[np.concatenate([pairs, *map(_word_buckets, bare)])] = True
    return is_found.nonzero()[0]


@lru_cache(maxsize=1 << 13)
def _word_buckets(word: str) -> np.ndarray:
    padded = f" {word} "
    runs = [padded[at : at + n] for n in _LENGTHS for at in range(len(padded) - n + 1)]
    return _hashed([f"\t{word}", *runs])


def _hashed(features: list[str]) -> np.ndarray:
    return np.array([crc32(feature.encode()) % BUCKETS for feature in features], np.intp)
