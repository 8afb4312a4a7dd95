"""From logits to an intent and slots with character offsets."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..core.tags import OUTSIDE, spans_of
from .encoding import Encoded, Window
from .spec import ModelSpec
from .transitions import transition_scores


def log_softmax(logits: np.ndarray) -> np.ndarray:
    shifted = logits - logits.max(-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(-1, keepdims=True))


class Decoder:
    def __init__(self, config: ModelSpec) -> None:
        self.config = config
        tags = config.slot_labels
        self.transitions = transition_scores(tags, config.tag_pairs)
        self.openings = self.transitions[tags.index(OUTSIDE)]

    def __call__(
        self, encoded: Encoded, slot_logits: Sequence[np.ndarray], intent_logits: np.ndarray
    ) -> dict[str, Any]:
        """The logits have one entry per window. Words are tagged across all windows at once."""
        text, words, windows = encoded.text, encoded.words, encoded.windows
        by_word = [
            self.by_word(logits, window)
            for window, logits in zip(windows, slot_logits, strict=True)
        ]
        scores = log_softmax(np.concatenate(by_word).astype(np.float64))
        path = (
            self._best_valid_path(scores) if self.config.constrained_decoding else scores.argmax(-1)
        )
        confidences = np.exp(scores[np.arange(len(path)), path])
        slots = [
            {
                "label": label,
                "text": text[words[start][0] : words[end - 1][1]],
                "start": words[start][0],
                "end": words[end - 1][1],
                "confidence": float(confidences[start:end].mean()),
            }
            for start, end, label in spans_of(tuple(self.config.slot_labels[tag] for tag in path))
        ]
        weights = [len(window.input_ids) for window in windows]
        intents = np.exp(log_softmax(np.average(intent_logits, axis=0, weights=weights)))
        names = self.config.intent_labels
        return {
            "text": text,
            "intent": names[intents.argmax()] if names else None,
            "confidence": float(intents.max()) if names else None,
            "slots": slots,
        }

    def by_word(self, logits: np.ndarray, window: Window) -> np.ndarray:
        starts, end = list(window.word_starts), len(window.input_ids) - 1
        if not self.config.mean_pooling:
            return logits[starts]
        return np.add.reduceat(logits[:end], starts) / np.diff([*starts, end])[:, None]

    def _best_valid_path(self, scores: np.ndarray) -> np.ndarray:
        """The likeliest sequence of tags that is valid BIO, by Viterbi's algorithm."""
        best, choices = scores[0] + self.openings, []
        for word in scores[1:]:
            steps = best[:, None] + self.transitions
            choices.append(steps.argmax(0))
            best = steps.max(0) + word
        path = [best.argmax()]
        for choice in reversed(choices):
            path.append(choice[path[-1]])
        return np.array(path[::-1])
