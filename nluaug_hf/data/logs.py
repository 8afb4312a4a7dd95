"""Unlabelled text, such as a bot's logs: each text once, in bounded memory."""

import hashlib
import heapq
import logging
import math
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from pandas import DataFrame

from ..core.errors import DataError, UsageError
from ..core.rows import corpora_in
from ..core.schema import SPLITS
from ..core.text_files import beginning
from ..corpora import CORPORA
from ..formats import SUFFIXES, notes
from ..formats.base import NOTE, Entry, Intake
from ..formats.discovery import DataFile, discover, format_of
from ..formats.splits import split_named
from ..formats.tagged import conll
from .conversion import entries_in
from .tables import Rows, check_has_train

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


class Texts:
    """The texts of a list, a text file, a data file or folder, a Dataset or a DataFrame.

    Labels are not read, so damaged ones do no harm.

    Args:
        source: Any of those.
        column: The column that holds the texts, where its name does not tell.
        format: A data file's format, where its name does not tell.
        columns: A table's own column names, by the schema's.
    """

    def __init__(
        self,
        source: Any,
        column: str | None = None,
        format: str | None = None,
        columns: Mapping[str, str] | None = None,
    ) -> None:
        self.source, self.name = source, "logs"
        self.columns = {**(columns or {}), **({"text": column} if column else {})}
        self.files: list[str] = []
        self.data_files: list[DataFile] = []
        # The rows' `corpus` cells, once they have been read.
        self.corpora: set[str] = set()
        if isinstance(source, str | PathLike):
            path = self.source = Path(source).expanduser()
            self.name, self.files = path.resolve().stem, [str(path.resolve())]
            if column and path.suffix.lower() in ("", ".log", ".txt") and path.is_file():
                format = format or "tsv"
            if not _is_plain_text(path, format):
                self.data_files = discover(path, format)
                self.files += [str(f.resolve()) for each in self.data_files for f in each.files]
        elif not isinstance(source, Iterable):
            raise UsageError(f"Expected texts, a file or a Dataset, not {type(source).__name__}.")

    def placed(self, with_scored: bool = False) -> Iterator[tuple[str, Any]]:
        """Each text, or the error that its row raised, with its place.

        Args:
            with_scored: Whether to give validation and test rows too.
        """
        if isinstance(self.source, Rows | dict | DataFrame):
            splits = self.source if isinstance(self.source, dict) else {"train": self.source}
            check_has_train(splits)
            intake = Intake(self.columns, labels_unread=True)
            yield from self._texts(entries_in(splits["train"], "train", intake), intake, ())
        elif not isinstance(self.source, Path):
            yield from ((f"text {n}", text) for n, text in enumerate(self.source, start=1))
        elif not self.data_files:
            lines = enumerate(_lines(self.source), start=1)
            yield from ((f"{self.source}:{number}", line) for number, line in lines)
        for file in self.data_files:
            # A test file that the user names is read, but one that is found in a folder is not.
            if with_scored or file.split not in _SCORED_SPLITS or file.path == self.source:
                intake = Intake(self.columns, labels_unread=True)
                kept = _SCORED_SPLITS if with_scored else [file.split]
                yield from self._texts(file.format.read(file.path, intake), intake, kept)

    def _texts(
        self, entries: Iterable[Entry], intake: Intake, scored_kept: Collection[str | None]
    ) -> Iterator[tuple[str, Any]]:
        for place, parse in entries:
            try:
                row = parse()
            except DataError as error:
                yield place, error
                continue
            split = split_named(row.get("split") or "")
            if split not in _SCORED_SPLITS or split in scored_kept:
                self.corpora |= {row.get("corpus") or "", *notes.corpus_cells([row.get(NOTE)])}
                yield place, row["text"]
        self.corpora |= notes.corpus_cells(intake.notes)


def read_log(source: Any, *, limit: int | None = None, seed: int = 0, **options: Any) -> Log:
    """Read unlabelled text. Texts that differ only in case or spacing count as one.

    Blank lines are passed over. Very long and unreadable ones are left out, with a warning, and so
    are validation and test rows.

    Args:
        source: As for `Texts`, like the `options`.
        limit: Keep a random sample of this many different texts. Memory then stays bounded.
        seed: The seed of that sample.
    """
    texts = Texts(source, **options)
    left_out: Counter[str] = Counter()
    counts = _sample(_usable((text for _, text in texts.placed()), left_out), limit, seed)
    for cause, number in left_out.items():
        logger.warning("%s: left out %s lines that are %s.", texts.name, f"{number:,}", cause)
    if not counts:
        raise DataError(f"{texts.name}: found no text to read.")
    corpora = CORPORA.keys() & corpora_in(texts.corpora)
    return Log(texts.name, list(counts), list(counts.values()), texts.files, corpora)


def _is_plain_text(path: Path, format: str | None) -> bool:
    if format or not path.is_file() or path.suffix.lower() in SUFFIXES - {".txt"}:
        return False
    # A CoNLL corpus or a table can end in `.txt` too. Only a likely table is read whole to tell.
    may_be_data = conll.recognizes(path) or "\t" in beginning(path).partition("\n")[0]
    return not may_be_data or format_of(path) is None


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
