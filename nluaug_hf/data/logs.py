"""Unlabelled text, such as a bot's logs: each text once, in bounded memory."""

import hashlib
import heapq
import logging
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from datasets import Dataset

from ..core.errors import DataError, UsageError
from ..core.rows import corpora_in
from ..core.schema import SPLITS
from ..corpora import CORPORA
from ..formats import FORMATS, notes
from ..formats.base import Reading, beginning
from ..formats.discovery import Source, discover, format_of
from ..formats.splits import split_named
from ..formats.tables.headings import find_columns
from ..formats.tagged import conll
from .tables import Rows, as_splits, batches, check_has_train

logger = logging.getLogger(__name__)

# Nobody says more than this to an assistant. A longer line is a pasted page or a stack trace.
MAX_CHARACTERS = 1000
_SCORED_SPLITS = SPLITS[1:]
_BREAKS = re.compile(r"\s*[\t\n\v\f\r\x85\u2028\u2029]\s*")
# Control characters, and halves of characters.
_NOT_TEXT = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_VISIBLE = re.compile(r"[^\s\u200b-\u200f\u2060\ufeff]")


@dataclass(frozen=True)
class Log:
    """Texts in the order in which they first occur, and how often each does."""

    # The file's name, which serves as the `corpus` of rows that are made from it.
    name: str
    texts: list[str]
    counts: list[int]
    # The files that were read, which no output may replace.
    files: list[str]
    # The known corpora that its rows name. What is made from its texts keeps their licences.
    corpora: set[str]


def read_log(
    source: Any,
    *,
    limit: int | None = None,
    seed: int = 0,
    format: str | None = None,
    columns: Mapping[str, str] | None = None,
) -> Log:
    """Read unlabelled text. Texts that differ only in case or spacing count as one.

    Blank lines are passed over. Very long and unreadable ones are left out, with a warning.

    Args:
        source: A list of texts, a file with a text on each line, a data file or folder, or a
            Dataset. Labels are not read, and validation and test rows are left out.
        limit: Keep a random sample of this many different texts. Memory then stays bounded.
        seed: The seed of that sample.
        format: A data file's format, where its name does not tell.
        columns: A table's own column names, by the schema's.
    """
    name, files = "logs", []
    cells: set[str] = set()
    # Iterating over a pandas DataFrame would give its columns' names.
    if hasattr(source, "iterrows"):
        source = Dataset.from_pandas(source)
    if isinstance(source, str | PathLike):
        path = Path(source).expanduser()
        name, files = path.resolve().stem, [str(path.resolve())]
        if _is_plain_text(path, format):
            texts: Iterable[Any] = _lines(path)
        else:
            sources = discover(path, format)
            files += [str(file.resolve()) for each in sources for file in each.files]
            texts = _in_data_files(sources, path, columns or {}, cells)
    elif isinstance(source, Rows | dict):
        texts = _in_dataset(source, columns or {}, cells)
    elif isinstance(source, Iterable):
        texts = iter(source)
    else:
        raise UsageError(f"Expected texts, a file or a Dataset, not {type(source).__name__}.")
    left_out: Counter[str] = Counter()
    counts = _sample(_usable(texts, left_out), limit, seed)
    for cause, number in left_out.items():
        logger.warning("%s: left out %s lines that are %s.", name, f"{number:,}", cause)
    if not counts:
        raise DataError(f"{name}: found no text to read.")
    return Log(name, list(counts), list(counts.values()), files, CORPORA.keys() & corpora_in(cells))


def _is_plain_text(path: Path, format: str | None) -> bool:
    suffixes = {suffix for known in FORMATS.values() for suffix in known.suffixes} - {".txt"}
    if format or not path.is_file() or path.suffix.lower() in suffixes:
        return False
    # A CoNLL corpus or a table can end in `.txt` too. Only a likely table is read whole to tell.
    may_be_data = conll.recognizes(path) or "\t" in beginning(path).partition("\n")[0]
    return not may_be_data or format_of(path) is None


def _in_data_files(
    sources: list[Source], path: Path, columns: Mapping[str, str], cells: set[str]
) -> Iterator[Any]:
    """Each text, or the error that its row raised. `cells` is filled with the rows' `corpus`."""
    for source in sources:
        # A test file that the user names is read, but one that is found in a folder is not.
        if source.split in _SCORED_SPLITS and source.path != path:
            continue
        reading = Reading(columns, labels_unread=True)
        for entry in source.format.read(source.path, reading):
            try:
                row = entry.parse()
            except DataError as error:
                yield error
                continue
            split = split_named(row.get("split") or "")
            if split not in _SCORED_SPLITS or split == source.split:
                cells.add(row.get("corpus") or "")
                yield row["text"]
        cells |= notes.corpus_cells(reading.notes)


def _lines(path: Path) -> Iterator[str]:
    """A line that is too long comes cut short, so that it is never in memory whole."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            while line := file.readline(10 * MAX_CHARACTERS):
                yield line
                while line and not line.endswith("\n"):
                    line = file.readline(10 * MAX_CHARACTERS)
    except UnicodeDecodeError:
        raise DataError(f"{path}: not UTF-8 text; save the file as UTF-8") from None


def _in_dataset(data: Any, columns: Mapping[str, str], cells: set[str]) -> Iterator[Any]:
    splits = as_splits(data)
    check_has_train(splits)
    names = splits["train"].column_names or list(next(iter(splits["train"]), ()))
    found = find_columns(names, columns)
    column = found.get("text") or found.get("tokens")
    if column is None:
        raise DataError(f"Expected a 'text' column, but found {names}; name yours with columns=.")
    named = [found["corpus"]] if found.get("corpus") else []
    for table in batches(splits["train"], [column, *named]):
        cells.update(str(cell) for name in named for cell in table[name].unique().to_pylist())
        for cell in table[column].to_pylist():
            yield " ".join(cell) if isinstance(cell, list) else cell


def _usable(texts: Iterable[Any], left_out: Counter[str]) -> Iterator[str]:
    for text in texts:
        if isinstance(text, DataError):
            left_out["empty or malformed"] += 1
        # pandas reads an empty cell as NaN.
        elif isinstance(text, float) and math.isnan(text):
            continue
        elif not isinstance(text, str | None):
            raise DataError(f"Expected a text, not {type(text).__name__}: {text!r:.60}")
        elif not text or not _VISIBLE.search(text):
            continue
        elif len(text := text.strip()) > MAX_CHARACTERS:
            left_out[f"longer than {MAX_CHARACTERS:,} characters"] += 1
        elif not text.isprintable() and _NOT_TEXT.search(text := _BREAKS.sub(" ", text)):
            left_out["not plain text"] += 1
        else:
            yield text


def _sample(texts: Iterable[str], limit: int | None, seed: int) -> dict[str, int]:
    """The `limit` texts with the highest hashes, and their counts.

    A text that is kept to the end was never dropped on the way, so its count is exact.
    """
    kept: dict[bytes, tuple[str, int]] = {}
    lowest_first: list[bytes] = []
    for text in texts:
        folded = f"{seed} {' '.join(text.lower().split())}"
        key = hashlib.blake2b(folded.encode(), digest_size=12).digest()
        first, count = kept.get(key, (text, 0))
        kept[key] = first, count + 1
        if limit is not None and not count:
            heapq.heappush(lowest_first, key)
            if len(kept) > limit:
                del kept[heapq.heappop(lowest_first)]
    return dict(kept.values())
