"""The Markdown training data of Rasa 1 and 2. It is only read."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from ...core.errors import DataError
from ...core.rows import Row
from ...core.text_files import read_text
from .. import markup
from ..base import Entry, Format, Intake
from .blocks import AS_VALUES, with_lists

_SECTION = re.compile(r"^ *#+ *(intent|synonym|lookup|regex) *:(.*)", re.IGNORECASE | re.MULTILINE)
_ITEM = re.compile(r"[-*+]\s*(.*)")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_CODE = re.compile(r"```.*?(?:```|\Z)", re.DOTALL)


def recognizes(path: Path) -> bool:
    """Stories are Markdown too, and a README may quote training data."""
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    return path.stem.lower() != "readme" and bool(_SECTION.search(_CODE.sub("", text)))


def read(path: Path, intake: Intake) -> Iterator[Entry]:
    if not recognizes(path):
        raise DataError(
            f"{path}:1: expected Rasa's Markdown, with headings such as '## intent:greet'"
        )
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), read_text(path))
    kind = name = ""
    lists: dict[str, list[tuple[str, list[str]]]] = {}
    for number, line in enumerate(map(str.strip, text.split("\n")), start=1):
        item, place = _ITEM.fullmatch(line), f"{path}:{number}"
        if section := _SECTION.match(line):
            kind, name = section[1].lower(), section[2].strip()
            if not name:
                raise DataError(f"{place}: the {kind} has no name")
            if kind != "intent":
                lists.setdefault(kind, []).append((name, []))
        elif line.startswith("##") and not _ITEM.match(line.lstrip("# ")):
            kind = name = ""
        elif not line.strip("-*+") or line.startswith("#") or not (kind or item):
            continue
        elif kind in ("intent", ""):
            yield Entry(place, partial(_parse, item and item[1], name))
        elif item:
            lists[kind][-1][1].append(item[1])
        elif kind == "lookup":
            intake.warnings.append(f"{place}: the lookup file {line} is not read. {AS_VALUES}")
    # Saving to Rasa's format starts from the YAML.
    for key, blocks in (lists | {"rasa": [with_lists(lists)]}).items():
        intake.layout.setdefault(key, []).extend(blocks)


def _parse(text: str | None, intent: str) -> Row:
    if not intent:
        raise DataError("this example is under no '## intent:name' heading")
    if text is None:
        raise DataError("expected one example on each line, after '- '")
    return markup.parse(text, markup.RASA) | {"intent": intent}


FORMAT = Format("rasa_markdown", (".md",), read, recognizes=recognizes)
