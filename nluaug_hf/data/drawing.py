"""Which gold rows go where: into a sample, a validation set, a test set or a fold.

Each function gives positions. `trainable` then says what may train without those rows.
"""

import logging
import math
from collections import Counter
from collections.abc import Collection, Sequence
from fractions import Fraction

from ..core.errors import DataError
from ..core.files import digest
from ..core.grouping import grouped
from ..core.rows import Row, identity_of, is_gold, labels_of, wording
from ..generation.silver import lot_of, needed

logger = logging.getLogger(__name__)


def unsampled(rows: Sequence[Row], fraction: float, seed: int) -> list[int]:
    """The gold rows outside this share, which is rounded down and has every intent if it can.

    With one seed, a smaller share is a subset of a larger one.
    """
    if fraction == 1:
        return []
    gold = {at: identity_of(row) for at, row in enumerate(rows) if is_gold(row)}
    # As a decimal: 0.29 of 100 rows is 29, although 0.29 * 100 is 28.999...
    size = math.floor(Fraction(str(fraction)) * len(gold))
    if not size:
        raise DataError(f"train_fraction={fraction} of {len(gold)} rows leaves none.")
    ranked = sorted(gold, key=lambda at: (digest("sample", int(seed), gold[at].id), gold[at]))
    firsts = set({rows[at]["intent"]: at for at in reversed(ranked)}.values())
    ranked.sort(key=lambda at: at not in firsts)
    if lost := sorted(str(rows[at]["intent"]) for at in ranked[size : len(firsts)]):
        logger.warning("A sample of %d rows has no room for the intents %s.", size, ", ".join(lost))
    return ranked[size:]


def held_out(
    rows: Sequence[Row], allowed: Collection[int], fraction: float, unused: Collection[int] = ()
) -> list[int]:
    """About this share of the `allowed` rows, by their words. Every label keeps a row to train."""
    gold = {at: row for at, row in enumerate(rows) if is_gold(row) and at not in unused}
    lots = {at: lot_of(gold[at]) for at in allowed if at in gold}
    # Of twenty rows, often none has so low a lot. The limit then rises until one has.
    for times in (1, 2, 3, 4) if len(lots) * fraction >= 1 else (1,):
        held = {at: gold[at] for at in lots if lots[at] < times * fraction}
        others = (row for at, row in gold.items() if at not in held)
        staying = set(map(wording, needed(held.values(), others)))
        if spared := [at for at, row in held.items() if wording(row) not in staying]:
            break
    return spared


def tested(rows: Sequence[Row], share: float, per_intent: int | None, seed: int) -> list[int]:
    """This `share` of each intent's gold rows, or all but `per_intent` of them.

    Equal utterances stay together, and every label keeps a row to train.
    """
    left = Counter(label for row in rows if is_gold(row) for label in labels_of(row))
    chosen: list[int] = []
    for groups in _groups_by_intent(rows, "split", seed):
        size = sum(map(len, groups))
        wanted = size - per_intent if per_intent else max(1, round(share * size))
        count = 0
        # Large groups come last, and are taken only if the intent would otherwise go untested.
        for group in sorted(groups, key=lambda group: len(group) > wanted):
            taken = Counter(label for at in group for label in labels_of(rows[at]))
            fits = count + len(group) <= wanted or not (count or per_intent)
            if fits and all(left[label] > number for label, number in taken.items()):
                left.subtract(taken)
                chosen += group
                count += len(group)
    return sorted(chosen)


def cut_folds(rows: Sequence[Row], folds: int, seed: int) -> list[list[int]]:
    """Each gold row is in one fold. Intents are spread evenly; equal utterances stay together."""
    parts: list[list[int]] = [[] for _ in range(folds)]
    for groups in _groups_by_intent(rows, "folds", seed):
        of_intent: Counter[int] = Counter()
        for group in sorted(groups, key=len, reverse=True):
            fold = min(range(folds), key=lambda at: (of_intent[at], len(parts[at])))
            parts[fold] += group
            of_intent[fold] += len(group)
    if not all(parts):
        raise DataError(
            f"There is no test split, and too few different utterances for {folds} folds."
        )
    return list(map(sorted, parts))


def _groups_by_intent(rows: Sequence[Row], purpose: str, seed: int) -> list[list[list[int]]]:
    """For each intent, in seeded order, the positions of each group of equal gold rows."""
    gold = (at for at, row in enumerate(rows) if is_gold(row))
    equal = grouped(gold, lambda at: wording(rows[at]))
    ordered = (equal[text] for text in sorted(equal, key=lambda text: digest(purpose, seed, text)))
    return list(grouped(ordered, lambda group: rows[group[0]]["intent"]).values())
