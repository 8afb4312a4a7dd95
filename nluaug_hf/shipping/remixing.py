"""Make up unlabelled texts from real ones, for a model to be checked on or to learn from."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from ..inference.encoding import Encoded

# The chance that a text takes another's ending, and for each word that it is changed.
_SPLICE, _CHANGE = 0.3, 0.2
_TRIES_PER_TEXT = 5

# Given a word, another to put in its place.
Swap = Callable[[str, Random], str]


def remixed(real: Sequence[Encoded], count: int, swaps: Sequence[Swap] = ()) -> list[str]:
    """Up to `count` new texts, with words spliced, dropped, added or put through one of `swaps`."""
    rng = Random(0)
    texts = [words for each in real if (words := list(_spaced_words(each)))]
    known, made = {each.text for each in real}, dict[str, None]()

    def any_word(_: str, rng: Random) -> str:
        return rng.choice(rng.choice(texts))[1]

    def added(word: str, rng: Random) -> str:
        return f"{rng.choice([any_word, *swaps])(word, rng)} {word}"

    changes = [any_word, added, lambda *_: "", *swaps, *swaps]
    for _ in range(_TRIES_PER_TEXT * count if texts else 0):
        if len(made) == count:
            break
        words = rng.choice(texts)
        if rng.random() < _SPLICE:
            other = rng.choice(texts)
            words = words[: rng.randint(1, len(words))] + other[rng.randrange(len(other)) :]
        changed = (
            gap + (rng.choice(changes)(word, rng) if rng.random() < _CHANGE else word)
            for gap, word in words
        )
        if (text := " ".join("".join(changed).split())) and text not in known:
            made[text] = None
    return list(made)


def _spaced_words(encoded: Encoded) -> Iterator[tuple[str, str]]:
    """The words of the first window, each with the space before it, if it has any."""
    previous = -1
    for start, end in encoded.words[: len(encoded.windows[0].word_starts)]:
        yield " " * (start != previous), encoded.text[start:end]
        previous = end
