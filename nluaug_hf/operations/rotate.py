"""Rotate: reorder the root and the fragments, keeping every word."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations
from math import factorial
from random import Random

from ..core.utterance import Utterance
from .fragments import Block, TreeOperation, has_relation
from .function_words import FRONTED_QUESTION_WORDS

# At the edge of the sentence these stay there, even when they stand next to the root.
_PERIPHERAL = ("punct", "discourse", "vocative", "cc", "conj", "parataxis", "advcl", "root")
_TRIES_PER_VARIANT = 10


@dataclass(frozen=True)
class Rotate(TreeOperation):
    """Puts the root of the dependency tree and its fragments in another order.

    Args:
        n: The most variants to make of each row.
        relations: The relations by which a dependent of the root, with its subtree, is a fragment.
        root_relations: The relations by which a dependent stays with the root.
        keep_conflicts: Keep even the variants that belong to another intent, as the paper does.
    """

    def candidates(self, utterance: Utterance, prepared: None, rng: Random) -> Iterator[Utterance]:
        blocks = self.blocks(utterance)
        movable = [
            block
            for block in blocks
            if block.fragments
            and not (block.others or block.is_root or block.edges)
            and not _opens_question(block, blocks, utterance)
        ]
        if not movable:
            return
        opening = _staying(blocks, movable, "start")
        closing = _staying(blocks[::-1], movable, "end")[::-1]
        middle = blocks[len(opening) : len(blocks) - len(closing)]
        # The root's other dependents travel with it, so they keep their side of it.
        with_root = [block for block in middle if block not in movable]
        units = [[block] for block in movable] + ([with_root] if with_root else [])
        for order in _orders(len(units), rng, _TRIES_PER_VARIANT * self.n):
            chosen = [*opening, *(block for unit in order for block in units[unit]), *closing]
            yield utterance.select([position for block in chosen for position in block.positions])


def _opens_question(block: Block, blocks: list[Block], utterance: Utterance) -> bool:
    """`qué tiempo`, or `a che ora`, before the verb."""
    root = next(other for other in blocks if other.is_root)
    return block.positions.start < root.positions.start and any(
        FRONTED_QUESTION_WORDS.has(utterance.tokens[position], utterance.language)
        for position in block.positions[:2]
    )


def _staying(blocks: list[Block], movable: list[Block], edge: str) -> list[Block]:
    """The blocks that stay at this edge of the sentence, at which `blocks` begins."""
    count = 0
    while edge in blocks[count].edges:
        count += 1
    first = next(at for at, block in enumerate(blocks) if block.is_root or block in movable)
    if not blocks[first].is_root:
        return blocks[:first]
    while count < first and _is_peripheral(blocks[count]):
        count += 1
    return blocks[:count]


def _is_peripheral(block: Block) -> bool:
    return not block.fragments and all(has_relation(name, _PERIPHERAL) for name in block.others)


def _orders(units: int, rng: Random, tries: int) -> Iterator[Sequence[int]]:
    """All orders while they are few, and random draws when they are too many to list."""
    if factorial(units) <= tries:
        orders = list(permutations(range(units)))
        rng.shuffle(orders)
        return iter(orders)
    return (rng.sample(range(units), units) for _ in range(tries))
