"""A seeded share of the training rows."""

import math
from collections.abc import Collection, Sequence
from fractions import Fraction
from itertools import pairwise

from datasets import Dataset

from ..core.errors import DataError
from ..core.files import digest
from ..core.rows import Role, Row, family_of, identity_of, is_gold, role_of, wording
from ..core.schema import PROVENANCE
from ..core.tags import spans_of


def sample(train: Dataset, fraction: float, seed: int) -> Dataset:
    """This share of the gold rows, rounded down.

    With one seed, a smaller share is a subset of a larger one.
    """
    provenance = train.select_columns(["corpus", "language", *PROVENANCE]).to_list()
    originals = {at: identity_of(row) for at, row in enumerate(provenance) if is_gold(row)}
    # As a decimal: 0.29 of 100 rows is 29, although 0.29 * 100 is 28.999...
    size = math.floor(Fraction(str(fraction)) * len(originals))
    if not size:
        raise DataError(f"train_fraction={fraction} of {len(originals)} rows leaves none.")
    ranked = sorted(
        originals, key=lambda at: (digest("sample", int(seed), originals[at].id), originals[at])
    )
    return without(train, ranked[size:])


def without(train: Dataset, removed: Collection[int], elsewhere: Sequence[Row] = ()) -> Dataset:
    """Drop gold rows and every trace of them.

    That is their variants, variants that read the same, and variants with a slot value or a turn
    of phrase that only they had. A silver row goes only if it reads the same: it may well have
    come upon their words by itself.

    Args:
        train: The rows to drop from.
        removed: The positions of the gold rows to drop. Not their ids, which the parts of a
            concatenated set may each count from zero.
        elsewhere: Gold rows that have left `train` already.
    """
    columns = ["corpus", "source_id", "augmentation", "language", "tokens", "slots"]
    return train.select(traceless(train.select_columns(columns).to_list(), removed, elsewhere))


def traceless(
    rows: Sequence[Row], removed: Collection[int], elsewhere: Sequence[Row] = ()
) -> list[int]:
    """The positions of the rows that `without` keeps."""
    removed = set(removed)
    gone = [*(rows[position] for position in removed), *elsewhere]
    families, wordings = set(map(family_of, gone)), set(map(wording, gone))
    parts = {part for row in gone for part in _parts(row)}
    for position, row in enumerate(rows):
        if is_gold(row) and position not in removed:
            parts -= _parts(row)

    def is_kept(position: int, row: Row) -> bool:
        if is_gold(row):
            return position not in removed
        if family_of(row) in families or wording(row) in wordings:
            return False
        return role_of(row) is Role.SILVER or parts.isdisjoint(_parts(row))

    return [position for position, row in enumerate(rows) if is_kept(position, row)]


def slot_values(row: Row) -> list[tuple[str, ...]]:
    return [tuple(row["tokens"][start:end]) for start, end, _ in spans_of(tuple(row["slots"]))]


def _parts(row: Row) -> set[tuple[object, ...]]:
    """Its slot values, and each pair of neighbours, where a slot counts as its label."""
    tokens, spans = row["tokens"], spans_of(tuple(row["slots"]))
    frame: list[object] = list(tokens)
    for start, end, label in reversed(spans):
        frame[start:end] = [frozenset([label])]
    # Each value also counts without its label, since `share=` lends it to other labels.
    values = [(name, tuple(tokens[at:end])) for at, end, label in spans for name in (label, "")]
    return {(row["language"], part) for part in (*values, *pairwise([None, *frame, None]))}
