"""Silver rows: those given as `extra`, and those that Generate has a language model write."""

import logging
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import datasets
import pyarrow as pa
from datasets import Dataset, Features, Value, concatenate_datasets

from ..core.errors import DataError, UsageError
from ..core.rows import (
    Role,
    Row,
    corpora_in,
    family_of,
    identity_of,
    is_gold,
    role_named,
    role_of,
    wording,
)
from ..core.schema import PROVENANCE, UNKNOWN_LANGUAGE
from ..core.utterance import Utterance
from ..corpora import CORPORA, RESTRICTED, builder_class
from ..formats.features import ALL_FEATURES, FEATURES, class_labels
from ..generation.generate import Harvest
from ..generation.silver import EXTRA, writer_of
from .columns import Columns
from .conversion import schema_rows
from .origin import origin_of, remember
from .reading import read_splits
from .sampling import traceless
from .source import Source
from .summarizing import Summary
from .tables import Rows, batches, like
from .variant_cells import VariantCells

logger = logging.getLogger(__name__)

SCORED_COPY = "copy of a scored row"


def reply_cache(source: Source) -> Path:
    root = Path(source.cache_dir or datasets.config.HF_DATASETS_CACHE).expanduser()
    return root / "nluaug_hf" / "replies"


def rows_of(rows: Rows, source: Source, split: str = "train") -> list[Row]:
    return list(schema_rows(Columns.of(rows, source.columns, source.language, split), rows))


def scored_rows(splits: Mapping[str, Rows], source: Source) -> list[Row]:
    others = {name: rows for name, rows in splits.items() if name != "train"}
    return [row for name, rows in others.items() for row in rows_of(rows, source, name)]


def read_extra(source: Source) -> list[Dataset]:
    """Of each entry its `train` split, or its only one."""
    found = []
    for entry in source.extra:
        options = source.model_dump(include={"language", "skip_bad_rows", "cache_dir"})
        if isinstance(entry, str | Path) and (entry in CORPORA or not Path(entry).exists()):
            options["data_dir"] = source.data_dir
        is_spelt_out = isinstance(entry, Mapping) and "dataset" in entry
        splits = read_splits(Source(**options | (entry if is_spelt_out else {"dataset": entry})))
        if "train" not in splits and len(splits) > 1:
            raise DataError(f"extra: expected a train split, but found {', '.join(splits)}.")
        found.append(splits["train"] if "train" in splits else next(iter(splits.values())))
    return found


def check_unseen(train: Dataset, source: Source) -> None:
    """Refuse to cut folds from rows that the writer of some silver rows has seen."""
    provenance = (rows.select_columns(list(PROVENANCE)) for rows in (train, *read_extra(source)))
    if writer := next(filter(None, (writer_of(row) for rows in provenance for row in rows)), None):
        raise UsageError(
            f"There is no test split, and folds would score rows that {writer} saw when it wrote "
            "or labelled the extra rows. Give a test split that it has not seen, or compare the "
            "augmentation 'generate', which asks anew for each fold."
        )


def without_leaks(splits: dict[str, Dataset]) -> dict[str, Dataset]:
    """Without the silver rows of `train` that are copies of scored rows."""
    train = splits.get("train")
    if train is None or Role.SILVER not in map(role_named, set(train["augmentation"][:])):
        return splits
    scored = set(map(wording, scored_rows(splits, Source())))
    kept = [
        position
        for position, row in enumerate(train.to_list())
        if role_of(row) is not Role.SILVER or wording(row) not in scored
    ]
    return splits | {"train": train.select(kept)}


def generated(
    train: Sequence[Row], scored: Sequence[Row], source: Source, keep_back: bool
) -> Harvest:
    """The new rows of each Generate in the source, without copies of the `scored` rows."""
    whole = Harvest([], Counter())
    gold = [row for row in train if is_gold(row)]
    if source.writers and not gold:
        raise DataError("There are no gold training rows for a language model to learn from.")
    wordings = set(map(wording, scored))
    for writer in source.writers:
        rows, dropped = writer.write(
            gold,
            known=[*train, *whole.rows],
            keep_back=keep_back,
            restricted=RESTRICTED,
            cache=reply_cache(source),
        )
        kept = [row for row in rows if wording(row) not in wordings]
        whole.rows.extend(kept)
        whole.dropped.update(dropped + Counter({SCORED_COPY: len(rows) - len(kept)}))
    if source.writers:
        whole.report("The language model wrote")
    return whole


def as_extra(extra: Iterable[Dataset], train: Sequence[Row], scored: Sequence[Row]) -> list[Row]:
    """The extra rows as silver ones, without copies of scored rows and what was made from those."""
    languages = {row["language"] for row in train}
    usual = {UNKNOWN_LANGUAGE: languages.pop()} if len(languages) == 1 else {}
    wordings = set(map(wording, scored))
    # A row with no corpus may be named by its position, which means nothing in another set.
    identities = {identity_of(row) for row in scored if row["corpus"]}
    kept: list[Row] = []
    for part in extra:
        rows = rows_of(part, Source())
        if rows and not _labels(rows):
            raise DataError(
                "extra: no row has an intent or a slot. To use unlabelled texts, label them first "
                "with `label` or `suggest`."
            )
        for row in rows:
            row["language"] = usual.get(row["language"], row["language"])
        leaks = identities - set(map(identity_of, rows))
        leaks |= {identity_of(row) for row in rows if wording(row) in wordings}
        # If the part was augmented, these also lent their values to other rows' variants.
        copies = [at for at, row in enumerate(rows) if is_gold(row) and identity_of(row) in leaks]
        clean = [rows[position] for position in traceless(rows, copies)]
        clean = [row for row in clean if leaks.isdisjoint((identity_of(row), family_of(row)))]
        if len(clean) < len(rows):
            logger.warning("extra: left out %d copies of scored rows.", len(rows) - len(clean))
        kept += clean
    # A file of written rows may lie in the data's own folder, and be named as `extra` too.
    present = {(row["id"], row["text"]) for row in train if role_of(row) is Role.SILVER}
    kept = [row for row in kept if (row["id"], row["text"]) not in present]
    _warn_of_new_labels(kept, train)
    taken = Counter(row["id"] for row in (*train, *scored))
    for row in kept:
        name = row["id"]
        while row["id"] in taken:
            row["id"] = f"{name}~{taken[name]}"
            taken[name] += 1
        taken[row["id"]] += 1
        kind = row["augmentation"] if role_of(row) is Role.SILVER else EXTRA
        row |= {"source_id": row["id"], "augmentation": kind}
    return kept


