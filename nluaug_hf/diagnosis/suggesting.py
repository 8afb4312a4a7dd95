"""From a log and a model to the rows that are most worth labelling."""

from collections.abc import Collection
from typing import Any

import numpy as np
from datasets import Dataset
from datasets.utils import tqdm

from ..core.errors import DataError
from ..core.rows import corpus_with_lenders, wording_of_text
from ..data.bot import like
from ..data.logs import Log
from ..data.predicted import predicted_rows
from .selection import choose, directions, worth_of
from .topics import Topic, topics_in

# Texts go to the model this many at a time. Only a few numbers and a vector are kept of each.
_CHUNK = 2048


class Suggestions(Dataset):
    """Pre-labelled rows, best first. `topics` holds the groups of out-of-scope texts."""

    topics: list[Topic]

    def topic_rows(self) -> Dataset:
        """The topics' texts as rows with no slots, under intents such as `new_1_photos`."""
        predictions = [
            {"text": text, "intent": "_".join(["new", str(number), *topic.words]), "slots": []}
            for number, topic in enumerate(self.topics, start=1)
            for text in topic.texts
        ]
        names = {name: self[0][name] for name in ("corpus", "language")}
        return like(self, predicted_rows(predictions, **names))


def suggestions(
    model: Any, log: Log, rows: int, labelled: Collection[str], language: str | None
) -> Suggestions:
    """`labelled` holds the wordings of the texts that need no label."""
    firsts: dict[str, str] = {}
    totals: dict[str, int] = {}
    for text, count in zip(log.texts, log.counts, strict=True):
        if (key := wording_of_text(text)) not in labelled:
            first = firsts.setdefault(key, text)
            totals[first] = totals.get(first, 0) + count
    if not totals:
        raise DataError(f"{log.name}: every text is labelled already.")
    texts, counts = list(totals), np.array(list(totals.values()))
    certainty, strangeness, is_out, units = _read(model, texts)
    picks = choose(worth_of(certainty, strangeness, counts), units, is_out, rows)
    # The user corrects these rows and then trains on them, so they are gold.
    corpus = str(corpus_with_lenders(log.name, log.corpora))
    chosen = predicted_rows(
        [each.prediction for each in model.read([texts[at] for at in picks])],
        corpus=corpus,
        language=language,
    )
    result = Suggestions(chosen.data)
    out = np.flatnonzero(is_out)
    result.topics = topics_in([texts[at] for at in out], counts[out].tolist(), units[out])
    return result


def _read(model: Any, texts: list[str]) -> tuple[np.ndarray, ...]:
    """For each text: the chance that it is predicted right, its distance from the training rows,
    whether it is out of scope, and its unit vector.
    """
    numbers, vectors = [], []
    with tqdm(total=len(texts), desc="Reading", unit=" texts", disable=None) as progress:
        for start in range(0, len(texts), _CHUNK):
            readings = model.read(texts[start : start + _CHUNK])
            vectors.append(np.array([reading.vector for reading in readings], dtype=np.float16))
            numbers += [
                (
                    (prediction["confidence"] or 1) * slots_probability,
                    strangeness or 0,
                    prediction.get("out_of_scope", False),
                )
                for prediction, _, slots_probability, strangeness, *_ in readings
            ]
            progress.update(len(readings))
    certainty, strangeness, is_out = np.array(numbers, dtype=float).T
    return certainty, strangeness, is_out.astype(bool), directions(np.concatenate(vectors))
