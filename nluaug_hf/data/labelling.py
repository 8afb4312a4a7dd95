"""`label`: a language model labels a bot's logs, as the gold rows are labelled."""

import logging
from pathlib import Path
from typing import Any

from datasets import Dataset

from ..core.errors import DataError, check_integer
from ..core.files import StrPath, check_output, write_whole
from ..core.rows import (
    Row,
    corpora_in,
    corpus_with_lenders,
    identity_of,
    is_gold,
    wording,
    wording_of_text,
)
from ..corpora import RESTRICTED
from ..generation.channel import ARGUMENTS, Channel, NotSent
from ..generation.labelling import OFF_TOPIC, Labeller
from ..generation.variety import varied
from .loading import gold_rows
from .logs import Log, read_log
from .silver import reply_cache, silver_dataset
from .source import Source

logger = logging.getLogger(__name__)

MAX_ROWS = 100_000
# The lines to send are chosen from a random sample of the log, this many times as large.
_CANDIDATES_PER_ROW = 10


def label(
    logs: Any,
    data: Any,
    *,
    log_column: str | None = None,
    rows: int = 1500,
    blind: int = 0,
    off_topic: StrPath | None = None,
    overwrite: bool = False,
    **options: Any,
) -> Dataset:
    """Have a language model label unlabelled texts, in the conventions of `data`.

    The rows are silver, to be reviewed or given as `extra`. Nothing is sent without an address.

    Args:
        logs: A list of texts, a text file, or any data file, whose labels are not read.
        data: The gold rows: anything that `train` takes. Options of `load_dataset` apply to it.
        log_column: The column of the logs' texts, if they are in a table.
        rows: The most lines to send. A varied subset is chosen.
        blind: First label up to this many gold rows blind, and say how often the model agreed.
            With `rows=0`, no line of the log is sent.
        off_topic: A text file for the lines that fit no intent.
        overwrite: Replace that file if it exists."""
    check_integer("rows", rows, 0 if blind else 1, MAX_ROWS)
    check_integer("blind", blind, 0, MAX_ROWS)
    channel = Channel.taken_from(options)
    source = Source(dataset=data, **options)
    ready = gold_rows(source)
    train = ready.splits["train"]
    gold = [row for row in train if is_gold(row)]
    if len(languages := {row["language"] for row in gold}) != 1:
        raise DataError(f"Expected gold rows of one language, but found {sorted(languages)}.")
    known = [*train, *ready.scored]
    limit = min(_CANDIDATES_PER_ROW * rows, MAX_ROWS) + len(known)
    log = read_log(logs, limit=limit, seed=source.seed, column=log_column)
    bot = ready.bot.with_files(log.files)
    if apart := Path(off_topic).expanduser() if off_topic else None:
        check_output(apart, overwrite, bot.files)
    texts = _chosen(log, known, gold[0]["language"], rows) if rows else []
    labeller = Labeller(channel, gold, RESTRICTED, reply_cache(source))
    labeller.restricted |= RESTRICTED & log.corpora
    if blind and not (channel.dry_run and rows):
        logger.warning("%s", labeller.try_blind(blind))
    if not rows:
        raise NotSent("No line of the log was sent.")
    harvest = labeller.label(texts)
    channel.report("The language model labelled", harvest)
    unfitting = [text for cause, _, text in harvest.dropped if cause == OFF_TOPIC]
    if apart and (unfitting or apart.exists()):
        write_whole(apart, "".join(f"{text}\n" for text in unfitting), overwrite)
        logger.warning("%s lines fit no intent, and are in %s.", f"{len(unfitting):,}", apart)
    for row in harvest.rows if log.corpora else ():
        own = corpora_in([row["corpus"]])
        row["corpus"] = corpus_with_lenders(identity_of(row).corpus, own | log.corpora)
    return silver_dataset(harvest.rows, bot)


label.__doc__ = f"{label.__doc__}{ARGUMENTS}"


def _chosen(log: Log, known: list[Row], language: str, rows: int) -> list[str]:
    """The lines to send. Copies of labelled rows, the test rows among them, are not."""
    seen, new = set(map(wording, known)), []
    for text in log.texts:
        if (key := wording_of_text(text, language)) not in seen:
            seen.add(key)
            new.append(text)
    if not new:
        raise DataError("Every line of the log is among the labelled rows already.")
    if len(new) < len(log.texts):
        logger.info("Left out %d lines that repeat a row or a line.", len(log.texts) - len(new))
    if len(new) > rows:
        logger.warning("Choosing a varied %s of the log's lines; rows= sets how many.", f"{rows:,}")
    return varied(new, rows)
