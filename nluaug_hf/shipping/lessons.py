"""Texts for a student to learn from, with words that its teacher knows and the data lacks."""

from collections.abc import Sequence
from functools import cache
from random import Random

import numpy as np
import regex

from ..inference.encoding import Encoded, TextEncoder
from ..inference.scope import unit
from .remixing import Swap, remixed

_WORD = regex.compile(r"[\p{L}\p{M}]{2,}")
# New words come from this many of the likeliest pieces, and a word has this many neighbours.
_LIKELY_PIECES, _NEIGHBOURS = 16_000, 12


def made_up_texts(
    encode: TextEncoder,
    real: list[Encoded],
    variants: Sequence[str],
    vectors: np.ndarray,
    order: np.ndarray,
    count: int,
) -> list[str]:
    """Some of the `variants` of the `real` texts, and then remixes of both.

    `vectors` are those of the teacher's pieces, and `order` has the likeliest pieces first.
    """
    varied = Random(0).sample(variants, min(len(variants), count // 3))
    swaps = _swaps(encode, vectors, order[:_LIKELY_PIECES].tolist())
    return varied + remixed(real + encode(varied[::3]), count - len(varied), swaps)


def _swaps(encode: TextEncoder, vectors: np.ndarray, likely: list[int]) -> list[Swap]:
    """Two give a word's neighbour in meaning, and one gives any word, from the `likely` pieces."""
    spelt = {id: encode.tokenizer.decode([id]).strip() for id in likely}
    spelt = {id: word for id, word in spelt.items() if _WORD.fullmatch(word)}
    found = zip(spelt, encode(list(spelt.values())), strict=True)
    ids = [id for id, encoded in found if id in _own_pieces(encoded)]
    usual = vectors.mean(0)
    directions = unit(vectors[ids] - usual)

    @cache
    def neighbours(word: str) -> list[int]:
        likeness = directions @ (vectors[_own_pieces(encode([word])[0])] - usual).sum(0)
        return [ids[at] for at in np.argsort(-likeness)[:_NEIGHBOURS]]

    def neighbour(word: str, rng: Random) -> str:
        return spelt[rng.choice(neighbours(word))]

    return [neighbour, neighbour, lambda _, rng: spelt[rng.choice(ids)]] if ids else []


def _own_pieces(word: Encoded) -> list[int]:
    return list(word.windows[0].input_ids[1:-1])
