"""Silver rows: those given as `extra`, and those that Generate has a language model write."""

import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import pyarrow as pa
from datasets import ClassLabel, Dataset, Features, Value, concatenate_datasets

from ..core.errors import DataError, UsageError
from ..core.rows import LOGS, Role, Row, corpora_in, family_of, identity_of, is_gold, role_of
from ..core.schema import PROVENANCE, UNKNOWN_LANGUAGE, is_off_topic, language_code
from ..core.utterance import Utterance
from ..corpora import CORPORA, RESTRICTED
from ..formats.features import ALL_FEATURES, class_labels
from ..generation.harvest import Harvest
from ..generation.languages import other_language
from ..generation.silver import EXTRA, source_of
from .bot import Bot, Loaded, attach, bot_of, like, summary_of
from .caching import cache_folder
from .columns import Columns
from .conversion import schema_rows
from .reading import dataset_of, read_rows
from .source import Source
from .summarizing import Summary
from .tables import Rows, batches
from .training_rows import trainable
from .variant_cells import VariantCells

logger = logging.getLogger(__name__)


def reply_cache(source: Source) -> Path:
    return cache_folder(source.cache_dir) / "replies"


def read_extra(source: Source, loaded: Loaded) -> Loaded:
    """Of each entry its `train` split, or its only one, to join the `loaded` rows.

    Its gold rows become silver. Its variants stay variants, so that `trainable` can judge them.
    """
    train, bot, extra = loaded.splits["train"], Bot(), list[Row]()
    for entry in source.extra:
        options = source.model_dump(include={"language", "skip_bad_rows", "cache_dir"})
        if isinstance(entry, str | Path) and (entry in CORPORA or not Path(entry).exists()):
            options["data_dir"] = source.data_dir
        is_spelt_out = isinstance(entry, Mapping) and "dataset" in entry
        part = read_rows(Source(**options | (entry if is_spelt_out else {"dataset": entry})))
        if "train" not in part.splits and len(part.splits) > 1:
            raise DataError(f"extra: expected a train split, but found {', '.join(part.splits)}.")
        if not _labels(rows := part.splits.get("train") or part.scored):
            raise DataError(
                "extra: no row has an intent or a slot. To use unlabelled texts, label them first "
                "with `label` or `suggest`."
            )
        extra, bot = extra + rows, bot.joined(part.bot)
    languages = {row["language"] for row in train}
    usual = {UNKNOWN_LANGUAGE: languages.pop()} if len(languages) == 1 else {}
    # A file of written rows may lie in the data's own folder, and be named as `extra` too.
    present = {(row["id"], row["text"]) for row in train if role_of(row) is Role.SILVER}
    extra = [row for row in extra if (row["id"], row["text"]) not in present]
    for row in extra:
        row["language"] = usual.get(row["language"], row["language"])
        row["augmentation"] = EXTRA if is_gold(row) else row["augmentation"]
    return Loaded({"train": extra}, bot)


def renamed_apart(extra: list[Row], loaded: Loaded) -> list[Row]:
    """The extra rows that may train, each with an id that none of the `loaded` rows has."""
    labels = _labels(extra) - _labels(loaded.splits["train"]) if extra else ()
    if new := sorted(label for label in labels if not is_off_topic(label)):
        logger.warning("extra: no training row has these labels: %s", ", ".join(new[:20]))
    taken = Counter(row["id"] for rows in loaded.splits.values() for row in rows)
    identities = list(map(identity_of, extra))
    for row in extra:
        name = row["id"]
        while row["id"] in taken:
            row["id"] = f"{name}~{taken[name]}"
            taken[name] += 1
        taken[row["id"]] += 1
    new_ids = {old: row["id"] for old, row in zip(identities, extra, strict=True)}
    for row in extra:
        if role_of(row) is Role.VARIANT:
            row["source_id"] = new_ids.get(family_of(row), row["source_id"])
        elif not source_of(row):
            row["source_id"] = row["id"]
    return extra


def _labels(rows: Sequence[Row]) -> set[str]:
    intents = {row["intent"] for row in rows if row["intent"]}
    return intents | {tag[2:] for row in rows for tag in row["slots"] if tag[2:]}


