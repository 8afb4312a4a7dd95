"""Test rows for data that has none."""

from collections import Counter

from datasets import Dataset

from ..core.errors import DataError
from .holdout import groups_by_intent


def cut_folds(rows: Dataset, folds: int, seed: int) -> list[dict[str, Dataset]]:
    """Each row is tested once. Intents are spread evenly, and equal utterances stay together."""
    tested: list[list[int]] = [[] for _ in range(folds)]
    for groups in groups_by_intent(rows.to_list(), "folds", seed):
        of_intent: Counter[int] = Counter()
        for group in sorted(groups, key=len, reverse=True):
            fold = min(range(folds), key=lambda at: (of_intent[at], len(tested[at])))
            tested[fold] += group
            of_intent[fold] += len(group)
    if not all(tested):
        raise DataError(
            f"There is no test split, and too few different utterances for {folds} folds."
        )
    everything = set(range(len(rows)))
    return [
        {"train": rows.select(sorted(everything - set(test))), "test": rows.select(sorted(test))}
        for test in tested
    ]
