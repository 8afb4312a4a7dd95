"""From the records of any container to entries. Tables, JSON and Parquet all end here."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import NoReturn

from ...core.errors import DataError
from ...core.rows import Row
from ..base import Entry, Reading
from ..tagged import massive
from . import token_rows
from .fields import Placed, Record
from .headings import Chosen
from .survey import Survey, is_verdict
from .unread_labels import check_intents_are_read, check_slots_are_read

_BATCH = 1000


def entries(
    source: object,
    placed: Iterable[Placed],
    reading: Reading,
    known: Chosen | None = None,
    is_table: bool = False,
) -> Iterator[Entry]:
    """An entry for each utterance.

    Args:
        source: The file, for errors that concern all of its rows.
        placed: The records.
        reading: Gets the unread columns, and under `records` in its layout the read ones.
        known: The columns that the format itself names.
        is_table: Whether a cell may have been left empty by mistake, as JSON's null is not.
    """
    chosen = {**(known or {}), **reading.columns}
    stream = iter(placed)
    first = list(islice(stream, _BATCH))
    stream = chain(first, stream)
    if shape := token_rows.shape_of(_records(first), chosen):
        stream = token_rows.grouped(source, stream, shape, reading)
    survey = Survey(chosen, reading.labels_unread)
    parsers: dict[tuple[str, ...], Callable[[Record], Row]] = {}
    has_verdicts, rejected = False, 0
    while batch := list(islice(stream, _BATCH)):
        if _surveyed(source, survey, _records(batch), reading):
            parsers.clear()
            has_verdicts = is_verdict("answer", survey.samples.get("answer") or [None])
        for place, record in batch:
            if type(record) is not dict:
                if isinstance(record, DataError):
                    yield Entry(place, partial(_fail, record))
            elif has_verdicts and record.get("answer") in ("reject", "ignore"):
                rejected += 1
            else:
                if (parse := parsers.get(names := tuple(record))) is None:
                    parse = parsers[names] = _parser(names, survey, reading, is_table)
                yield Entry(place, partial(parse, record))
    if rejected:
        reading.warnings.append(f"{source}: left out {rejected} rows that were not accepted.")


def _records(batch: list[Placed]) -> list[Record]:
    return [record for _, record in batch if isinstance(record, dict)]


def _is_massive(names: Iterable[str], survey: Survey) -> bool:
    return "annot_utt" in names and "tokens" not in names and not survey.chosen


def _surveyed(source: object, survey: Survey, records: list[Record], reading: Reading) -> bool:
    """Add the records to the survey and check it. Return whether they told anything new."""
    try:
        is_new = survey.add(records)
        if not is_new or _is_massive(survey.holds, survey):
            return is_new
        plan = survey.plan()
        check_slots_are_read(survey, plan)
        check_intents_are_read(survey, plan)
    except DataError as error:
        raise DataError(f"{source}: {error}") from None
    reading.layout["records"] = {"columns": plan.columns, "notation": plan.notation}
    unread = (name for name in survey.unread(plan) if survey.samples[name])
    reading.ignored.update(name for name in unread if not is_verdict(name, survey.samples[name]))
    return True


def _parser(
    names: tuple[str, ...], survey: Survey, reading: Reading, is_table: bool
) -> Callable[[Record], Row]:
    if _is_massive(names, survey):
        return partial(massive.parse, reading=reading)
    try:
        return replace(survey.plan(names), needs_intent=is_table and not survey.is_own).parse
    except DataError as error:
        return partial(_fail, error)


def _fail(error: DataError, *_: object) -> NoReturn:
    raise DataError(*error.args)
