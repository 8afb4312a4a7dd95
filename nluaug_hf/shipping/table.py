"""The pieces' vectors, which are most of a model's size, stored finely only where that counts."""

import warnings
from collections.abc import Sequence
from math import gcd
from typing import NamedTuple

import numpy as np
import torch
from scipy.cluster.vq import kmeans2
from torch import Tensor, nn
from torch.nn.functional import embedding

_CODES, _FITTED_ON, _CHUNK = 256, 40_000, 1024


class Tier(NamedTuple):
    """This many pieces, or else all that are left, with one byte for so many of their numbers."""

    pieces: int | None
    numbers_in_a_byte: int


class PieceTable(nn.Module):
    """An embedding that is product-quantised. The first tier has the first pieces of `order`."""

    mean: Tensor
    norms: Tensor
    # For each piece, its row if the tiers were one table. For each tier, its first and last there.
    places: Tensor
    firsts: Tensor
    lasts: Tensor

    def __init__(self, vectors: np.ndarray, order: np.ndarray, tiers: Sequence[Tier]) -> None:
        super().__init__()
        mean, norms = vectors.mean(0), np.zeros((len(order), 1), np.float16)
        self.tiers, edges = nn.ModuleList(), [0]
        for tier in tiers:
            if len(ids := order[edges[-1] :][: tier.pieces]):
                rows = vectors[ids] - mean
                lengths = np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-12)
                codes = _Codes(rows / lengths, gcd(tier.numbers_in_a_byte, len(mean)))
                # Coarse codes shorten a vector, which would make its piece count for less.
                shortened = codes(torch.arange(len(ids))).norm(dim=1, keepdim=True)
                norms[ids] = lengths / shortened.numpy().clip(1e-3)
                self.tiers.append(codes)
                edges.append(edges[-1] + len(ids))
        bounds, places = np.array(edges, np.int32), np.argsort(order).astype(np.int32)[:, None]
        buffers = {"places": places, "firsts": bounds[:-1], "lasts": bounds[1:] - 1}
        for name, values in (buffers | {"mean": mean, "norms": norms}).items():
            self.register_buffer(name, torch.from_numpy(values))

    def forward(self, input_ids: Tensor) -> Tensor:
        """Every tier gives a vector, which counts only if the piece is in that tier."""
        places, vectors = embedding(input_ids, self.places), self.mean
        nearest = places.maximum(self.firsts).minimum(self.lasts)
        norms = embedding(input_ids, self.norms).float() * (nearest == places)
        rows = (nearest - self.firsts).unbind(-1)
        for codes, row, norm in zip(self.tiers, rows, norms.split(1, -1), strict=True):
            vectors = vectors + codes(row) * norm
        return vectors


class _Codes(nn.Module):
    """Rows cut into runs of `width` numbers, each stored as the nearest of 256 typical runs."""

    book: Tensor
    codes: Tensor

    def __init__(self, rows: np.ndarray, width: int) -> None:
        super().__init__()
        runs = rows.reshape(-1, width)
        book = _typical(runs).astype(np.float32)
        halves = np.square(book).sum(1) / 2
        chunks = np.split(runs, range(_CHUNK, len(runs), _CHUNK))
        codes = np.concatenate([(chunk @ book.T - halves).argmax(1) for chunk in chunks])
        self.register_buffer("book", torch.from_numpy(book))
        self.register_buffer("codes", torch.from_numpy(codes.astype(np.uint8)).view(len(rows), -1))

    def forward(self, rows: Tensor) -> Tensor:
        return embedding(embedding(rows, self.codes).int(), self.book).flatten(-2)


def _typical(runs: np.ndarray) -> np.ndarray:
    if runs.shape[1] == 1:
        # Evenly spaced, since k-means would cut off the few large numbers.
        return np.linspace(runs.min(), runs.max(), _CODES)[:, None]
    sample = np.random.default_rng(0).choice(runs, _FITTED_ON)
    with warnings.catch_warnings(action="ignore"):
        # It warns of a code that no run uses, which does no harm.
        return kmeans2(sample, sample[:_CODES], iter=20, minit="matrix")[0]
