"""`augment`: any `datasets` object in, the same with its variants out."""

import logging
from typing import Any

from datasets import Dataset

from ..core.errors import unknown
from ..core.files import code_digest, shareable
from ..formats.features import TREE_FEATURES
from ..formats.splits import split_named
from ..operations import Augmentation, as_arguments
from .caching import cached
from .columns import Columns
from .origin import call_of, origin_of, record_call, remember, spell_call
from .silver import with_silver
from .source import Source
from .summarizing import Summary, count
from .tables import Rows, as_splits, check_has_train, like, map_tables
from .trees import parse
from .variants import COUNTS, AddVariants

logger = logging.getLogger(__name__)

_OPTIONS = {"seed", "parser", "language", "columns", "num_proc", "cache_dir"}


def augment(data: Any, augmentation: Augmentation = "slot_sub", **options: Any) -> Any:
    """Return each row followed by its variants, with `id`, `source_id` and `augmentation`.

    Only gold rows are varied and give values, so augmenting twice makes no variant of a variant.

    Args:
        data: A Dataset, a streaming one, or a dict of splits, of which only `train` is varied.
        augmentation: An operation's name, object or dict form, or a list of them.
        **options: `seed`, `parser`, `language`, `columns`, `num_proc` and `cache_dir`, as for
            `load_dataset`.
    """
    for name in options.keys() - _OPTIONS:
        raise unknown("option of augment", name, _OPTIONS)
    source = Source(augmentation=augmentation, **options)
    splits = as_splits(data)
    check_has_train(splits)
    augmented = {name: augment_split(rows, source, name) for name, rows in splits.items()}
    keep_back = "validation" not in map(split_named, splits)
    augmented["train"] = with_silver(augmented["train"], splits, source, keep_back=keep_back)
    operations = as_arguments(source.augmentation)
    for name, rows in augmented.items():
        call = None if operations is None else call_of(splits[name])
        if call and name == "train":
            named = {"seed": source.seed, "parser": source.parser and shareable(source.parser)}
            call = spell_call("augment", call, repr(operations), **named, language=source.language)
        record_call(rows, call)
    return type(data)(augmented) if isinstance(data, dict) else augmented["train"]


def augment_split(rows: Rows, source: Source, split: str = "train") -> Rows:
    """Apply the source's augmentation. Splits other than `train` only get the same columns."""
    operations = source.operations if split == "train" else []
    dataset = rows
    if operations and source.needs_trees:
        options = source.model_dump(include={"parser", "language", "columns", "cache_dir"})
        dataset = parse(rows, **options)
    columns = Columns.of(dataset, source.columns, source.language, split)
    lookups = origin_of(rows).lookups if operations else []

    def build(cache_file: str | None) -> tuple[Rows, Any]:
        function = AddVariants(dataset, columns, operations, source.seed, lookups)
        mapped = map_tables(
            dataset, function, function.features, cache_file, "Augmenting", source.num_proc
        )
        is_counted = operations and isinstance(mapped, Dataset)
        counted = count(mapped, operations, function.provenance["id"]) if is_counted else None
        return mapped, (counted, function.remarks)

    keys = [operation.cache_key() for operation in operations]
    if isinstance(dataset, Dataset) and None not in keys:
        named = [(type(operation).__qualname__, operation.as_dict()) for operation in operations]
        settings = (named, keys, source.seed, columns, lookups, code_digest("core", "data"))
        mapped, (counted, remarks) = cached(dataset, settings, build, source.cache_dir)
    else:
        mapped, (counted, remarks) = build(None)
    for remark in dict.fromkeys(remarks):
        logger.warning("%s", remark)
    given = rows.column_names or next(iter(rows))
    parsed = [name for name in TREE_FEATURES if name in columns.features and name not in given]
    result = like(rows, mapped.remove_columns([COUNTS, *parsed]))
    remember(result, summaries=[counted] if counted else [])
    if counted:
        summary = Summary.from_dict(counted)
        fell_short = any(op.short or op.unvaried for op in summary.operations)
        logger.log(logging.WARNING if fell_short else logging.INFO, "%s", summary)
    return result
