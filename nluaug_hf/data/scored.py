"""Keep a score honest when the user made the splits, perhaps after augmenting."""

import logging

from datasets import Dataset

from ..core.rows import Role, family_of, identity_of, is_gold, role_of
from ..generation.silver import writer_of
from .sampling import without

logger = logging.getLogger(__name__)


def fit_to_score(splits: dict[str, Dataset]) -> dict[str, Dataset]:
    """Only gold rows stay outside `train`, and nothing that was made from them stays inside it."""
    train = splits["train"].to_list()
    # Each split may count its ids from zero, so a source that is in `train` is the one meant.
    in_train = {identity_of(row) for row in train if role_of(row) is not Role.VARIANT}
    strays = {family_of(row) for row in train if role_of(row) is Role.VARIANT} - in_train
    result, lenders, was_written_first = dict(splits), [], False
    for name in [name for name in splits if name != "train"]:
        rows = splits[name].to_list()
        gold = [position for position, row in enumerate(rows) if is_gold(row)]
        if len(gold) < len(rows):
            logger.warning(
                f"Only {len(gold):,} of the {len(rows):,} {name} rows are scored: the others are "
                "variants or a model's work. Split before augmenting."
            )
            result[name] = splits[name].select(gold)
        was_written_first |= bool(gold) and any(map(writer_of, rows))
        if not gold:
            del result[name]
        # Rows that were augmented along with `train` also lent it their values and phrases.
        if any(role_of(row) is Role.VARIANT or identity_of(row) in strays for row in rows):
            lenders += [rows[position] for position in gold]
    if lenders:
        result["train"] = without(
            splits["train"], set(map(identity_of, lenders)) - in_train, lenders
        )
    if was_written_first:
        logger.warning("A language model's rows do not train: it saw rows that are now scored.")
        kept = [position for position, row in enumerate(result["train"]) if not writer_of(row)]
        result["train"] = result["train"].select(kept)
    return result
