"""Cut words into a model's pieces without transformers."""

from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from .exported import PIECES_FILE, TOKENIZER_FILE

# SentencePiece scores an unknown character this far below its rarest piece.
_UNKNOWN_PENALTY = 10


class Unigram:
    """SentencePiece's Unigram model, read from a PIECES_FILE.

    It cuts words as the one in `tokenizers` does, which needs several times the memory.
    """

    def __init__(self, path: Path, unknown_id: int) -> None:
        with np.load(path) as arrays:
            pieces, scores = arrays["pieces"].tobytes().split(b"\0"), arrays["scores"]
        # As bytes, the pieces take less memory than as strings.
        self.ids = dict(zip(pieces, range(len(pieces)), strict=True))
        self.scores, self.longest = scores.data, max(map(len, pieces))
        self.unknown_id, self.unknown_score = unknown_id, float(scores.min()) - _UNKNOWN_PENALTY

    def __call__(self, word: str) -> list[int]:
        """The likeliest pieces, by Viterbi's algorithm."""
        ids, scores, unknown = self.ids, self.scores, self.unknown_id
        # For each beginning of the word: its best score, its last piece, and where that starts.
        best = [(0.0, unknown, 0)]
        for end in range(1, len(word) + 1):
            chosen = (-np.inf, unknown, 0)
            for start in range(max(0, end - self.longest), end):
                if (id := ids.get(word[start:end].encode())) is not None:
                    score = best[start][0] + scores[id]
                elif start == end - 1:
                    id, score = unknown, best[start][0] + self.unknown_score
                else:
                    continue
                if score > chosen[0]:
                    chosen = (score, id, start)
            best.append(chosen)
        found: list[int] = []
        end = len(word)
        while end:
            _, id, end = best[end]
            # Unknown characters in a row are one piece.
            if id != unknown or found[-1:] != [unknown]:
                found.append(id)
        return found[::-1]


class PlainTokenizer:
    """As much of a transformers tokenizer as TextEncoder uses."""

    SETTINGS = ("cls_token_id", "sep_token_id", "unk_token_id", "pad_token_id", "model_max_length")

    def __init__(self, folder: Path, settings: dict[str, int]) -> None:
        vars(self).update(settings)
        self.backend = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        self.backend.encode_special_tokens = True
        self.unigram = None
        if not self.backend.get_vocab_size():
            self.unigram = Unigram(folder / PIECES_FILE, settings["unk_token_id"])

    def __call__(self, words: list[str], **options: Any) -> dict[str, list[list[int]]]:
        return {"input_ids": [self._ids(word) for word in words]}

    def _ids(self, word: str) -> list[int]:
        if not self.unigram:
            return self.backend.encode(word, add_special_tokens=False).ids
        if normalizer := self.backend.normalizer:
            word = normalizer.normalize_str(word)
        parts = self.backend.pre_tokenizer.pre_tokenize_str(word)
        return [id for part, _ in parts for id in self.unigram(part)]
