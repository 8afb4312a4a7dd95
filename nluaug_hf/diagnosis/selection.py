"""Which texts are most worth labelling, given what a model made of them."""

import numpy as np

# Only the worthiest texts compete: this many, or twice the number that is wanted.
_CANDIDATES = 5000
# Off-topic texts are the most uncertain of all, and would leave no room for the bot's own intents.
_OUT_OF_SCOPE_SHARE = 1 / 3


def worth_of(certainty: np.ndarray, strangeness: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """The chance that the model is wrong about each text, weighted in two ways.

    The text farthest from the training rows counts twice as much as the nearest, and a text that
    occurs ten times counts twice as much as one that occurs once.
    """
    rank = np.searchsorted(np.sort(strangeness), strangeness) / len(strangeness)
    return (1 - certainty) * (1 + rank) * (1 + np.log10(counts))


def directions(vectors: np.ndarray) -> np.ndarray:
    """Unit vectors from the mean, since an encoder's vectors all share one large component."""
    centred = vectors.astype(np.float32)
    centred -= centred.mean(0)
    centred /= np.maximum(np.sqrt(np.einsum("ij,ij->i", centred, centred)), 1e-9)[:, None]
    return centred


def choose(worth: np.ndarray, units: np.ndarray, is_out: np.ndarray, count: int) -> list[int]:
    """The positions of `count` texts, best first. Each pick lowers the worth of texts like it."""
    ranked = np.argsort(-worth, kind="stable")
    most = max(_CANDIDATES, 2 * count)
    candidates = np.concatenate([ranked[is_out[ranked] == flag][:most] for flag in (False, True)])
    worth, units, is_out = worth[candidates], units[candidates], is_out[candidates]
    distance, is_free = np.ones(len(candidates)), np.ones(len(candidates), dtype=bool)
    picks: list[int] = []
    while len(picks) < count and is_free.any():
        allowed = is_free & ~is_out
        out_so_far = np.count_nonzero(is_out & ~is_free)
        if out_so_far < _OUT_OF_SCOPE_SHARE * count or not allowed.any():
            allowed = is_free
        best = int(np.where(allowed, worth * distance, -np.inf).argmax())
        picks.append(int(candidates[best]))
        is_free[best] = False
        distance = np.minimum(distance, np.sqrt(np.clip(1 - units @ units[best], 0, 1)))
    return picks
