"""Paired differences, and how sure one can be of them."""

import math
from collections.abc import Sequence
from statistics import fmean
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


def difference(
    values: Sequence[float], folds: int | None = None, items: float = math.inf
) -> Difference:
    """The mean of paired gains, and how sure it is.

    Args:
        values: The gain of each pair of runs.
        folds: How many folds the data was cut into. Independent seeds (None) get Wilcoxon's test.
            Folds share training rows, and get Nadeau and Bengio's corrected t-test.
        items: How many slots or intents each run was scored on.
    """
    pairs, mean = len(values), float(np.mean(values))
    if pairs < 2:
        return Difference(pairs, mean)
    variance, least = float(np.var(values, ddof=1)), _least_variance(mean, items)
    if not round(max(variance, least), 20):
        # Nothing here says how much a gain varies, so there is no interval to give.
        return Difference(pairs, mean, p=None if folds else wilcoxon(values))
    if folds:
        error = math.sqrt((1 / pairs + 1 / (folds - 1)) * max(variance, least))
        return _t_test(pairs, mean, error, pairs - 1)
    margin, p = _quantile(pairs - 1) * math.sqrt(variance / pairs), wilcoxon(values)
    if least:
        # Every seed is scored on the same rows, so more seeds do not make up for few rows.
        rows = _t_test(pairs, mean, math.sqrt(least), math.inf)
        margin, p = max(margin, rows.margin), max(p, rows.p or 0)
    return Difference(pairs, mean, margin, p)


def _least_variance(gain: float, items: float) -> float:
    """How much a gain varies with the draw of the test rows alone, at the very least.

    Scores move in whole items, so a few small test sets often show the same gain by chance. At
    least `gain * items` items changed, and such a count varies by its square root, as in McNemar's
    test. Two more are added, so that seeing no change is not taken for certainty either.
    """
    return abs(gain) / items + 2 / items**2


def average(corpora: Sequence[Sequence[Difference]]) -> Difference:
    """The mean gain on these very corpora, each of which counts once, by Welch's t-test.

    A corpus can have several gains, as at several shares. They share rows, so they are not taken
    to be independent: their errors are averaged, and do not shrink.
    """
    gains = [gain for corpus in corpora for gain in corpus]
    if len(gains) == 1:
        return gains[0]
    pairs = sum(max(gain.pairs for gain in corpus) for corpus in corpora)
    mean = fmean(fmean(gain.mean for gain in corpus) for corpus in corpora)
    if any(math.isnan(gain.margin) for gain in gains):
        return Difference(pairs, mean)
    errors = [fmean(g.margin / _quantile(g.pairs - 1) for g in corpus) for corpus in corpora]
    variances = np.square(errors)
    each_freedom = np.array([min(gain.pairs for gain in corpus) - 1 for corpus in corpora])
    freedom = variances.sum() ** 2 / (variances**2 / each_freedom).sum()
    return _t_test(pairs, mean, math.sqrt(variances.sum()) / len(corpora), freedom)


def _t_test(pairs: int, mean: float, error: float, freedom: float) -> Difference:
    p = float(2 * stats.t.sf(abs(mean) / error, freedom))
    return Difference(pairs, mean, _quantile(freedom) * error, p)


def _quantile(freedom: float) -> float:
    return float(stats.t.ppf(1 - ALPHA / 2, freedom))


def wilcoxon(differences: Sequence[float]) -> float:
    """The exact signed-rank test."""
    # Rounded, or differences that are equal as counts would get different ranks.
    nonzero = [value for value in np.round(differences, 12) if value]
    if len(nonzero) < 2:
        return 1.0
    method = "exact"
    if len(set(np.abs(nonzero))) < len(nonzero):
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
