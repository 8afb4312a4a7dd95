"""The intent head: a logistic regression on the encoder's vector and on hashed n-grams."""

import warnings
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import linalg, sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize

from ..inference.ngrams import BUCKETS, NgramHead, buckets_of
from ..inference.scope import unit

# Chosen on validation data.
_INVERSE_PENALTY, _NGRAM_SCALE, _ROUNDNESS = 8.0, 0.8, 4.0
_ITERATIONS = 100
# The best weights are a sum of the rows' own n-grams, so the regression runs in the space that
# those span, which is far smaller than that of all buckets. Past this many rows, a sample spans it.
_MOST_SPANNING_ROWS = 3000


class Evidence(NamedTuple):
    """What the head sees of some texts."""

    vectors: np.ndarray
    ngrams: sparse.csr_array

    @classmethod
    def of(cls, vectors: Sequence[np.ndarray], spellings: Sequence[Sequence[str]]) -> "Evidence":
        buckets = list(map(buckets_of, spellings))
        ends = np.cumsum([0, *map(len, buckets)])
        present = np.ones(ends[-1], np.float32), np.concatenate(buckets), ends
        ngrams = sparse.csr_array(present, shape=(len(buckets), BUCKETS))
        return cls(unit(np.array(vectors, np.float32)), ngrams)

    def rows(self, positions: Sequence[int]) -> "Evidence":
        return Evidence(self.vectors[positions], self.ngrams[positions])


class LinearHead(NamedTuple):
    # For each intent, its weights on a vector of length one, and its bias.
    weights: np.ndarray
    biases: np.ndarray
    ngrams: NgramHead

    def logits(self, evidence: Evidence) -> np.ndarray:
        ngrams = normalize(evidence.ngrams * self.ngrams.rarities) @ self.ngrams.weights
        return evidence.vectors @ self.weights.T + self.biases + ngrams


def fit_head(evidence: Evidence, intents: np.ndarray, weights: np.ndarray) -> LinearHead:
    """`intents` number the rows' intents from 0, and leave no number out."""
    rows, ngrams = len(intents), evidence.ngrams
    rarities = (1 + np.log((1 + rows) / (1 + ngrams.sum(0)))).astype(np.float32)
    ngrams = normalize(ngrams * rarities).tocsr()
    spanning = ngrams[np.sort(np.random.default_rng(0).permutation(rows)[:_MOST_SPANNING_ROWS])]
    overlaps = (spanning @ spanning.T).toarray() + 1e-3 * np.eye(spanning.shape[0], dtype="f4")
    basis = linalg.cholesky(overlaps, lower=True)
    spanned = linalg.solve_triangular(basis, (spanning @ ngrams.T).toarray(), lower=True).T

    centre, projection = _whitening(evidence.vectors, intents)
    features = np.hstack([(evidence.vectors - centre) @ projection, _NGRAM_SCALE * spanned])
    regression = LogisticRegression(C=_INVERSE_PENALTY, max_iter=_ITERATIONS, tol=5e-4)
    with warnings.catch_warnings():
        # Neither a last bit of precision nor an intent with one row is a fault.
        warnings.simplefilter("ignore", ConvergenceWarning)
        warnings.filterwarnings("ignore", "The number of unique classes")
        regression.fit(features, intents, sample_weight=weights)
    found = np.column_stack([regression.coef_, regression.intercept_])
    if len(found) == 1:
        # With two intents, scikit-learn gives just their difference.
        found = np.vstack([-found, found]) / 2
    on_vector, on_spanned, biases = np.split(found, [len(projection), -1], axis=1)
    on_vector = on_vector @ projection.T
    on_ngrams = spanning.T @ linalg.solve_triangular(basis.T, _NGRAM_SCALE * on_spanned.T)
    return LinearHead(on_vector, biases[:, 0] - on_vector @ centre, NgramHead(rarities, on_ngrams))


def _whitening(vectors: np.ndarray, intents: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A centre, and a projection that shrinks the directions in which one intent's rows differ."""
    means = np.array([vectors[intents == number].mean(0) for number in range(intents.max() + 1)])
    residuals, centre = vectors - means[intents], vectors.mean(0)
    variances, axes = np.linalg.eigh(residuals.T @ residuals / len(vectors))
    projection = axes / np.sqrt(variances.clip(0) + _ROUNDNESS * (variances.mean() or 1.0))
    spread = np.linalg.norm((vectors - centre) @ projection, axis=1).mean()
    return centre, projection / (spread or 1.0)
