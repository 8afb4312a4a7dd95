"""Rows whose labels a model contradicts, where that model was trained on the other rows.

The models are linear, so that those of all the folds train in seconds.
"""

import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

import numpy as np

from ...core.files import digest
from ...core.tags import Span
from ...core.utterance import Utterance
from ..examples import Example
from ..findings import CheckSettings, Finding, Severity

KINDS = ("mislabelled",)
# How far another label's score must be above the given one's. A sure model's margin is about 2.
INTENT_MARGIN = 0.8
SLOT_MARGIN = 1.75
# A model that has seen a label in fewer rows than this is no judge of it.
_FEWEST_SEEN = 3


def find(examples: list[Example], settings: CheckSettings) -> Iterator[Finding]:
    if not settings.cross_validate:
        return
    # Equal texts share a fold, so that a row's copy cannot vouch for it.
    lots = {example: int(digest(example.wording)[:8], 16) for example in examples}
    yield from _intents([example for example in examples if example.intent], lots)
    yield from _slots(examples, lots)


def _intents(examples: list[Example], lots: dict[Example, int]) -> Iterator[Finding]:
    # Imported here, since scikit-learn takes longer to load than the other checks take to run.
    from sklearn.feature_extraction.text import TfidfVectorizer

    intents = [str(example.intent) for example in examples]
    if len(set(intents)) < 2:
        return
    vectorizer = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 4), sublinear_tf=True)
    features = vectorizer.fit_transform(" ".join(example.words) for example in examples)
    rivals, margins = _rivals(features, intents, [lots[e] for e in examples], folds=10, cost=1)
    for example, rival, margin in zip(examples, rivals, margins, strict=True):
        if margin > INTENT_MARGIN:
            message = f"{example.text!r} is under {example.intent}, but reads like {rival}."
            yield Finding(KINDS[0], Severity.WARNING, message, [example], weight=margin)


def _slots(examples: list[Example], lots: dict[Example, int]) -> Iterator[Finding]:
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.preprocessing import normalize

    if not any(example.spans for example in examples):
        return
    # A word's label is its tag without `B-` or `I-`, and is empty outside slots.
    labels = [tag[2:] for example in examples for tag in example.row["slots"]]
    words = [(example, at) for example in examples for at in range(len(example.words))]
    vectorizer = CountVectorizer(analyzer=lambda word: _surroundings(*word))
    features = normalize(vectorizer.fit_transform(words))
    rivals, margins = _rivals(features, labels, [lots[e] for e, _ in words], folds=5, cost=0.5)
    # The model takes any new word for plain text. Its doubt counts only where the same word has
    # the rival label elsewhere, and more often than the given one.
    spellings = [example.words[at] for example, at in words]
    seen = Counter(zip(spellings, labels, strict=True))
    margins *= [
        seen[word, rival] > 2 * seen[word, label]
        for word, label, rival in zip(spellings, labels, rivals, strict=True)
    ]
    start = 0
    for example in examples:
        own = slice(start, start + len(example.words))
        start = own.stop
        if margins[own].max() > SLOT_MARGIN:
            yield _slot_finding(example, labels[own], rivals[own], margins[own])


def _surroundings(example: Example, at: int) -> list[str]:
    padded = ("", "", *example.words[max(0, at - 2) : at + 3], "", "")
    middle = 2 + min(at, 2)
    far_before, before, word, after, far_after = padded[middle - 2 : middle + 3]
    return [
        f"word {word}",
        f"prefix {word[:4]}",
        f"suffix {word[-3:]}",
        f"shape {word.isdigit()} {example.row['tokens'][at].istitle()}",
        f"before {before}",
        f"after {after}",
        f"two before {far_before}",
        f"two after {far_after}",
        f"with before {before} {word}",
        f"with after {word} {after}",
        f"intent {example.intent}",
        f"with intent {example.intent} {word}",
    ]


def _slot_finding(
    example: Example, labels: list[str], rivals: np.ndarray, margins: np.ndarray
) -> Finding:
    """Names the run of words around the most doubtful one that share its doubt."""
    worst = int(margins.argmax())
    runs = groupby(range(len(labels)), lambda at: (labels[at], rivals[at], margins[at] > 0))
    run = next(run for run in (list(positions) for _, positions in runs) if worst in run)
    words = Utterance.from_row(example.row).written(Span(run[0], run[-1] + 1, ""))
    given = f"labelled {labels[worst]}" if labels[worst] else "not labelled"
    message = f"{words!r} is {given}, but reads like {rivals[worst] or 'plain text'}."
    # The weights of slots and of intents are made to start at the same value.
    weight = margins[worst] - SLOT_MARGIN + INTENT_MARGIN
    return Finding(KINDS[0], Severity.WARNING, message, [example], weight=weight)


def _rivals(
    features: Any, labels: Sequence[str], lots: Sequence[int], folds: int, cost: float
) -> tuple[np.ndarray, np.ndarray]:
    """For each item: the label that the other folds give it, and its lead over the given label."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.svm import LinearSVC

    names, given = np.unique(np.array(labels, dtype=object), return_inverse=True)
    best, margins, fold_of = given.copy(), np.zeros(len(given)), np.array(lots) % folds
    for fold in range(folds):
        seen = Counter(given[fold_of != fold].tolist())
        is_known = np.isin(given, [label for label in seen if seen[label] >= _FEWEST_SEEN])
        train = np.flatnonzero(is_known & (fold_of != fold))
        held = np.flatnonzero(is_known & (fold_of == fold))
        if len(set(given[train])) < 2 or not len(held):
            continue
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            model = LinearSVC(
                C=cost, fit_intercept=False, dual=True, tol=0.1, max_iter=30, random_state=0
            )
            model.fit(features[train], given[train])
        scores = model.decision_function(features[held])
        if scores.ndim == 1:
            scores = np.stack([-scores, scores], axis=1)
        own = scores[np.arange(len(held)), np.searchsorted(model.classes_, given[held])]
        best[held], margins[held] = model.classes_[scores.argmax(1)], scores.max(1) - own
    return names[best], margins
