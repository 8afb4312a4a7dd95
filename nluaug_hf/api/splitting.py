"""`split`: keep a test set back."""

import logging
from typing import Any

from datasets import Dataset, DatasetDict

from ..core.errors import DataError, UsageError, check_fraction, check_integer
from ..core.rows import is_gold
from ..data.bot import Bot, attach, bot_of
from ..data.columns import Columns
from ..data.conversion import schema_rows
from ..data.drawing import tested
from ..data.reading import read_splits
from ..data.source import NOT_READING, Source
from ..data.tables import as_splits, check_has_train
from ..data.training_rows import trainable

logger = logging.getLogger(__name__)


def split(
    data: Any, test: float = 0.2, per_intent: int | None = None, *, seed: int = 0, **options: Any
) -> DatasetDict:
    """Cut a `test` split out of the training rows. Do this before you augment or generate.

    Every intent is on both sides if it has two different utterances, and every slot label stays in
    `train`. Rows that differ only in case, spacing or punctuation stay on one side.

    Args:
        data: A file, a folder, a corpus name, a Dataset or a DatasetDict with no test split.
        test: The share of each intent's rows to test on.
        per_intent: Train on this many rows of each intent instead, and test on all the others.
        seed: Decides which rows."""
    check_fraction("test", test)
    if test == 1:
        raise UsageError("test=1 would leave no row to train on.")
    if per_intent is not None:
        check_integer("per_intent", per_intent, 1, 1_000_000)
    source = Source.reading(data, options).changed(seed=seed)
    # A Dataset keeps its own columns.
    is_own = isinstance(data, Dataset | DatasetDict)
    splits = as_splits(data) if is_own else read_splits(source)
    check_has_train(splits)
    if "test" in splits:
        raise UsageError("The data has a test split already. To cut another, give its train split.")
    train = splits["train"]
    columns = Columns.of(train, source.columns if is_own else None, source.language)
    rows = list(schema_rows(columns, train))
    if not (chosen := tested(rows, test, per_intent, source.seed)):
        raise DataError("No row can be spared for a test split: every intent has too few.")
    scored = [rows[at] for at in chosen]
    if untested := {r["intent"] for r in rows if is_gold(r)} - {r["intent"] for r in scored}:
        logger.warning("Too few rows to test on: %s.", ", ".join(sorted(map(str, untested))))
    bot, rest = bot_of(train), sorted(set(range(len(rows))) - set(chosen))
    kept = [rest[at] for at in trainable([rows[at] for at in rest], scored, bot=bot)]
    # Saved as files, only `train` gets the bot's lookups and responses.
    plain = Bot(bot.files) if bot.other_content else bot
    parts = {"train": train.select(kept), "test": attach(train.select(chosen), bot=plain)}
    return DatasetDict(splits | parts)


split.__doc__ = f"{split.__doc__}{Source.described(*NOT_READING)}"
