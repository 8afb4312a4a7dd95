"""The one path from records to rows. Tables, JSON, Parquet, Datasets and DataFrames all take it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NoReturn

from ...core.errors import DataError
from ...core.rows import Row
from ..base import Entry, Intake, Placed, Record, expecting
from ..tagged import massive
from . import doubts, examples, label_studio, layouts, split_columns, token_rows
from .headings import Chosen
from .stream import BATCH, RecordStream
from .survey import Survey

# Each knows one layout in which a record is not an utterance, and reshapes the stream so it is.
RESHAPERS = (label_studio.reshape, examples.reshape, token_rows.reshape, layouts.slot_columns)
_ADAPTERS = (
    *RESHAPERS,
    layouts.prodigy,
    layouts.chat_log,
    layouts.hwu,
    layouts.bitext,
    split_columns.find,
)


def entries(
    source: object,
    placed: Iterable[Placed],
    intake: Intake,
    known: Chosen | None = None,
    is_table: bool = False,
) -> Iterator[Entry]:
    """An entry for each utterance.

    Args:
        source: The file, for errors that concern all of its rows.
        placed: The records.
        intake: Gets the unread columns, and under `records` in its layout the read ones.
        known: The columns that the format itself names.
        is_table: Whether a cell may have been left empty by mistake, as JSON's null is not.
    """
    stream = RecordStream(source, placed, intake, known or {})
    is_massive = stream.named("intent") in ("intent", None) and "annot_utt" in stream.names
    is_massive = is_massive and not (stream.chosen or "tokens" in stream.names)
    for adapt in () if is_massive else _ADAPTERS:
        adapt(stream)
    survey = Survey(stream.chosen, intake.labels_unread)
    parsers: dict[tuple[str, ...], Callable[[Record], Row]] = {}

    def parser(names: tuple[str, ...]) -> Callable[[Record], Row]:
        if is_massive:
            return partial(massive.parse, intake=intake)
        try:
            return replace(survey.plan(names), needs_intent=is_table and not stream.is_own).parse
        except DataError as error:
            return partial(_fail, error)

    while batch := list(islice(stream.placed, BATCH)):
        if not is_massive and _surveyed(source, survey, batch, intake):
            parsers.clear()
        for place, record in batch:
            if type(record) is dict:
                if (parse := parsers.get(names := tuple(record))) is None:
                    parse = parsers[names] = parser(names)
                yield Entry(place, partial(parse, record))
            elif record is not None:
                yield Entry(place, partial(_fail, record))


def _surveyed(source: object, survey: Survey, batch: list[Placed], intake: Intake) -> bool:
    """Add the batch to the survey and check it. Return whether it told anything new."""
    with expecting("a table", source):
        if not survey.add([record for _, record in batch if type(record) is dict]):
            return False
        doubts.check(survey, plan := survey.plan())
    intake.layout["records"] = {"columns": plan.columns, "notation": plan.notation}
    intake.ignored.update(survey.unread(plan))
    return True


def _fail(error: DataError, *_: object) -> NoReturn:
    raise DataError(*error.args)
