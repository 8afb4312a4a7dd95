"""How far a text is from the requests that a model was trained on."""

from typing import NamedTuple

import numpy as np


class Scope(NamedTuple):
    """The Mahalanobis distance from the nearest intent, as plain distance after a projection."""

    # Shrinks the directions in which the rows of one intent differ, and stretches the others.
    projection: np.ndarray
    # Each intent's mean vector, projected.
    centres: np.ndarray

    def strangeness(self, vector: np.ndarray) -> float:
        vector = vector.astype(self.projection.dtype)
        gaps = self.centres - vector.dot(self.projection) / vector.dot(vector) ** 0.5
        return min(np.vecdot(gaps, gaps).tolist()) ** 0.5


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
