"""The texts that `predict` is given: as arguments, in a file or on standard input."""

import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path

from ..core.errors import DataError, UsageError, listing
from ..core.files import refuse_inputs
from ..core.text_files import read_lines

_PIPE = "standard input"
_PLAIN = ("", ".txt", ".log", ".in")


def read_texts(
    arguments: list[str], file: Path | None, output: Path | None, column: str | None = None
) -> tuple[list[str], set[str]]:
    """Every text in order, and the `corpus` cells of a data file, whose licences its texts keep.

    Refuses an `output` that would replace the input.
    """
    from ..inference.interpreter import checked_at

    if file is None and len(arguments) == 1 and _names_a_file(arguments[0]):
        file, arguments = Path(arguments[0]), []
    placed = [(f"text {number}", text) for number, text in enumerate(arguments, start=1)]
    corpora: set[str] = set()
    if file and output and output.resolve() == file.resolve():
        raise UsageError(f"{output} is the input, which is never overwritten.")
    if column and not file:
        raise UsageError("--log-column needs a file.")
    if file and (column or file.is_dir() or _is_data(file.suffix)):
        from ..data.logs import Texts

        table = Texts(file, column)
        if output:
            refuse_inputs(output, table.files)
        placed += table.placed(with_scored=True)
        corpora = table.corpora
        if bad := [f"{at}: {text}" for at, text in placed if isinstance(text, DataError)]:
            raise listing(bad)
    elif file:
        placed += _numbered(read_lines(file), str(file))
    elif not arguments:
        try:
            placed += _numbered(sys.stdin, _PIPE)
        except UnicodeDecodeError:
            raise DataError(f"{_PIPE}: not UTF-8 text; pipe it as UTF-8") from None
    if not placed:
        raise DataError(f"{file or _PIPE}: no text to predict on")
    return checked_at(placed), corpora


def _numbered(lines: Iterable[str], name: str) -> list[tuple[str, str]]:
    numbered = enumerate(lines, start=1)
    return [(f"{name}:{number}", line.rstrip("\r\n")) for number, line in numbered if line.strip()]


def _names_a_file(text: str) -> bool:
    """With a suffix, so that the utterance `test` is not taken for a file of that name."""
    if not (suffix := re.search(r"\.\w+$", text)):
        return False
    is_path_like = " " not in text and (suffix[0].lower() in _PLAIN or _is_data(suffix[0]))
    return is_path_like or os.path.isfile(text)  # noqa: PTH113


def _is_data(suffix: str) -> bool:
    if suffix.lower() in _PLAIN:
        # A plain file is spared the slow import below.
        return False
    from ..formats import SUFFIXES

    return suffix.lower() in SUFFIXES
