"""An utterance with its tags on each line, in the two ways that ATIS is passed around.

`BOS to denver EOS<tab>O O B-city flight` has the intent where the tag of `EOS` would be, and
`to:O denver:B-city <=> flight` has each tag on its word.
"""

from collections.abc import Iterator
from pathlib import Path

from ...core.errors import DataError
from ...core.rows import Row
from ...core.tags import is_tag
from ...core.text_files import beginning
from ..base import Entry, Format, Intake, line_entries, record_or_error
from ..tagging import tagged

_BEFORE_INTENT = " <=> "


def recognizes(path: Path) -> bool:
    lines = [line for line in beginning(path).split("\n")[:50] if line.strip()]
    rows = (record_or_error("a line", _parse, line) for line in lines)
    return sum(isinstance(row, dict) for row in rows) * 2 >= len(lines) > 0


def read(path: Path, intake: Intake) -> Iterator[Entry]:
    return line_entries(path, _parse)


def _parse(line: str) -> Row:
    pairs, arrow, intent = line.rpartition(_BEFORE_INTENT)
    if arrow:
        split = [pair.rpartition(":") for pair in pairs.split()]
        words, tags = [word for word, _, _ in split], [tag for _, _, tag in split]
        return tagged(words, tags) | {"intent": intent.strip() or None}
    text, _, rest = line.partition("\t")
    words, tags = text.split(), rest.split()
    if words[:1] != ["BOS"] or words[-1] != "EOS" or not tags:
        raise DataError(
            "expected 'BOS words EOS', a tab and the tags, or 'word:tag ... <=> intent'"
        )
    return tagged(words[1:-1], tags[1:-1]) | {"intent": None if is_tag(tags[-1]) else tags[-1]}


FORMAT = Format("tagged_lines", (".iob", ".txt"), read, recognizes=recognizes)
