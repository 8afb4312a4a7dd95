"""Crop: keep the root and one fragment."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from ..core.utterance import Utterance
from .fragments import Block, TreeOperation, has_relation
from .function_words import (
    CLITICS,
    FRONTED_QUESTION_WORDS,
    MODALS,
    NEGATIONS,
    OTHER_QUESTION_WORDS,
    QUESTION_PARTICLES,
    SPEAKER_PRONOUNS,
    Words,
)

# Without these a request turns into its opposite, or a question into a statement.
_KEPT_RELATIONS = ("aux", "neg", "advmod:neg", "discourse:q")
_KEPT_WORDS = (NEGATIONS, MODALS, QUESTION_PARTICLES, FRONTED_QUESTION_WORDS, OTHER_QUESTION_WORDS)

_OPTIONAL = ("advmod", "discourse", "vocative", "punct", "cc")


@dataclass(frozen=True)
class Crop(TreeOperation):
    """Keeps the root of the dependency tree with one of its fragments.

    Args:
        n, relations, root_relations, keep_conflicts: As for `Rotate`.
    """

    def candidates(self, utterance: Utterance, prepared: None, rng: Random) -> Iterator[Utterance]:
        blocks = self.blocks(utterance)
        essential = [
            self._is_essential(block, utterance) or _leans_on_root(block, blocks)
            for block in blocks
        ]
        fragments = [
            block
            for block in blocks
            if block.fragments and not _is_only(SPEAKER_PRONOUNS, block, utterance)
        ]
        rng.shuffle(fragments)
        for fragment in fragments:
            kept = [
                block
                for block, is_essential in zip(blocks, essential, strict=True)
                if is_essential or block is fragment
            ]
            yield utterance.select([position for block in kept for position in block.positions])

    def _is_essential(self, block: Block, utterance: Utterance) -> bool:
        if block.is_root or block.edges:
            return True
        bound = [*self.root_relations, "expl", "det", "xcomp"]
        if utterance.language not in NEGATIONS.by_language:
            # With no list of the language's negations, any adverb of the root may be one.
            bound.append("advmod")
        if any(has_relation(relation, bound) for relation in block.others):
            return True
        deprels = utterance.deprels or ()
        return _is_only(CLITICS, block, utterance) or any(
            has_relation(deprels[position], _KEPT_RELATIONS)
            or any(
                words.has(utterance.tokens[position], utterance.language) for words in _KEPT_WORDS
            )
            for position in block.positions
        )


def _leans_on_root(block: Block, blocks: list[Block]) -> bool:
    """Whether it is one word beside the root: often part of the verb, which a crop must keep."""
    root = next(other for other in blocks if other.is_root).positions
    is_beside = block.positions in (
        range(root.start - 1, root.start),
        range(root.stop, root.stop + 1),
    )
    return is_beside and any(not has_relation(name, _OPTIONAL) for name in block.others)


def _is_only(words: Words, block: Block, utterance: Utterance) -> bool:
    word = "".join(utterance.tokens[position] for position in block.positions)
    return words.has(word, utterance.language)
