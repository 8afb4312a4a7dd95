"""From text to the encoder's ids. Training, scoring and prediction all come through here."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, pairwise, product, repeat
from typing import Any, NamedTuple

from ..core.errors import UsageError
from ..core.segmentation import SEGMENTERS, Offsets, lower, without_accents
from .composing import composed_words, plain
from .spec import ModelSpec
from .words import plain_words

_MOST_REMEMBERED_WORDS = 20_000
# Anything longer is a link or noise: it has no affix, and will not come again.
_LONGEST_WORD = 40
_SHORTEST_STEM = 1
_MOST_ACCENTINGS = 256


class Window(NamedTuple):
    """As many whole words as the encoder can take, with the position of each one's first piece."""

    input_ids: tuple[int, ...]
    word_starts: tuple[int, ...]


@dataclass(frozen=True)
class Encoded:
    text: str
    words: Offsets
    windows: list[Window]
    # False if the tokenizer knows none of the words.
    is_readable: bool = True
    # The words as the model reads them, before any affix is cut off.
    spellings: Sequence[str] = ()


class _Part(NamedTuple):
    """A word, or its stem or an affix. Each part gets a tag of its own."""

    start: int
    pieces: list[int]


class TextEncoder:
    """`tokenizer` is one of transformers', or the stand-in that an exported model has."""

    def __init__(self, tokenizer: Any, config: ModelSpec) -> None:
        if None in (tokenizer.cls_token_id, tokenizer.sep_token_id, tokenizer.unk_token_id):
            raise UsageError("The encoder must be BERT-like: its tokenizer needs CLS, SEP and UNK.")
        self.tokenizer, self.config = tokenizer, config
        self.first, self.last = tokenizer.cls_token_id, tokenizer.sep_token_id
        self.unknown = tokenizer.unk_token_id
        # RoBERTa's family never uses its first two positions, and CLS and SEP take two more.
        self.room = min(config.max_positions - 2, tokenizer.model_max_length) - 2
        self._remembered: dict[str, list[_Part]] = {}
        self._trained = set(config.trained_pieces or ())
        self._accented = lru_cache(_MOST_REMEMBERED_WORDS)(self._likeliest_accenting)

    def __call__(self, texts: Sequence[str]) -> list[Encoded]:
        cuts = [self._words(text) for text in texts]
        parts = self._parts({word for words, _ in cuts for word in words})
        return [self._encoded(text, *cut, parts) for text, cut in zip(texts, cuts, strict=True)]

    def _words(self, text: str) -> tuple[list[str], Offsets]:
        config = self.config
        if config.segmentation == "plain":
            words, offsets = plain_words(text, config.marks)
        else:
            words, offsets = composed_words(text, SEGMENTERS[config.segmentation])
        if config.lowercase:
            words = list(map(lower, words, repeat(config.language)))
        if config.accents and all(word == without_accents(word) for word in words):
            words = [self._accented(w) if len(w) <= _LONGEST_WORD else w for w in words]
        return words, offsets

    def _likeliest_accenting(self, word: str) -> str:
        """The spelling with the fewest pieces, and then with the fewest untrained ones."""
        letters = (letter + self.config.accents.get(letter, "") for letter in reversed(word))
        # Reversed, so that the stem's letters are varied first.
        found = ("".join(reversed(each)) for each in islice(product(*letters), _MOST_ACCENTINGS))
        pieces = self._pieces(found)
        return min(pieces, key=lambda spelt: self._cost_of(pieces[spelt]))

    def _cost_of(self, pieces: list[int]) -> tuple[bool, int, int]:
        return self.unknown in pieces, len(pieces), sum(id not in self._trained for id in pieces)

    def _encoded(
        self, text: str, words: list[str], offsets: Offsets, parts: dict[str, list[_Part]]
    ) -> Encoded:
        places: Offsets = []
        pieces = []
        for word, (start, end) in zip(words, offsets, strict=True):
            first, *others = parts[word]
            pieces.append(first.pieces)
            edge = start
            for part in others:
                pieces.append(part.pieces)
                places.append((edge, start + self._width(text[start:end], part.start)))
                edge = places[-1][1]
            places.append((edge, end))
        # Numbers, punctuation and emoji say nothing of a text's script.
        lettered = (word for word in words if any(map(str.isalpha, word)))
        known = (self.unknown not in part.pieces for word in lettered for part in parts[word])
        is_readable = next(known, True) or any(known)
        return Encoded(text, places, self._windows(pieces), is_readable, words)

    @staticmethod
    def _width(typed: str, letters: int) -> int:
        """How many characters of a word as it was typed make this many of its plain spelling."""
        return next(n for n in range(len(typed), -1, -1) if len(plain(typed[:n])) <= letters)

    def _parts(self, words: set[str]) -> dict[str, list[_Part]]:
        remembered = self._remembered
        parts = {word: remembered[word] for word in words if word in remembered}
        edges = {word: self._affix_edges(word) for word in words - parts.keys()}
        if not edges:
            return parts
        cut = (word[start:end] for word, at in edges.items() for start, end in pairwise(at))
        pieces = self._pieces({*edges, *cut})
        for word, at in edges.items():
            found = [_Part(start, pieces[word[start:end]]) for start, end in pairwise(at)]
            # A word that the tokenizer knows, with a stem that it does not, has no affix.
            is_whole = len(pieces[word]) == 1 and any(len(part.pieces) > 1 for part in found)
            parts[word] = [_Part(0, pieces[word])] if is_whole else found
        if len(remembered) > _MOST_REMEMBERED_WORDS:
            # A new dict, since another thread may be reading this one.
            self._remembered = remembered = {}
        remembered |= {word: parts[word] for word in edges if len(word) <= _LONGEST_WORD}
        return parts

    def _affix_edges(self, word: str) -> list[int]:
        """Where in the word a slot may start or end, its own two ends included."""
        room = len(word) - _SHORTEST_STEM if len(word) <= _LONGEST_WORD else 0
        edges = {0, len(word)}
        edges |= {len(a) for a in self.config.prefixes if len(a) <= room and word.startswith(a)}
        ends = (len(a) for a in self.config.suffixes if len(a) <= room and word.endswith(a))
        return sorted(edges | {len(word) - length for length in ends})

    def _pieces(self, distinct: Iterable[str]) -> dict[str, list[int]]:
        """Word by word, so that WordPiece and SentencePiece align alike and no word is left out."""
        words = list(distinct)
        # To byte-level BPE, a word with no space before it is the tail of another word.
        space = " " if self.config.format_version > 1 else ""
        found = self.tokenizer(
            [space + word for word in words],
            add_special_tokens=False,
            split_special_tokens=True,
            verbose=False,
        )["input_ids"]
        unknown = [self.unknown]
        # A user who types `</s>` must not end the input, but SentencePiece has it as a piece.
        structural = {self.first, self.last, self.tokenizer.pad_token_id}
        ids = [pieces if structural.isdisjoint(pieces) else unknown for pieces in found]
        return {
            word: pieces[: self.room] or unknown for word, pieces in zip(words, ids, strict=True)
        }

    def _windows(self, words: list[list[int]]) -> list[Window]:
        windows, ids = [], [self.first]
        starts: list[int] = []
        for pieces in words:
            if len(ids) - 1 + len(pieces) > self.room:
                windows.append(Window((*ids, self.last), tuple(starts)))
                ids, starts = [self.first], []
            starts.append(len(ids))
            ids += pieces
        return [*windows, Window((*ids, self.last), tuple(starts))]
