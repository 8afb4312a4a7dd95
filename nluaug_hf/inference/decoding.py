"""From logits to an intent and slots with character offsets."""

from collections.abc import Iterable, Sequence
from math import prod
from typing import Any

import numpy as np

from ..core.tags import spans_of, tags_of
from .composing import exact_spelling, spelling
from .encoding import Encoded, Window
from .rules import MATCH_CONFIDENCE, Rules
from .spec import ModelSpec
from .transitions import Transitions

Prediction = dict[str, Any]


def over_windows(encoded: Encoded, values: Sequence[np.ndarray]) -> np.ndarray:
    """One vector for the text from one for each window. Longer windows weigh more."""
    if len(values) == 1:
        return values[0].astype(np.float64)
    weights = np.array([len(window.input_ids) for window in encoded.windows])
    return weights @ np.array(values) / weights.sum()


class Decoder:
    def __init__(self, config: ModelSpec) -> None:
        self.config = config
        self.transitions = Transitions(config.slot_labels, config.tag_pairs)
        self.rules = Rules(config)
        self.tag_ids = {tag: number for number, tag in enumerate(config.slot_labels)}
        # By label, each role with the head's B and I outputs for it. None is "no role".
        self.roles: dict[str, dict[str | None, list[int]]] = {}
        for number, (label, role) in enumerate(config.slot_roles):
            plain = [self.tag_ids[f"{prefix}-{label}"] for prefix in "BI"]
            self.roles.setdefault(label, {None: plain})[role] = config.role_outputs(number)
        self.is_off_topic = [name in config.off_topic_intents for name in config.intent_labels]
        self.is_off_topic = self.is_off_topic or [False]
        self.hidden = set(map(config.intent_labels.index, config.hidden_intents))
        self.values = {label: _by_any_spelling(own) for label, own in config.slot_values.items()}

    def intents(self, logits: np.ndarray, count: int) -> list[dict[str, Any]]:
        """The likeliest intents, best first."""
        names = self.config.intent_labels
        if not names:
            return [{"intent": None, "confidence": None}]
        likeliest = (-logits).argsort(kind="stable")[: count + len(self.hidden)].tolist()
        odds = np.exp((logits - logits[likeliest[0]]) / self.config.intent_temperature)
        ranked, total = [n for n in likeliest if n not in self.hidden][:count], float(odds.sum())
        return [{"intent": names[n], "confidence": odds.item(n) / total} for n in ranked]

    def slots(self, encoded: Encoded, logits: np.ndarray) -> tuple[list[dict[str, Any]], float]:
        """The slots, and the probability that every word has the right tag, from word logits."""
        config, tags, words = self.config, self.config.slot_labels, encoded.words
        scores = self.tag_scores(logits)
        path = (
            self.transitions.best_path(scores) if config.constrained_decoding else scores.argmax(-1)
        )
        own = spans_of(tuple(tags[tag] for tag in path))
        kept, matched = self.rules.revised(encoded, scores, own)
        spans = sorted([*kept, *matched])
        if spans != list(own):
            path = [self.tag_ids[tag] for tag in tags_of(spans, len(path))]
        confidences = self._confidences(logits, path)
        for first, last, _ in matched:
            confidences[first:last] = [max(c, MATCH_CONFIDENCE) for c in confidences[first:last]]
        slots = []
        for first, last, label in spans:
            start, end = words[first][0], words[last - 1][1]
            text = encoded.text[start:end]
            slot = {"label": label, "text": text, "start": start, "end": end}
            slot["confidence"] = sum(confidences[first:last]) / (last - first)
            if config.slot_roles:
                slot["role"] = self._role(label, logits[first:last])
            if config.slot_values:
                slot["value"] = self._value(label, text)
            slots.append(slot)
        return slots, prod(confidences)

    def word_logits(self, encoded: Encoded, slot_logits: Sequence[np.ndarray]) -> np.ndarray:
        by_window = zip(slot_logits, encoded.windows, strict=True)
        return np.concatenate([self.by_word(*pair) for pair in by_window], dtype=np.float64)

    def by_word(self, logits: np.ndarray, window: Window) -> np.ndarray:
        edges = np.array([*window.word_starts, len(window.input_ids) - 1])
        starts, ends = edges[:-1], edges[1:]
        if not self.config.mean_pooling:
            return logits[starts]
        return np.add.reduceat(logits[: edges[-1]], starts) / (ends - starts)[:, None]

    def tag_scores(self, logits: np.ndarray) -> np.ndarray:
        """Each tag's logit. Its roles add up, so a doubt between them loses no slot."""
        scores = logits.copy()
        for roles in self.roles.values():
            scores[:, roles[None]] = np.logaddexp.reduce(scores[:, list(roles.values())], axis=1)
        return scores[:, : len(self.config.slot_labels)]

    def _confidences(self, logits: np.ndarray, path: Iterable[int]) -> list[float]:
        scores = self.tag_scores(logits / self.config.slot_temperature)
        odds = np.exp(scores - scores.max(1, keepdims=True))
        totals = odds.sum(1).tolist()
        return [odds.item(word, tag) / totals[word] for word, tag in enumerate(path)]

    def _role(self, label: str, logits: np.ndarray) -> str | None:
        roles = self.roles.get(label)
        if not roles:
            return None
        evidence = np.logaddexp.reduce(logits[:, list(roles.values())], axis=2).sum(0)
        return list(roles)[evidence.argmax()]

    def _value(self, label: str, text: str) -> str:
        # The exact spelling goes first, since two values may differ by just an accent.
        for key in (exact_spelling(text), spelling(text)):
            for name in (label, ""):
                if value := self.values.get(name, {}).get(key):
                    return value
        return text


def _by_any_spelling(values: dict[str, str]) -> dict[str, str]:
    """With each value also under its own name, and under the keys that ignore typing habits."""
    exact = {exact_spelling(value): value for value in values.values()} | values
    return {spelling(text): value for text, value in exact.items()} | exact
