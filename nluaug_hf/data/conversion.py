"""A dataset's rows, in whatever columns, as checked utterances or as rows of the schema."""

from collections.abc import Iterator, Sequence
from itertools import repeat

import pyarrow as pa

from ..core.errors import DataError, listing
from ..core.rows import ORIGINAL, Role, Row, role_named
from ..core.schema import UNKNOWN_LANGUAGE
from ..core.tags import movable, tags_of
from ..core.utterance import Utterance, check_row, check_tree, gaps_of
from ..formats.features import ALL_FEATURES
from .columns import Columns
from .tables import Rows, numbered_batches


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
