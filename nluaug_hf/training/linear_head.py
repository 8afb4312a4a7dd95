"""The intent head: a logistic regression on the encoder's vector and on hashed n-grams."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import linalg, optimize, sparse
from scipy.special import log_softmax
from sklearn.preprocessing import normalize

from ..inference.ngrams import BUCKETS, NgramHead, buckets_of
from ..inference.scope import unit

# Chosen on validation data.
_INVERSE_PENALTY, _NGRAM_SCALE, _ROUNDNESS, _SHARED = 16.0, 0.8, 4.0, 2 / 3
# More precision would change no prediction.
_STOP = {"maxiter": 100, "ftol": 1e-4}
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


def kinship_of(names: Sequence[str]) -> np.ndarray:
    """How much each intent's weights should be like each other's, by the words of their names.

    The rows of `alarm set` then also teach a little of `alarm remove` and of `timer set`.
    """
    words = [set(name.casefold().split()) for name in names]
    shared = np.array([[len(own & other) for other in words] for own in words])
    sizes = np.sqrt(shared.diagonal().clip(1))
    kinship = _SHARED * shared / sizes / sizes[:, None]
    np.fill_diagonal(kinship, 1)
    return kinship


def fit_head(
    evidence: Evidence, intents: np.ndarray, weights: np.ndarray, kinship: np.ndarray
) -> LinearHead:
    """`intents` number the rows' intents from 0, and leave no number out."""
    rows, ngrams = len(intents), evidence.ngrams
    rarities = (1 + np.log((1 + rows) / (1 + ngrams.sum(0)))).astype(np.float32)
    ngrams = normalize(ngrams * rarities).tocsr()
    spanning = ngrams[np.sort(np.random.default_rng(0).permutation(rows)[:_MOST_SPANNING_ROWS])]
    overlaps = (spanning @ spanning.T).toarray() + 1e-3 * np.eye(spanning.shape[0], dtype="f4")
    basis = linalg.cholesky(overlaps, lower=True)
    spanned = linalg.solve_triangular(basis, (spanning @ ngrams.T).toarray(), lower=True).T

    centre, projection = _whitening(evidence.vectors, intents)
    parts = (evidence.vectors - centre) @ projection, _NGRAM_SCALE * spanned, np.ones((rows, 1))
    features = np.hstack(parts, dtype=np.float32)
    found = _regression(features, intents, weights, kinship)
    on_vector, on_spanned, biases = np.split(found, [len(projection), -1], axis=1)
    on_vector = on_vector @ projection.T
    on_ngrams = spanning.T @ linalg.solve_triangular(basis.T, _NGRAM_SCALE * on_spanned.T)
    return LinearHead(on_vector, biases[:, 0] - on_vector @ centre, NgramHead(rarities, on_ngrams))


def _regression(
    features: np.ndarray, intents: np.ndarray, weights: np.ndarray, kinship: np.ndarray
) -> np.ndarray:
    """Each intent's weights, under a prior whose covariance is `kinship`. scikit-learn has none."""
    mixing = linalg.cholesky(kinship).astype(np.float32)
    costs = (_INVERSE_PENALTY * weights).astype(np.float32)
    right = np.arange(len(intents)), intents

    def loss_and_gradient(flat: np.ndarray) -> tuple[float, np.ndarray]:
        free = flat.reshape(-1, len(mixing)).astype(np.float32)
        scores = log_softmax(features @ (free @ mixing), 1)
        errors = np.exp(scores)
        errors[right] -= 1
        gradient = features.T @ (costs[:, None] * errors) @ mixing.T + free
        return flat @ flat / 2 - costs @ scores[right], gradient.ravel()

    start = np.zeros(features.shape[1] * len(mixing))
    found = optimize.minimize(loss_and_gradient, start, method="L-BFGS-B", jac=True, options=_STOP)
    return (found.x.reshape(-1, len(mixing)) @ mixing).T


def _whitening(vectors: np.ndarray, intents: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A centre, and a projection that shrinks the directions in which one intent's rows differ."""
    means = np.array([vectors[intents == number].mean(0) for number in range(intents.max() + 1)])
    residuals, centre = vectors - means[intents], vectors.mean(0)
    variances, axes = np.linalg.eigh(residuals.T @ residuals / len(vectors))
    projection = axes / np.sqrt(variances.clip(0) + _ROUNDNESS * (variances.mean() or 1.0))
    spread = np.linalg.norm((vectors - centre) @ projection, axis=1).mean()
    return centre, projection / (spread or 1.0)
