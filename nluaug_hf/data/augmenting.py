"""`augment`: any `datasets` object in, the same with its variants out."""

import logging
from collections.abc import Mapping, Sequence
from typing import Any

from datasets import Dataset, IterableDataset

from ..core.errors import DataError, check_integer, check_seed
from ..core.files import StrPath
from ..formats.features import TREE_FEATURES
from ..operations import Augmentation, Operation, as_arguments, as_dicts, resolve
from . import notes
from .caching import cached
from .columns import Columns
from .lookups import lookups_of
from .origin import call_of, record_call, shareable, spell_call
from .summarizing import Summary, count
from .tables import Rows, as_splits, like, map_tables
from .trees import parse
from .variants import COUNTS, AddVariants

logger = logging.getLogger(__name__)


def augment(
    data: Any,
    augmentation: Augmentation = "slot_sub",
    *,
    seed: int = 0,
    parser: StrPath | None = None,
    language: str | None = None,
    columns: Mapping[str, str] | None = None,
    num_proc: int | None = None,
    cache_dir: StrPath | None = None,
) -> Any:
    """Return each row followed by its variants, with `id`, `source_id` and `augmentation`.

    `data` is a Dataset or a streaming one, or a dict of splits, of which only `train` is varied.
    Rows that are variants already pass through, and are neither sources nor donors.
    """
    operations = parts_of(augmentation)
    check_seed(seed)
    if num_proc is not None:
        check_integer("num_proc", num_proc, 1, 1024)
    splits = as_splits(data)
    check_has_train(splits)
    options = (seed, parser, language, columns, num_proc, cache_dir)
    augmented = {
        name: _augment(split, operations if name == "train" else [], *options)
        for name, split in splits.items()
    }
    return type(data)(augmented) if isinstance(data, dict) else augmented["train"]


def parts_of(augmentation: Augmentation) -> list[Operation]:
    return [part for operation in resolve(augmentation) for part in operation.parts()]


def needs_trees(augmentation: Augmentation) -> bool:
    return any(operation.needs_tree for operation in parts_of(augmentation))


def check_has_train(splits: Mapping[str, Any]) -> None:
    if "train" not in splits:
        raise DataError(
            f"Only a train split is sampled, augmented or trained on, and this data has only "
            f"{', '.join(splits) or 'no splits'}. A file's split follows from its name."
        )


def _augment(
    source: Rows,
    operations: Sequence[Operation],
    seed: int,
    parser: StrPath | None,
    language: str | None,
    names: Mapping[str, str] | None,
    num_proc: int | None,
    cache_dir: StrPath | None,
) -> Rows:
    dataset = source
    if needs_trees(operations):
        dataset = parse(
            source, parser=parser, language=language, columns=names, cache_dir=cache_dir
        )
    columns = Columns.of(dataset, names, language)
    given = source.column_names or next(iter(source))
    helpers = [COUNTS, *(n for n in TREE_FEATURES if n in columns.features and n not in given)]

    def build(cache_file: str | None) -> tuple[Rows, Any]:
        function = AddVariants(dataset, columns, operations, seed)
        mapped = map_tables(
            dataset, function, function.features, cache_file, "Augmenting", num_proc=num_proc
        )
        is_counted = operations and isinstance(mapped, Dataset)
        counted = count(mapped, operations, function.provenance["id"]) if is_counted else None
        return mapped, (counted, function.remarks)

    if isinstance(dataset, IterableDataset):
        mapped, (counted, remarks) = build(None)
    else:
        settings = (as_dicts(operations), int(seed), columns.names, columns.language)
        mapped, (counted, remarks) = cached(
            dataset, (settings, lookups_of(dataset)), build, cache_dir
        )
    for remark in dict.fromkeys(remarks):
        logger.warning("%s", remark)
    result = like(source, mapped.remove_columns(helpers))
    notes.write(result.info, "summary", counted)
    if operations:
        arguments = {
            "seed": int(seed),
            "parser": parser and shareable(parser),
            "language": language,
        }
        earlier, spelt = call_of(source), as_arguments(operations)
        call = spell_call("augment", str(earlier), repr(spelt), **arguments)
        record_call(result, call if earlier and spelt else None)
    else:
        record_call(result, call_of(source))
    if counted:
        summary = Summary.from_dict(counted)
        fell_short = any(op.short or op.unvaried for op in summary.operations)
        logger.log(logging.WARNING if fell_short else logging.INFO, "%s", summary)
    return result
