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
        projected = unit(vector).astype(self.projection.dtype) @ self.projection
        return float(np.sqrt(np.square(self.centres - projected).sum(1).min()))


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