def generated(ready: Loaded, source: Source) -> Harvest:
    """The new rows of each Generate in the source."""
    whole, train = Harvest(), ready.splits["train"]
    if not (gold := list(filter(is_gold, train))):
        raise DataError("There are no gold training rows for a language model to learn from.")
    if source.language:
        _refuse_other_language(gold, language_code(source.language))
    for writer in source.writers:
        harvest = writer.write(
            gold, known=[*train, *whole.rows], restricted=RESTRICTED, cache=reply_cache(source)
        )
        drop_scored_copies(harvest, gold, ready.scored)
        writer.report("The language model wrote", harvest)
        whole.add(harvest)
    return whole


def _refuse_other_language(gold: Sequence[Row], code: str) -> None:
    """`language` names the rows' own, and is easily taken for the one to write in."""
    rows = [row for row in gold if row["language"] == code] or gold
    if found := other_language((row["text"] for row in rows), code):
        raise UsageError(
            f"The rows are in {found!r}, not {code!r}, and new rows are written in their own "
            f"language. For another one, use translate: nluaug translate DATA --to {code}"
        )


def drop_scored_copies(harvest: Harvest, gold: Sequence[Row], scored: Sequence[Row]) -> None:
    allowed = trainable([*gold, *harvest.rows], scored)
    harvest.keep({at - len(gold) for at in allowed}, "copy of a scored row")


def silver_dataset(rows: Sequence[Row], bot: Bot) -> Dataset:
    """The rows on their own. They know the `bot`'s files, so as never to replace one."""
    return attach(dataset_of(rows), bot=Bot(bot.files))


def with_written(train: Rows, splits: Mapping[str, Rows], source: Source) -> Rows:
    """`train`, which was made from `splits`, and then what a language model writes for those."""
    if not source.writers:
        return train
    columns = {
        n: Columns.of(rows, source.columns, source.language, n) for n, rows in splits.items()
    }
    given = {name: list(schema_rows(columns[name], rows)) for name, rows in splits.items()}
    for name in columns["train"].unnamed_corpora(splits["train"]):
        given["train"] = [row | {"corpus": name} for row in given["train"]]
    harvest = generated(Loaded(given, bot_of(train)), source)
    cells = VariantCells(columns["train"], next(batches(splits["train"])))
    summary = summary_of(train) or asdict(Summary(sum(map(is_gold, given["train"])), [], 0, []))
    return attach(
        like(train, _appended(train, cells, harvest.rows)) if harvest.rows else train,
        summary=summary | {"written": len(harvest.rows), "dropped": dict(harvest.causes)},
    )


def _appended(train: Rows, own: VariantCells, rows: Sequence[Row]) -> Rows:
    """`train`, and then the `rows` in its `own` columns. Those that they do not know stay empty."""
    names, utterances = own.columns.names, list(map(Utterance.from_row, rows))
    for utterance in utterances:
        utterance.extras = ((None,) * len(own.per_token),) * len(utterance.tokens)
    # A silver row's id names its writer, and its corpus may be a restricted one.
    for column in (names[name] for name in {"id", "source_id", "corpus"} & names.keys()):
        if own.columns.features[column] != Value("string"):
            train = train.cast_column(column, Value("string"))
    # Near misses, for one, have an intent that no gold row has.
    known = "intent" in names and class_labels(train.features[names["intent"]])
    if known and (new := sorted({row["intent"] for row in rows} - {*known, None})):
        train = train.cast_column(names["intent"], ClassLabel(names=known + new))
    cells, features = own.of(utterances), Features(train.features)
    wanted = {"slot_attributes": any(row.get("slot_attributes") for row in rows)}
    wanted["corpus"] = bool({*RESTRICTED, LOGS} & corpora_in(row["corpus"] for row in rows))
    for name in (*PROVENANCE, "intent", "language", "corpus", "slot_attributes"):
        if name in (*PROVENANCE, *names) or wanted.get(name):
            feature = features.setdefault(column := names.get(name, name), ALL_FEATURES[name])
            cells[column] = _encoded([row.get(name) for row in rows], feature)
    table = pa.table({name: cells.get(name, [None] * len(rows)) for name in features})
    added = Dataset(table.cast(features.arrow_schema)).cast(features)
    is_stream = not isinstance(train, Dataset)
    return concatenate_datasets(
        [train.with_format(None), added.to_iterable_dataset() if is_stream else added]
    )


def _encoded(values: list[Any], feature: Any) -> list[Any]:
    labels = class_labels(feature)
    return [v if labels is None or v is None else labels.index(v) for v in values]
