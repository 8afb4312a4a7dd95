"""Texts in, predictions out, around any function from ids to logits: torch's or ONNX's."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from functools import partial
from itertools import chain, islice
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from ..core.errors import DataError, UsageError, check_integer, listing
from ..core.utterance import check_length, check_unicode
from .decoding import Decoder, Prediction, over_windows
from .encoding import Encoded, TextEncoder, Window
from .ngrams import NgramHead
from .scope import Scope
from .spec import ModelSpec
from .typed_values import Resolver

MAX_CHARACTERS = 100_000
# Without a batch_size, a batch has about this many tokens. Larger ones are no faster on a CPU.
_BATCH_TOKENS = 1024
# Texts are sorted by length in groups of this size, which bounds the memory that ids take.
_GROUP = 4096
# Off-topic texts lie just past the limit on strangeness, so certainty halves with each 4% beyond.
_STEEPNESS = 16


class Outputs(NamedTuple):
    """What the network makes of a batch of windows, of one window, or of one text."""

    slot_logits: np.ndarray
    intent_logits: np.ndarray
    vectors: np.ndarray


class Reading(NamedTuple):
    """A prediction, with what else the model saw in the text."""

    prediction: Prediction
    # The encoder's summary of the text. Similar requests have similar vectors.
    vector: np.ndarray
    # The probability that every word has the right tag.
    slots_probability: float
    # How far the text is from the training rows, if the model keeps their statistics.
    strangeness: float | None
    # What a threshold is compared with: the confidence, lowered for a text that is too strange.
    # It is 0 for a text that is out of scope at any threshold.
    certainty: float


def check_text(text: object) -> None:
    if not isinstance(text, str):
        raise DataError(f"expected a text, not {type(text).__name__}")
    check_length(len(text), MAX_CHARACTERS)
    check_unicode(text)
    if not text.strip():
        raise DataError("the text is empty")


def checked_texts(texts: Iterable[Any], first: int = 0) -> list[str]:
    if not _is_list_like(texts):
        raise DataError(f"expected a list of texts, not {type(texts).__name__}")
    return checked_at((f"texts[{number}]", text) for number, text in enumerate(texts, start=first))


def checked_at(placed: Iterable[tuple[str, Any]]) -> list[str]:
    """The texts of these (place, text) pairs. One error lists the bad ones by their places."""
    checked, problems = [], []
    for place, text in placed:
        try:
            check_text(text)
            checked.append(str(text))
        except DataError as error:
            problems.append(f"{place}: {error}")
    if problems:
        raise listing(problems)
    return checked


def _is_list_like(texts: Any) -> bool:
    """A mapping or a DataFrame is not, since looping over it gives the names of its columns."""
    is_scalar = isinstance(texts, str | bytes | Mapping) or getattr(texts, "ndim", 1) != 1
    return not is_scalar and (isinstance(texts, Iterable) or hasattr(texts, "__getitem__"))


class Interpreter:
    """Checks, encodes, batches and decodes. A subclass supplies `run_batch` and `scope`."""

    def __init__(self, tokenizer: Any, spec: ModelSpec, threshold: float | None = None) -> None:
        if threshold is not None and not (isinstance(threshold, Real) and 0 <= threshold <= 1):
            raise UsageError(f"threshold must be from 0 to 1, not {threshold!r}.")
        self.spec, self.threshold, self.resolver = spec, threshold, Resolver(spec)
        self.encoder, self.decoder = TextEncoder(tokenizer, spec), Decoder(spec)

    def run_batch(self, windows: list[Window]) -> Iterable[Any]:
        """For each window, the three arrays that Outputs names."""
        raise NotImplementedError

    @property
    def scope(self) -> Scope | None:
        raise NotImplementedError

    @property
    def ngram_head(self) -> NgramHead | None:
        return None

    def __call__(
        self,
        texts: Any,
        *,
        top_k: int | None = None,
        batch_size: int | None = None,
        now: datetime | str | None = None,
        timezone: str | None = None,
    ) -> Any:
        """Predict the intent and slots of a text, or of each of many.

        Args:
            texts: A text; a list, array or dataset column of texts, for which a list is returned;
                or an iterator, which is read only as its predictions are taken.
            top_k: Also list this many of the likeliest intents, under `intents`.
            batch_size: How many texts go through the network at once. By default texts of
                similar length are batched together, and an iterator's go one at a time.
            now: When the texts were said, for typed values such as `tomorrow`; by default now.
            timezone: Where they were said, such as `Europe/Rome`; by default the bot's, or UTC.

        Returns:
            For each text a dict with `text`, `intent`, `confidence`, `out_of_scope` and `slots`.
            A slot has `label`, `text`, `start`, `end` (characters) and `confidence`, and also
            `role` and `value` if the training data had them, and `resolved` if it has a type.
        """
        for name, number in (("top_k", top_k), ("batch_size", batch_size)):
            if number is not None:
                check_integer(name, number, 1, 1_000_000)
        if isinstance(texts, Iterator):
            return self._stream(texts, batch_size, top_k=top_k, now=now, timezone=timezone)
        if not _is_list_like(texts):
            check_text(texts)
            return self([texts], top_k=top_k, now=now, timezone=timezone)[0]
        read = partial(self.reading, self.scope, top_k)
        found = self._each(checked_texts(texts), lambda *seen: read(*seen).prediction, batch_size)
        self.resolver.resolve(found, now, timezone)
        return found

    def read(
        self, texts: Iterable[str], top_k: int | None = None, batch_size: int | None = None
    ) -> list[Reading]:
        """Each text's prediction, less typed values, with its vector and how sure the model is."""
        read = partial(self.reading, self.scope, top_k)
        return self._each(checked_texts(texts), read, batch_size)

    def outputs(self, texts: Sequence[str]) -> list[tuple[Encoded, Outputs]]:
        """Each text's words, with slot logits for each word, and intent logits and a vector."""
        return self._each(texts, lambda encoded, outputs: (encoded, outputs))

    def _stream(
        self, texts: Iterator[Any], batch_size: int | None, **options: Any
    ) -> Iterator[Prediction]:
        done = 0
        while batch := checked_texts(islice(texts, batch_size or 1), done):
            yield from self(batch, batch_size=batch_size, **options)
            done += len(batch)

    def reading(
        self, scope: Scope | None, top_k: int | None, encoded: Encoded, outputs: Outputs
    ) -> Reading:
        spec = self.spec
        intents = self.decoder.intents(outputs.intent_logits, top_k or 1)
        slots, slots_probability = self.decoder.slots(encoded, outputs.slot_logits)
        strangeness = scope.strangeness(outputs.vectors) if scope else None
        prediction = {"text": encoded.text, **intents[0]}
        limit, nearness = spec.strangeness_limit, 1.0
        if strangeness is not None and limit is not None and strangeness > limit:
            nearness = (limit / strangeness) ** _STEEPNESS
        if self.decoder.is_off_topic[outputs.intent_logits.argmax()] or not encoded.is_readable:
            nearness = 0.0
        certainty = nearness * (prediction["confidence"] if spec.intent_labels else 1)
        if self.threshold is not None:
            prediction["out_of_scope"] = bool(certainty <= self.threshold)
        # A model of the first format was never given a limit, and makes no claim either way.
        elif spec.format_version > 1 or scope:
            prediction["out_of_scope"] = nearness < 1
        if top_k:
            prediction["intents"] = intents if spec.intent_labels else []
        prediction["slots"] = slots
        return Reading(prediction, outputs.vectors, slots_probability, strangeness, certainty)

    def _each(
        self,
        texts: Sequence[str],
        use: Callable[[Encoded, Outputs], Any],
        batch_size: int | None = None,
    ) -> list[Any]:
        """What `use` makes of each text. Logits are dropped as soon as it has seen them."""
        results: list[Any] = [None] * len(texts)
        ngram_head = self.ngram_head
        for start in range(0, len(texts), _GROUP):
            group = enumerate(self.encoder(texts[start : start + _GROUP]), start=start)
            ordered = sorted(group, key=lambda item: len(item[1].windows[0].input_ids))
            windows = (window for _, encoded in ordered for window in encoded.windows)
            found = chain.from_iterable(map(self.run_batch, _batches(windows, batch_size)))
            for position, encoded in ordered:
                slot_logits, *whole = zip(*islice(found, len(encoded.windows)), strict=True)
                intent_logits, vector = (over_windows(encoded, values) for values in whole)
                if ngram_head:
                    intent_logits = intent_logits + ngram_head.logits(encoded.spellings)
                by_word = self.decoder.word_logits(encoded, slot_logits)
                outputs = Outputs(by_word, intent_logits, vector)
                results[position] = use(encoded, outputs)
        return results


def _batches(windows: Iterable[Window], size: int | None) -> Iterator[list[Window]]:
    batch: list[Window] = []
    width = 0
    for window in windows:
        width = max(width, len(window.input_ids))
        is_full = len(batch) == size if size else (len(batch) + 1) * width > _BATCH_TOKENS
        if batch and is_full:
            yield batch
            batch, width = [], len(window.input_ids)
        batch.append(window)
    yield batch
