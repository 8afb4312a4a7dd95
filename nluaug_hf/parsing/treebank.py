"""Turn a CoNLL-U treebank into sentences that look like the parser's future input."""

from dataclasses import dataclass, replace
from pathlib import Path

from stanza.models.common.doc import Sentence
from stanza.utils.conll import CoNLL

from ..core.errors import DataError


@dataclass(frozen=True)
class Word:
    text: str
    lemma: str
    upos: str
    head: int
    deprel: str


Tree = list[Word]


def read_treebank(path: Path) -> list[Tree]:
    try:
        document = CoNLL.conll2doc(input_str=path.read_text(encoding="utf-8-sig"))
        trees = [_surface_tree(sentence) for sentence in document.sentences]
    except (ValueError, IndexError, AssertionError) as error:
        raise DataError(f"{path}: not a CoNLL-U treebank: {error}") from error
    if not trees:
        raise DataError(f"{path}: the treebank has no sentences")
    return trees


def _surface_tree(sentence: Sentence) -> Tree:
    """One word per token: corpora keep `nel` and `svegliami` whole, so the parser must too."""
    if any(word.head is None or word.deprel is None for word in sentence.words):
        raise ValueError(f"sentence {sentence.index + 1} has a word with no head or relation")
    heads = {word.id: word.head for word in sentence.words}

    def depth(word_id: int) -> int:
        for steps in range(len(heads) + 1):
            if word_id == 0:
                return steps
            word_id = heads[word_id]
        raise ValueError(f"sentence {sentence.index + 1} has a cycle")

    position = {0: 0}
    for number, token in enumerate(sentence.tokens, start=1):
        position.update({word.id: number for word in token.words})
    tree = []
    for token in sentence.tokens:
        top = min(token.words, key=lambda word: depth(word.id))
        lemma = top.lemma or token.text
        tree.append(Word(token.text, lemma, top.upos or "X", position[top.head], top.deprel))
    return tree


def as_spoken(tree: Tree) -> Tree:
    """Lower case and no final punctuation, as speech recognisers and chat users write."""
    last = len(tree)
    if last > 1 and tree[-1].upos == "PUNCT" and all(word.head != last for word in tree):
        tree = tree[:-1]
    return [replace(word, text=word.text.lower()) for word in tree]


def write_treebank(trees: list[Tree], path: Path) -> None:
    with path.open("w", encoding="utf-8") as file:
        for tree in trees:
            for number, word in enumerate(tree, start=1):
                cells = (number, word.text, word.lemma, word.upos, word.upos, "_")
                print(*cells, word.head, word.deprel, "_", "_", sep="\t", file=file)
            print(file=file)
