"""Keep a score honest when the user made the splits, perhaps after augmenting."""

import logging
from collections import defaultdict

from datasets import Dataset

from ..core.errors import DataError
from ..core.rows import Identity, Role, Row, family_of, identity_of, is_gold, role_of, wording
from ..generation.silver import writer_of
from .origin import origin_of
from .sampling import slot_values, without
from .summarizing import Summary

logger = logging.getLogger(__name__)

# With this share of the source rows gone, they were split off. Fewer were deleted as bad rows.
_SPLIT_OFF = 0.04


def fit_to_score(splits: dict[str, Dataset]) -> dict[str, Dataset]:
    """Only gold rows stay outside `train`, and nothing that was made from them stays inside it."""
    rows = {name: split.to_list() for name, split in splits.items()}
    _check_variants_are_marked(splits, rows)
    train = rows.pop("train")
    stray_ids = {row["source_id"] for row in _strays(train).values()}
    # How many of the rows that were augmented are no longer in `train`, if this program knows.
    missing = sum(summary.originals for summary in _summaries(splits["train"]))
    missing -= sum(map(is_gold, train))
    result, lenders, was_written_first = dict(splits), [], False
    for name, scored in rows.items():
        gold = [position for position, row in enumerate(scored) if is_gold(row)]
        if len(gold) < len(scored):
            logger.warning(
                f"Only {len(gold):,} of the {len(scored):,} {name} rows are scored: the others are "
                "variants or a model's work. Split before augmenting."
            )
            result[name] = splits[name].select(gold)
        was_written_first |= bool(gold) and any(map(writer_of, scored))
        if not gold:
            del result[name]
        # Rows that were augmented along with `train` also lent it their values and phrases.
        if len(gold) <= missing or any(
            role_of(row) is Role.VARIANT or row["id"] in stray_ids for row in scored
        ):
            lenders += [scored[position] for position in gold]
    if lenders:
        result["train"] = _without_lenders(splits["train"], train, lenders)
    if stray_ids and (lenders or not {"validation", "test"} <= result.keys()):
        result["train"] = _without_strays(result["train"], {row["id"] for row in lenders})
    result["train"] = _without_outdated(result["train"])
    if was_written_first:
        logger.warning("A language model's rows do not train: it saw rows that are now scored.")
        kept = [position for position, row in enumerate(result["train"]) if not writer_of(row)]
        result["train"] = result["train"].select(kept)
    return result


def _summaries(split: Dataset) -> list[Summary]:
    return list(map(Summary.from_dict, origin_of(split).summaries))


def _check_variants_are_marked(splits: dict[str, Dataset], rows: dict[str, list[Row]]) -> None:
    """Refuse to score an augmented set whose rows all pass for gold, since a column was removed."""
    summaries = _summaries(splits["train"])
    parts = [name for name, split in splits.items() if _summaries(split) == summaries]
    if not any(s.variants for s in summaries) or (parts == ["train"] and "validation" in splits):
        return
    whole = [row for name in parts for row in rows[name]]
    if len(whole) == sum(s.originals + s.variants for s in summaries) and all(map(is_gold, whole)):
        raise DataError(
            "These rows were augmented, and no longer say which of them are variants, so variants "
            "would be scored. Keep the columns id, source_id and augmentation."
        )


def _strays(train: list[Row]) -> dict[int, Row]:
    """The variants whose source is not among these rows, by position."""
    sources = {identity_of(row) for row in train if role_of(row) is not Role.VARIANT}
    return {
        position: row
        for position, row in enumerate(train)
        if role_of(row) is Role.VARIANT and family_of(row) not in sources
    }


def _without_lenders(train: Dataset, rows: list[Row], lenders: list[Row]) -> Dataset:
    """Concatenating two augmentations of one set gives each gold row a twin, which goes too."""
    scored = {(identity_of(row), wording(row)) for row in lenders}
    gold = {at: row for at, row in enumerate(rows) if is_gold(row)}
    twins = [at for at, row in gold.items() if (identity_of(row), wording(row)) in scored]
    if twins and len(twins) == len(gold):
        raise DataError("Every training row is also a scored row. Split before augmenting.")
    return without(train, twins, lenders)


def _without_strays(train: Dataset, scored_ids: set[str]) -> Dataset:
    """A source that is not in `train` may be in a test set that is scored later.

    Args:
        train: The training rows.
        scored_ids: Of the rows that are known to be scored, whose values are gone already. The
            id alone is compared, since a file that is loaded by itself names its rows' corpus.
    """
    rows = train.to_list()
    dropped, gold = set(_strays(rows)), list(filter(is_gold, rows))
    unknown = {rows[at]["source_id"] for at in dropped} - scored_ids
    if not gold:
        return train
    if len(unknown) >= _SPLIT_OFF * (len(gold) + len(unknown)):
        known = {value for row in gold for value in slot_values(row)}
        dropped |= {
            position
            for position, row in enumerate(rows)
            if role_of(row) is Role.VARIANT and not known.issuperset(slot_values(row))
        }
    if unknown:
        logger.warning(
            f"{len(dropped):,} variants do not train: they come from rows that are not in the "
            "training split, and may be scored. Split or edit before augmenting, and keep the "
            "columns id and source_id."
        )
    return train.select([position for position in range(len(rows)) if position not in dropped])


def _without_outdated(train: Dataset) -> Dataset:
    """A row that has an intent which none of its variants has was relabelled after augmenting."""
    columns = ["corpus", "language", "source_id", "augmentation", "intent"]
    families: list[Identity | None] = []
    of_source: dict[Identity, set[str]] = defaultdict(set)
    of_variants: dict[Identity, set[str]] = defaultdict(set)
    for row in train.select_columns(columns).to_list():
        is_variant = role_of(row) is Role.VARIANT
        (of_variants if is_variant else of_source)[family_of(row)].add(row["intent"])
        families.append(family_of(row) if is_variant else None)
    both = of_source.keys() & of_variants.keys()
    outdated = {family for family in both if of_source[family].isdisjoint(of_variants[family])}
    if not outdated:
        return train
    logger.warning("The variants of %d relabelled rows do not train. Augment anew.", len(outdated))
    return train.select([at for at, family in enumerate(families) if family not in outdated])
