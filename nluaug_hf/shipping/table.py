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
    tier_of: Tensor

    def __init__(self, vectors: np.ndarray, order: np.ndarray, tiers: Sequence[Tier]) -> None:
        super().__init__()
        mean = vectors.mean(0)
        norms, tier_of = np.zeros(len(order), np.float16), np.zeros(len(order), np.uint8)
        self.tiers = nn.ModuleList()
        for number, tier in enumerate(tiers):
            ids, order = np.sort(order[: tier.pieces]), order[tier.pieces or len(order) :]
            if len(ids):
                rows = vectors[ids] - mean
                lengths = np.linalg.norm(rows, axis=1).clip(1e-12)
                width = gcd(tier.numbers_in_a_byte, len(mean))
                codes = _Codes(rows / lengths[:, None], width)
                # Coarse codes shorten a vector, which would make its piece count for less.
                norms[ids] = lengths / codes(torch.arange(len(ids))).norm(dim=1).numpy().clip(1e-3)
                tier_of[ids] = number
                self.tiers.append(codes)
        for name, values in {"mean": mean, "norms": norms, "tier_of": tier_of}.items():
            self.register_buffer(name, torch.from_numpy(values))

    def forward(self, input_ids: Tensor) -> Tensor:
        tier_of, vectors = self.tier_of.int(), self.mean
        for number, codes in enumerate(self.tiers):
            is_in = tier_of == number
            # ONNX Runtime works out these two as it opens the graph, so they take no room on disk.
            rows = (is_in.cumsum(0, dtype=torch.int32) - 1) * is_in
            norms = self.norms.float() * is_in
            found = codes(embedding(input_ids, rows[:, None])[..., 0])
            vectors = vectors + found * embedding(input_ids, norms[:, None])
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
