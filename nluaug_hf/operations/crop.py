"""Crop: keep the root and one fragment."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar

from ..errors import UsageError
from ..segmentation import is_punctuation, lower
from ..utterance import Utterance
from .fragments import Block, TreeOperation, has_relation
from .function_words import CLITICS, NEGATIONS, QUESTION_PARTICLES

Intents = dict[tuple[str | None, str], set[Any]]

_NEVER_DROPPED = ("aux", "neg", "advmod:neg", "discourse:q")


@dataclass(frozen=True)
class Crop(TreeOperation):
    """A crop that equals a training row of another intent is dropped, unless `keep_conflicts`."""

    name: ClassVar[str] = "crop"

    keep_conflicts: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.keep_conflicts, bool):
            raise UsageError(f"keep_conflicts must be true or false, not {self.keep_conflicts!r}.")

    def resources(self, originals: Iterable[Utterance]) -> Intents:
        intents: Intents = {}
        if not self.keep_conflicts:
            for utterance in originals:
                intents.setdefault(_wording(utterance), set()).add(utterance.intent)
        return intents

    def candidates(
        self, utterance: Utterance, resources: Intents, rng: Random
    ) -> Iterator[Utterance]:
        blocks = self.blocks(utterance)
        essential = [self._is_essential(block, utterance) for block in blocks]
        fragments = [block for block in blocks if block.fragments]
        rng.shuffle(fragments)
        for fragment in fragments:
            kept = [
                block
                for block, is_essential in zip(blocks, essential, strict=True)
                if is_essential or block is fragment
            ]
            crop = utterance.select([position for block in kept for position in block.positions])
            if resources.get(_wording(crop), set()) <= {utterance.intent}:
                yield crop

    def _is_essential(self, block: Block, utterance: Utterance) -> bool:
        if block.is_root or block.edges:
            return True
        language = utterance.language or ""
        # With no list of the language's negations, any adverb of the root may be one.
        bound = (*self.root_relations, "expl", *(() if language in NEGATIONS else ("advmod",)))
        if any(has_relation(relation, bound) for relation in block.others):
            return True
        words = [lower(utterance.tokens[position], language) for position in block.positions]
        if not block.fragments and len(words) == 1 and words[0] in CLITICS.get(language, ()):
            return True
        deprels = utterance.deprels or ()
        return any(has_relation(deprels[at], _NEVER_DROPPED) for at in block.positions) or any(
            word in NEGATIONS.get(language, ()) or word in QUESTION_PARTICLES.get(language, ())
            for word in words
        )


def _wording(utterance: Utterance) -> tuple[str | None, str]:
    words = "".join(token for token in utterance.tokens if not is_punctuation(token))
    return utterance.language, lower(words, utterance.language)
