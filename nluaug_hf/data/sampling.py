"""A seeded share of the training rows."""

import math
from collections.abc import Iterable
from fractions import Fraction
from itertools import chain, pairwise

from datasets import Dataset

from ..core.errors import DataError
from ..core.files import digest
from ..core.rows import Identity, Role, Row, family_of, identity_of, is_gold, role_of, wording
from ..core.schema import PROVENANCE
from ..core.tags import spans_of


def sample(train: Dataset, fraction: float, seed: int) -> Dataset:
    """This share of the gold rows, rounded down.

    With one seed, a smaller share is a subset of a larger one.
    """
    provenance = train.select_columns(["corpus", "language", *PROVENANCE]).to_list()
    originals = [identity_of(row) for row in provenance if is_gold(row)]
    # As a decimal: 0.29 of 100 rows is 29, although 0.29 * 100 is 28.999...
    size = math.floor(Fraction(str(fraction)) * len(originals))
    if not size:
        raise DataError(f"train_fraction={fraction} of {len(originals)} rows leaves none.")
    ranked = sorted(originals, key=lambda row: (digest("sample", int(seed), row.id), row))
    return without(train, set(ranked[size:]))


def without(train: Dataset, removed: set[Identity], elsewhere: Iterable[Row] = ()) -> Dataset:
    """Drop these gold rows, which are in `train` or `elsewhere`, and every trace of them.

    That is their variants, variants that read the same, and variants with a slot value or a turn
    of phrase that only they had. A silver row goes only if it reads the same: it may well have
    come upon their words by itself.
    """
    rows = train.select_columns(
        ["corpus", "source_id", "augmentation", "language", "tokens", "slots"]
    ).to_list()
    gone_parts, kept_parts, gone_wordings = set(), set(), set()
    for row in chain(rows, elsewhere):
        if not is_gold(row):
            continue
        if family_of(row) in removed:
            gone_parts |= _parts(row)
            gone_wordings.add(wording(row))
        else:
            kept_parts |= _parts(row)
    gone_parts -= kept_parts

    def is_kept(row: Row) -> bool:
        if family_of(row) in removed:
            return False
        if is_gold(row):
            return True
        if wording(row) in gone_wordings:
            return False
        return role_of(row) is Role.SILVER or gone_parts.isdisjoint(_parts(row))

    return train.select([position for position, row in enumerate(rows) if is_kept(row)])


def _parts(row: Row) -> set[tuple[object, ...]]:
    """Its slot values, and each pair of neighbours, where a slot counts as its label."""
    tokens, spans = row["tokens"], spans_of(tuple(row["slots"]))
    frame: list[object] = list(tokens)
    for start, end, label in reversed(spans):
        frame[start:end] = [frozenset([label])]
    # Each value also counts without its label, since `share=` lends it to other labels.
    values = [(name, tuple(tokens[at:end])) for at, end, label in spans for name in (label, "")]
    return {(row["language"], part) for part in (*values, *pairwise([None, *frame, None]))}
