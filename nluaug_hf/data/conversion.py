"""A dataset's rows, in whatever columns, as checked utterances or as rows of the schema."""

import logging
from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import Any

import numpy as np
import pyarrow as pa
from datasets import Features
from pandas import DataFrame

from ..core.errors import DataError, UsageError, listing
from ..core.rows import ORIGINAL, Role, Row, role_named
from ..core.schema import SPLITS, UNKNOWN_LANGUAGE, language_code
from ..core.tags import movable, tags_of
from ..core.utterance import Utterance, check_row, check_tree, gaps_of
from ..formats.base import Entry, Intake
from ..formats.features import ALL_FEATURES, records_in
from ..formats.reader import Reader
from ..formats.splits import split_named
from ..formats.tables import records
from .columns import Columns, position_id
from .source import Source
from .tables import Rows, as_splits, batches, numbered_batches

logger = logging.getLogger(__name__)


def utterances(
    columns: Columns, table: pa.Table, offset: int, per_token: Sequence[str] = ()
) -> list[Utterance]:
    """One for each row. `per_token` names the user's columns that become their `extras`."""
    names = ("tokens", "slots", "text", "intent", "corpus", "slot_attributes", "heads", "deprels")
    extra_cells = zip(*(table[name].to_pylist() for name in per_token), strict=True)
    rows = zip(
        *(columns.cells(table, name) for name in names),
        columns.languages(table),
        extra_cells if per_token else repeat(None, len(table)),
        strict=True,
    )
    found, problems = [], []
    unparsed = list(columns.cells(table, "problem")) if columns.derived else None
    for number, row in enumerate(rows, start=offset):
        tokens, tags, text, intent, corpus, attributes, heads, deprels, language, extras = row
        try:
            if unparsed and (cause := unparsed[number - offset]):
                raise DataError(cause)
            check_row(tokens, tags)
            utterance = Utterance(
                tuple(tokens), movable(tuple(tags)), gaps_of(tokens, text), intent, language, corpus
            )
            if attributes:
                if len(attributes) != len(utterance.spans):
                    raise DataError("slot_attributes needs one entry for each slot")
                utterance.attributes = tuple(attributes)
            if extras:
                blank = [None] * len(tokens)
                aligned = (cell if cell and len(cell) == len(tokens) else blank for cell in extras)
                utterance.extras = tuple(zip(*aligned, strict=True))
            if heads is not None:
                check_tree(heads, deprels, len(tokens))
                utterance.heads, utterance.deprels = heads, deprels
            found.append(utterance)
        except DataError as error:
            problems.append(f"row {number}: {error}")
    if problems:
        raise listing(problems)
    return found


def gold_utterances(
    columns: Columns, table: pa.Table, offset: int, per_token: Sequence[str] = ()
) -> dict[int, Utterance]:
    """Those of the gold rows, by their position in the table."""
    roles = list(map(role_named, columns.cells(table, "augmentation")))
    found = utterances(columns, table, offset, per_token) if Role.GOLD in roles else []
    return {number: each for number, each in enumerate(found) if roles[number] is Role.GOLD}


def rows_by_split(data: Any, source: Source) -> dict[str, list[Row]]:
    """The rows of a Dataset, a DatasetDict or a DataFrame: those that a file of it would give."""
    given = {"train": data} if isinstance(data, DataFrame) else as_splits(data)
    splits = [split_named(name) for name in given]
    if None in splits or len(set(splits)) < len(splits):
        raise UsageError(
            f"Cannot use the splits {list(given)}; name them train, validation and test."
        )
    # Where the user has made the splits, a column that names earlier ones is out of date.
    columns = ({} if splits == ["train"] else {"split": None}) | (source.columns or {})
    language = source.language and language_code(source.language)
    reader = Reader("", language, skip_bad_rows=source.skip_bad_rows)
    intake = Intake(columns, warnings=reader.warnings)
    found: dict[str, list[Row]] = {}
    for split, rows in zip(map(str, splits), given.values(), strict=True):
        for row in reader.checked(reader.parse(entries_in(rows, split, intake)), split):
            # The ids that `augment` gives, so that its variants find their sources.
            row["id"] = row.get("id") or position_id(split, row["place"].rpartition(" ")[2])
            row["corpus"] = reader.complete(row)["corpus"] or None
            found.setdefault(row["split"], []).append(
                {name: row.get(name) for name in ALL_FEATURES}
            )
    reader.check()
    if not found:
        raise listing(["The dataset has no rows.", *reader.problems])
    for remark in reader.remarks():
        logger.warning("%s", remark)
    return {split: found[split] for split in SPLITS if split in found}


def entries_in(rows: Any, name: str, intake: Intake) -> Iterator[Entry]:
    """The rows of a Dataset, a stream or a DataFrame, read as a file's records are."""
    placed = ((f"{name}: row {number}", record) for number, record in enumerate(_records(rows)))
    return records.entries(name, placed, intake)


def _records(rows: Any) -> Iterator[dict[str, Any]]:
    if isinstance(rows, DataFrame):
        names = list(map(str, rows.columns))
        for cells in rows.astype(object).where(rows.notna(), None).itertuples(index=False):
            yield dict(zip(names, map(_plain, cells), strict=True))
        return
    for table in batches(as_splits(rows)["train"]):
        yield from records_in(table, rows.features or Features.from_arrow_schema(table.schema))


def _plain(cell: Any) -> Any:
    """pandas holds as arrays what Arrow and JSON hold as lists."""
    if isinstance(cell, dict):
        return {key: _plain(value) for key, value in cell.items()}
    if isinstance(cell, np.ndarray | list | tuple):
        return list(map(_plain, cell))
    return cell.item() if isinstance(cell, np.generic) else cell


def schema_rows(columns: Columns, dataset: Rows) -> Iterator[Row]:
    for table, offset in numbered_batches(dataset):
        yield from table_rows(columns, table, offset)


def table_rows(columns: Columns, table: pa.Table, offset: int) -> Iterator[Row]:
    """Rows with the schema's names, IOB2 tags, labels as strings and provenance filled in."""
    cells = {name: list(columns.cells(table, name)) for name in ALL_FEATURES}
    cells["id"] = columns.ids(table, offset)
    for number, utterance in enumerate(utterances(columns, table, offset)):
        row = {name: column[number] for name, column in cells.items()}
        yield row | {
            "language": utterance.language or UNKNOWN_LANGUAGE,
            "text": utterance.text,
            "slots": tags_of(utterance.spans, len(utterance.tokens)),
            "intent": None if row["intent"] is None else str(row["intent"]),
            "source_id": row["id"] if row["source_id"] is None else str(row["source_id"]),
            "augmentation": row["augmentation"] or ORIGINAL,
        }
