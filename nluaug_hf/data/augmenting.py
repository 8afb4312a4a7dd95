"""`augment`: any `datasets` object in, the same with its variants out."""

from dataclasses import asdict
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from datasets import Dataset

from ..core.errors import unknown
from ..core.files import code_digest, shareable
from ..formats.features import TREE_FEATURES
from ..operations import Augmentation, as_arguments
from ..operations.screening import ambiguous
from .bot import Call, attach, call_of, like, spell_call
from .caching import cached
from .columns import Columns
from .reading import bot_for
from .silver import with_written
from .source import Source
from .summarizing import GOLD, Summary, report
from .tables import Rows, as_splits, batches, check_has_train, map_tables
from .trees import parsed
from .variants import KEY, MAKER, AddVariants

_OPTIONS = {"seed", "bot", "parser", "language", "columns", "num_proc", "cache_dir"}


def augment(data: Any, augmentation: Augmentation = "slot_sub", **options: Any) -> Any:
    """Return each row followed by its variants, with `id`, `source_id` and `augmentation`.

    Only gold rows are varied and give values, so augmenting twice makes no variant of a variant.

    Args:
        data: A Dataset, a streaming one, or a dict of splits, of which only `train` is varied.
        augmentation: An operation's name, object or dict form, or a list of them.
        **options: `seed`, `bot`, `parser`, `language`, `columns`, `num_proc` and `cache_dir`, as
            for `load_dataset`.
    """
    for name in options.keys() - _OPTIONS:
        raise unknown("option of augment", name, _OPTIONS)
    source = Source(augmentation=augmentation, **options)
    splits = as_splits(data)
    check_has_train(splits)
    augmented = {name: augment_split(rows, source, name) for name, rows in splits.items()}
    augmented["train"] = with_written(augmented["train"], splits, source)
    operations = as_arguments(source.augmentation)
    for name, rows in augmented.items():
        call: str | None = None if operations is None else call_of(splits[name])
        if call and name == "train":
            named = {n: (p := getattr(source, n)) and shareable(p) for n in ("parser", "bot")}
            named |= {"language": source.language}
            call = spell_call("augment", call, repr(operations), seed=source.seed, **named)
        attach(rows, call=call and Call(call))
    return type(data)(augmented) if isinstance(data, dict) else augmented["train"]


def augment_split(rows: Rows, source: Source, split: str = "train") -> Rows:
    """Apply the source's operations. Splits other than `train` only get the same columns."""
    if split != "train":
        source = source.changed(augmentation=[], bot=None)
    operations, dataset, bot = source.operations, parsed(rows, source), bot_for(source, rows)
    columns = Columns.of(dataset, source.columns, source.language, split)

    def build(cache_file: str | None) -> tuple[Rows, Any]:
        add = AddVariants(dataset, columns, source, bot.lookups)
        mapped = map_tables(dataset, add, add.features, cache_file, "Augmenting", source.num_proc)
        if operations and "intent" in columns.names:
            mapped = _unambiguous(mapped, columns, cache_file and f"{cache_file}.kept.arrow")
        if not (operations and isinstance(mapped, Dataset)):
            return mapped, (None, add.varier.remarks)
        names = add.provenance["id"], columns.names.get("text", add.provenance["id"])
        table = pa.concat_tables(batches(mapped, sorted({MAKER, *names})))
        gold = (table[name].filter(pc.equal(table[MAKER], GOLD)).to_pylist() for name in names)
        makers = table[MAKER].drop_null().to_numpy()
        summary = Summary.of(operations, makers, list(zip(*gold, strict=True)))
        return mapped, (asdict(summary), add.varier.remarks)

    keys = [operation.cache_key() for operation in operations]
    if isinstance(dataset, Dataset) and None not in keys:
        named = [(type(operation).__qualname__, operation.as_dict()) for operation in operations]
        code = code_digest("core", "data", "operations/screening.py")
        settings = (named, keys, source.seed, columns, bot.lookups, code)
        mapped, (summary, remarks) = cached(dataset, settings, build, source.cache_dir)
    else:
        mapped, (summary, remarks) = build(None)
    report(summary and Summary(**summary), remarks)
    given = rows.column_names or next(iter(rows))
    trees = [name for name in TREE_FEATURES if name in columns.features and name not in given]
    result = like(rows, mapped.remove_columns([MAKER, KEY, *trees]))
    return attach(result, bot=bot, summary=summary)


def _unambiguous(mapped: Rows, columns: Columns, cache_file: str | None) -> Rows:
    """Without the variants whose text two intents have. A stream is made once more to find them."""
    keys = ambiguous(
        pair
        for table in batches(mapped, [KEY, columns.names["intent"]])
        for pair in zip(table[KEY].to_pylist(), columns.cells(table, "intent"), strict=True)
    )
    dropped = pa.array(keys, pa.int64())

    def kept(table: pa.Table, _: list[int]) -> pa.Table:
        return table.filter(pc.invert(pc.is_in(table[KEY], dropped)))

    if not keys:
        return mapped
    return map_tables(mapped, kept, mapped.features, cache_file, "Screening", batch_size=10_000)
