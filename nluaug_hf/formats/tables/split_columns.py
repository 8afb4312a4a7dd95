"""A column that says which rows are for testing, whatever it is called."""

import re
from functools import partial

from ...core.errors import DataError
from ..base import Record
from ..features import ALL_FEATURES
from ..splits import split_of_cell
from .headings import key_of, option
from .stream import RecordStream

_USUAL_NAMES = ("dataset", "set", "subset", "fold", "data_split", "data_type")
_YES, _NO = ("true", "yes", "y", "x", "1", "1.0"), ("false", "no", "n", "0", "0.0")


def find(stream: RecordStream) -> None:
    if "split" in stream.chosen or stream.named("split"):
        return
    taken = {*map(stream.named, ALL_FEATURES), *stream.chosen.values()}
    # These have no test row so far, which may come later in the file.
    watched = []
    for name in (name for name in stream.names if name not in taken):
        values = {text.lower() for text in stream.texts(name)}
        flagged = split_of_cell(re.sub(r"^(is|in|for|use_for)_", "", key_of(name)))
        splits = set(map(split_of_cell, values))
        # `valid` more often says that a row is sound.
        if flagged and not key_of(name).endswith("valid") and values and values <= {*_YES, *_NO}:
            return stream.reshape("a row", partial(_by_flag, name, flagged))
        is_usual = key_of(name) in _USUAL_NAMES and splits and None not in splits
        if is_usual or ("train" in splits and splits - {"train", None}):
            stream.chosen["split"] = name
            return None
        if None not in splits and not stream.is_own:
            if splits - {"train"} and len(stream.texts(name)) == len(stream.sample):
                raise DataError(
                    f"{stream.source}: {name!r} says {min(values)!r}. If that keeps rows from "
                    f"training, pass {option(split=name)}; if not, {option(split=None)}"
                )
            watched.append(name)
    if watched:
        stream.replace(
            (place, _by_cell(watched, record) if type(record) is dict else record)
            for place, record in stream.placed
        )


def _by_flag(name: str, split: str, record: Record) -> list[Record]:
    other = "test" if split == "train" else None
    is_set = str(record.get(name)).strip().lower() in _YES
    return [{**record, name: None, "split": split if is_set else other}]


def _by_cell(names: list[str], record: Record) -> Record:
    for name in names:
        split = record.get(name) and split_of_cell(str(record[name]))
        if split in ("validation", "test"):
            return {**record, "split": split}
    return record