def _labels(rows: Sequence[Row]) -> set[str]:
    intents = {row["intent"] for row in rows if row["intent"]}
    return intents | {tag[2:] for row in rows for tag in row["slots"] if tag[2:]}


def _warn_of_new_labels(extra: Sequence[Row], train: Sequence[Row]) -> None:
    if new := sorted(_labels(extra) - _labels(train)):
        logger.warning("extra: no training row has these labels: %s", ", ".join(new[:20]))


def with_silver(
    train: Rows,
    splits: Mapping[str, Rows],
    source: Source,
    extra: Sequence[Dataset] = (),
    *,
    keep_back: bool,
) -> Rows:
    """`train`, which has provenance columns, followed by the source's silver rows.

    Args:
        train: The training rows with their variants.
        splits: The splits from before they were varied.
        source: Says which language models write rows.
        extra: What `read_extra` gave.
        keep_back: Whether rows may yet be held out of `train`, to be scored.
    """
    if not source.writers and not extra:
        return train
    given, scored = rows_of(splits["train"], source), scored_rows(splits, source)
    # A corpus keeps its licence even if the user has dropped the column that names it.
    for name in sorted(RESTRICTED) if not any(row["corpus"] for row in given) else ():
        if builder_class(name).license == splits["train"].info.license:
            given = [row | {"corpus": name} for row in given]
    written, dropped = generated(given, scored, source, keep_back)
    rows = [*written, *as_extra(extra, [*given, *written], scored)] if extra else written
    result = like(train, _appended(train, splits["train"], rows, source)) if rows else train
    files = [file for part in (train, *extra) for file in origin_of(part).sources]
    remember(result, sources=list(dict.fromkeys(files)))
    if source.writers:
        varied = origin_of(train).summaries or [
            asdict(Summary(sum(map(is_gold, given)), [], 0, []))
        ]
        remember(
            result, summaries=[varied[0] | {"written": len(written), "dropped": dict(dropped)}]
        )
    return result


def silver_dataset(rows: Sequence[Row], gold: Dataset) -> Dataset:
    """The rows on their own. They remember the `gold` rows' files, so as never to replace one."""
    has_attributes = any(row["slot_attributes"] for row in rows)
    names = [*FEATURES, *["slot_attributes"] * has_attributes]
    features = Features({name: ALL_FEATURES[name] for name in names})
    dataset = Dataset.from_dict({name: [row[name] for row in rows] for name in names}, features)
    dataset.info.license, dataset.info.citation = gold.info.license, gold.info.citation
    remember(dataset, sources=origin_of(gold).sources)
    return dataset


def _appended(train: Rows, given: Rows, rows: Sequence[Row], source: Source) -> Rows:
    """`train`, which was made from `given`, and then the `rows` in its own columns.

    Columns that the new rows know nothing of stay empty.
    """
    columns = Columns.of(given, source.columns, source.language)
    # A silver row's id names its writer, and its corpus may be a restricted one.
    for name in {"id", "source_id", "corpus"} & columns.names.keys():
        if columns.features[columns.names[name]] != Value("string"):
            train = train.cast_column(columns.names[name], Value("string"))
    cells = VariantCells(columns, next(batches(given))).of(
        [_utterance(row, len(columns.features)) for row in rows]
    )
    features = Features(train.features)
    wanted = {"slot_attributes": any(row.get("slot_attributes") for row in rows)}
    wanted["corpus"] = bool(RESTRICTED & corpora_in(row["corpus"] for row in rows))
    for name in (*PROVENANCE, "intent", "language", "corpus", "slot_attributes"):
        if name in (*PROVENANCE, *columns.names) or wanted.get(name):
            column = columns.names.get(name, name)
            feature = features.setdefault(column, ALL_FEATURES[name])
            cells[column] = _encoded([row.get(name) for row in rows], feature)
    table = pa.table({name: cells.get(name, [None] * len(rows)) for name in features})
    new = Dataset(table.cast(features.arrow_schema)).cast(features)
    return concatenate_datasets(
        [train.with_format(None), new if isinstance(train, Dataset) else new.to_iterable_dataset()]
    )


def _utterance(row: Row, columns: int) -> Utterance:
    utterance = Utterance.from_row(row)
    utterance.extras = ((None,) * columns,) * len(utterance.tokens)
    return utterance


def _encoded(values: list[Any], feature: Any) -> list[Any]:
    labels = class_labels(feature)
    return [v if labels is None or v is None else labels.index(v) for v in values]
