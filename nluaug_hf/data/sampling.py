"""A seeded share of the training rows."""

import math
from fractions import Fraction
from itertools import pairwise

from datasets import Dataset

from ..core.errors import DataError
from ..core.files import digest
from ..core.rows import ORIGINAL, Row, wording
from ..core.tags import spans_of


def sample(train: Dataset, fraction: float, seed: int) -> Dataset:
    """Rounds down. With one seed, a smaller share is a subset of a larger one."""
    if fraction == 1:
        return train
    made_by = zip(train["id"][:], train["augmentation"][:], strict=True)
    originals = [name for name, operation in made_by if operation == ORIGINAL]
    # As a decimal: 0.29 of 100 rows is 29, although 0.29 * 100 is 28.999...
    size = math.floor(Fraction(str(fraction)) * len(originals))
    if not size:
        raise DataError(f"train_fraction={fraction} of {len(originals)} rows leaves none.")
    ranked = sorted(originals, key=lambda name: digest("sample", int(seed), name))
    return without(train, set(ranked[size:]))


def without(train: Dataset, removed: set[str]) -> Dataset:
    """Drop these originals and every trace of them.

    That is their variants, variants that read the same, and variants with a slot value or a turn
    of phrase that only they had.
    """
    rows = train.select_columns(
        ["source_id", "augmentation", "language", "tokens", "slots"]
    ).to_list()
    gone_parts, kept_parts, gone_wordings = set(), set(), set()
    for row in rows:
        if row["augmentation"] != ORIGINAL:
            continue
        if row["source_id"] in removed:
            gone_parts |= _parts(row)
            gone_wordings.add(wording(row))
        else:
            kept_parts |= _parts(row)
    gone_parts -= kept_parts

    def is_kept(row: Row) -> bool:
        if row["source_id"] in removed:
            return False
        if row["augmentation"] == ORIGINAL:
            return True
        return wording(row) not in gone_wordings and gone_parts.isdisjoint(_parts(row))

    return train.select([position for position, row in enumerate(rows) if is_kept(row)])


def _parts(row: Row) -> set[tuple[object, ...]]:
    """Its slot values, and each pair of neighbours, where a slot counts as its label."""
    tokens, spans = row["tokens"], spans_of(tuple(row["slots"]))
    frame: list[object] = list(tokens)
    for start, end, label in reversed(spans):
        frame[start:end] = [frozenset([label])]
    # With no label too, since labels can share their values.
    values = [(name, tuple(tokens[at:end])) for at, end, label in spans for name in (label, "")]
    return {(row["language"], part) for part in (*values, *pairwise([None, *frame, None]))}
