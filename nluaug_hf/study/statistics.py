"""Paired differences, and how sure one can be of them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import stats

ALPHA = 0.05
# Tied differences need their signs permuted: all of them up to 14 pairs, a seeded sample beyond.
_PERMUTATIONS = 2**14


class Difference(NamedTuple):
    """A mean paired difference with its 95% margin and two-sided p-value, given two pairs."""

    pairs: int
    mean: float
    margin: float = math.nan
    p: float | None = None


def difference(values: Sequence[float], folds: int | None = None) -> Difference:
    """Seeds are independent, and get Wilcoxon's test. Folds share their training rows.

    They get Nadeau and Bengio's corrected t-test, which widens the variance to allow for that.
    """
    pairs, mean = len(values), float(np.mean(values))
    if pairs < 2:
        return Difference(pairs, mean)
    overlap = 1 / (folds - 1) if folds else 0
    error = math.sqrt((1 / pairs + overlap) * np.var(values, ddof=1))
    margin = float(stats.t.ppf(1 - ALPHA / 2, pairs - 1)) * error
    if not folds:
        p = wilcoxon(values)
    elif error:
        p = float(2 * stats.t.sf(abs(mean) / error, pairs - 1))
    else:
        p = float(mean == 0)
    return Difference(pairs, mean, margin, p)


def wilcoxon(differences: Sequence[float], *, exact: bool = True) -> float:
    """The signed-rank test. The paper's p-values are the normal approximation, `exact=False`."""
    # Rounded, or differences that are equal as counts would get different ranks.
    nonzero = [value for value in np.round(differences, 12) if value]
    if len(nonzero) < 2:
        return 1.0
    method = "exact" if exact else "asymptotic"
    if exact and len(set(np.abs(nonzero))) < len(nonzero):
        method = stats.PermutationMethod(n_resamples=_PERMUTATIONS, rng=0)
    return float(stats.wilcoxon(nonzero, method=method).pvalue)


def holm(p_values: Sequence[float | None]) -> list[float | None]:
    """Holm's step-down correction. A test with no p-value yet still counts as a test."""
    adjusted: list[float | None] = [None] * len(p_values)
    known = sorted((p, at) for at, p in enumerate(p_values) if p is not None)
    highest = 0.0
    for rank, (p, at) in enumerate(known):
        highest = adjusted[at] = min(1.0, max(highest, (len(p_values) - rank) * p))
    return adjusted


def seeds_needed(methods: int) -> int:
    """With fewer, not even a win on every seed is significant."""
    return math.floor(math.log2(2 * methods / ALPHA)) + 1
