"""The texts that `predict` is given: as arguments, in a file or on standard input."""

import os
import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from ..core.errors import DataError, UsageError, listing

_PIPE = "standard input"


@dataclass
class GivenTexts:
    """Every text is kept, in order, so that the output lines up with the input."""

    # Each text with its place, for error messages.
    placed: list[tuple[str, str]]
    # The `corpus` cells of a data file, whose licences its texts keep.
    corpora: set[str] = field(default_factory=set)

    def checked(self) -> list[str]:
        from ..inference.interpreter import checked_at

        return checked_at(self.placed)


def read_texts(
    arguments: list[str], file: Path | None, output: Path | None, column: str | None = None
) -> GivenTexts:
    """Refuses an `output` that would replace the input."""
    if file is None and len(arguments) == 1 and _names_a_file(arguments[0]):
        file, arguments = Path(arguments[0]), []
    texts = GivenTexts([(f"text {number}", text) for number, text in enumerate(arguments, start=1)])
    if file and output and output.resolve() == file.resolve():
        raise UsageError(f"{output} is the input, which is never overwritten.")
    if column and not file:
        raise UsageError("--log-column needs a file.")
    if file and (column or file.is_dir() or file.suffix.lower() in _data_suffixes() - {".txt"}):
        from ..core.files import refuse_inputs
        from ..data.logs import Texts

        table = Texts(file, column)
        if output:
            refuse_inputs(output, table.files)
        texts.placed += table.placed(with_scored=True)
        texts.corpora = table.corpora
        if bad := [f"{at}: {text}" for at, text in texts.placed if isinstance(text, DataError)]:
            raise listing(bad)
    elif file:
        from ..formats.base import read_lines

        texts.placed += _numbered(read_lines(file), str(file))
    elif not arguments:
        try:
            texts.placed += _numbered(sys.stdin, _PIPE)
        except UnicodeDecodeError:
            raise DataError(f"{_PIPE}: not UTF-8 text; pipe it as UTF-8") from None
    if not texts.placed:
        raise DataError(f"{file or _PIPE}: no text to predict on")
    return texts


def _numbered(lines: Iterable[str], name: str) -> list[tuple[str, str]]:
    numbered = enumerate(lines, start=1)
    return [(f"{name}:{number}", line.rstrip("\r\n")) for number, line in numbered if line.strip()]


def _names_a_file(text: str) -> bool:
    """With a suffix, so that the utterance `test` is not taken for a file of that name."""
    if not re.search(r"\.\w+$", text):
        # Most utterances stop here, and are spared the slow import below.
        return False
    is_path_like = " " not in text and text.lower().endswith((*_data_suffixes(), "seq.in", ".log"))
    return is_path_like or os.path.isfile(text)  # noqa: PTH113


def _data_suffixes() -> set[str]:
    from ..formats import FORMATS

    return {suffix for format in FORMATS.values() for suffix in format.suffixes}
