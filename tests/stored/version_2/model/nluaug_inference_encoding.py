"""From text to the encoder's ids. Training, scoring and prediction all come through here."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from .nluaug_core_errors import UsageError
from .nluaug_core_segmentation import SEGMENTERS, Offsets, lower
from .nluaug_core_utterance import Utterance, segmentation_of
from .nluaug_inference_composing import composed_words
from .nluaug_inference_spec import ModelSpec

# Tolerates the odd capital in a corpus that was meant to be lower case.
_LOWERCASE_SHARE = 0.99


class Window(NamedTuple):
    """As many whole words as the encoder can take, with the position of each one's first piece."""

    input_ids: tuple[int, ...]
    word_starts: tuple[int, ...]


@dataclass(frozen=True)
class Encoded:
    text: str
    words: Offsets
    windows: list[Window]
    # False if the tokenizer knows none of the words, as when their script was trimmed away.
    is_readable: bool = True


def reading_style(utterances: Sequence[Utterance]) -> dict[str, Any]:
    """The config fields under which text is cut as these training rows were."""
    texts = [utterance.text for utterance in utterances]
    languages = {utterance.language for utterance in utterances}
    return {
        "segmentation": segmentation_of(utterances),
        "lowercase": sum(text == text.lower() for text in texts) >= _LOWERCASE_SHARE * len(texts),
        "language": languages.pop() if len(languages) == 1 else None,
    }


class TextEncoder:
    """`tokenizer` is one of transformers', or the stand-in that an exported model has."""

    def __init__(self, tokenizer: Any, config: ModelSpec) -> None:
        if None in (tokenizer.cls_token_id, tokenizer.sep_token_id, tokenizer.unk_token_id):
            raise UsageError("The encoder must be BERT-like: its tokenizer needs CLS, SEP and UNK.")
        self.tokenizer, self.config = tokenizer, config
        self.first, self.last = tokenizer.cls_token_id, tokenizer.sep_token_id
        # RoBERTa's family never uses its first two positions, and CLS and SEP take two more.
        self.room = min(config.max_positions - 2, tokenizer.model_max_length) - 2

    def __call__(self, texts: Sequence[str]) -> list[Encoded]:
        cuts = [composed_words(text, SEGMENTERS[self.config.segmentation]) for text in texts]
        pieces = self._pieces(list({word: None for words, _ in cuts for word in words}))
        unknown_id = self.tokenizer.unk_token_id
        # Numbers, punctuation and emoji say nothing of a text's script.
        is_known = {
            w: unknown_id not in ids for w, ids in pieces.items() if any(map(str.isalpha, w))
        }
        encoded = []
        for text, (words, offsets) in zip(texts, cuts, strict=True):
            known = [is_known[word] for word in words if word in is_known]
            windows = self._windows([pieces[word] for word in words])
            encoded.append(Encoded(text, offsets, windows, any(known) or not known))
        return encoded

    def _pieces(self, words: list[str]) -> dict[str, list[int]]:
        """Word by word, so that WordPiece and SentencePiece align alike and no word is left out."""
        if not words:
            return {}
        config = self.config
        # To byte-level BPE, a word with no space before it is the tail of another word.
        space = " " if config.format_version > 1 else ""
        found = self.tokenizer(
            [space + (lower(w, config.language) if config.lowercase else w) for w in words],
            add_special_tokens=False,
            split_special_tokens=True,
            verbose=False,
        )["input_ids"]
        unknown = [self.tokenizer.unk_token_id]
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
