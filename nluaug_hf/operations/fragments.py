"""Cut an utterance, by its tree, into the blocks that Crop and Rotate may move or drop."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import ClassVar

from ..core.errors import UsageError
from ..core.segmentation import APOSTROPHES, is_punctuation, is_unspaced
from ..core.utterance import Utterance
from .base import Operation
from .function_words import CLITICS, FINAL_PARTICLES

_SENTENCE_MARKS = ".?!…।؟。？！¿¡"


@dataclass(frozen=True)
class Block:
    """Neighbouring tokens that stay together."""

    positions: range
    is_root: bool
    # The relations to the root of the subtrees in this block, fragments' apart from the others'.
    fragments: frozenset[str]
    others: frozenset[str]
    # "start" or "end" if it holds what opens or closes the sentence.
    edges: frozenset[str]


@dataclass(frozen=True)
class TreeOperation(Operation):
    """What Crop and Rotate share. `Rotate` describes the options."""

    needs_tree: ClassVar[bool] = True

    n: int = 3
    relations: tuple[str, ...] = ("nsubj", "obj", "dobj", "iobj", "obl")
    root_relations: tuple[str, ...] = ("case", "fixed", "flat", "cop", "compound")

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in ("relations", "root_relations"):
            given = getattr(self, name)
            is_collection = isinstance(given, list | tuple | set | frozenset)
            if not is_collection or not all(isinstance(relation, str) for relation in given):
                raise UsageError(f"{name} must be a list of dependency relations, not {given!r}.")
            object.__setattr__(self, name, tuple(sorted(given)))

    def blocks(self, utterance: Utterance) -> list[Block]:
        """Cuts never fall inside a subtree of the root, a slot or a written word."""
        if utterance.heads is None or utterance.deprels is None:
            return []
        tokens, deprels = utterance.tokens, utterance.deprels
        root, branch_of = _branches(utterance.heads)
        edges = _edge_tokens(tokens, deprels, utterance.language)
        branches: dict[int, list[int]] = {}
        for position, branch in enumerate(branch_of):
            if position not in edges:
                branches.setdefault(branch, []).append(position)

        cuts = set(range(1, len(tokens))) - _seams_inside_words(utterance, edges)
        for positions in branches.values():
            cuts -= set(range(positions[0] + 1, positions[-1] + 1))
        for span in utterance.spans:
            cuts -= set(range(span.start + 1, span.end))

        fragments = {
            branch
            for branch, positions in branches.items()
            if utterance.heads[branch] == root + 1
            and has_relation(deprels[branch], self.relations)
            and not (len(positions) == 1 and CLITICS.has(tokens[branch], utterance.language))
        }
        bounds = [0, *sorted(cuts), len(tokens)]
        blocks = []
        for start, end in pairwise(bounds):
            inside = {branch_of[at] for at in range(start, end) if at not in edges} - {root}
            blocks.append(
                Block(
                    range(start, end),
                    is_root=start <= root < end,
                    fragments=frozenset(deprels[branch] for branch in inside & fragments),
                    others=frozenset(deprels[branch] for branch in inside - fragments),
                    edges=frozenset(edges[at] for at in range(start, end) if at in edges),
                )
            )
        return blocks


def has_relation(deprel: str, relations: Sequence[str]) -> bool:
    """`obl` also stands for its subtypes, such as `obl:tmod`."""
    return deprel in relations or deprel.partition(":")[0] in relations


def _branches(heads: Sequence[int]) -> tuple[int, list[int]]:
    """The root, and for each token the root's dependent (or the other root) that it is under."""
    paths = []
    for position in range(len(heads)):
        below = position
        while heads[position]:
            below, position = position, heads[position] - 1
        paths.append((position, below))
    root = Counter(top for top, _ in paths).most_common(1)[0][0]
    return root, [below if top == root else top for top, below in paths]


def _edge_tokens(
    tokens: Sequence[str], deprels: Sequence[str], language: str | None
) -> dict[int, str]:
    """The punctuation and particles that open and close the sentence.

    Found by spelling too, since parsers attach them anywhere. Quotes stay with their words.
    """
    edges = {}
    for edge, direction in (("start", 1), ("end", -1)):
        for position in range(len(tokens))[::direction]:
            token = tokens[position]
            is_paired = token[0] in "\"'“”‘’«»()[]{}"
            is_mark = is_punctuation(token) and token[0] in _SENTENCE_MARKS
            is_particle = edge == "end" and FINAL_PARTICLES.has(token, language)
            if not (is_mark or is_particle) and (deprels[position] != "punct" or is_paired):
                break
            edges[position] = edge
    return edges


def _seams_inside_words(utterance: Utterance, edges: dict[int, str]) -> set[int]:
    """Where tokens are one written word: `5:30`, `Ankara'ya`, `l' ora`, `"ciao"`."""
    tokens, seams = utterance.tokens, set()
    for seam in range(1, len(tokens)):
        left, right = tokens[seam - 1], tokens[seam]
        if seam in edges or seam - 1 in edges:
            continue
        if utterance.gaps[seam - 1]:
            # An elided article or a suffix that was typed apart from its word.
            is_joined = left[-1] in APOSTROPHES or right[0] in APOSTROPHES
        else:
            is_comma = left in ",;" or right in ",;"
            is_number = left[-1].isdigit() and right[0].isdigit()
            is_joined = is_number or not (
                is_comma or is_unspaced(left[-1]) or is_unspaced(right[0])
            )
        if is_joined:
            seams.add(seam)
    return seams
