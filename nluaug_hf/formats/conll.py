"""CoNLL columns: a token on each line with its tag last, and a blank line after each utterance."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import groupby
from pathlib import Path

from ..core.errors import DataError
from ..core.rows import Row
from ..core.tags import OUTSIDE, is_tag
from .base import Entry, Format, Layout, Reading, read_lines, split_words, tagged, write_text

_COMMENT = re.compile(r"#\s*([\w-]+) *[=:] *(.*)")
_COMMENTS = ("id", "text", "intent", "language", "corpus", "source_id", "augmentation")
# How the FB release spells `O`.
_NO_LABEL = "NoLabel"

Line = tuple[int, list[str]]


def read(path: Path, reading: Reading) -> Iterator[Entry]:
    blocks = list(_blocks(path))
    with_intent = sum(_intent(comments, lines) is not None for comments, lines in blocks)
    has_intents = with_intent * 2 >= len(blocks)
    for comments, lines in blocks:
        reading.ignored.update(comments.keys() - {*_COMMENTS, "slots"})
        yield Entry(f"{path}:{lines[0][0]}", partial(_parse, comments, lines, has_intents))
    reading.layout["conll_numbered"] = bool(blocks) and all(
        _is_numbered(lines) for _, lines in blocks
    )


def _blocks(path: Path) -> Iterator[tuple[dict[str, str], list[Line]]]:
    numbered = enumerate(read_lines(path), start=1)
    comments: dict[str, str] = {}
    for _, group in groupby(numbered, key=lambda item: bool(item[1].strip())):
        lines = []
        for number, raw in group:
            line = raw.strip()
            cells = (
                [cell.strip() for cell in line.split("\t")] if "\t" in line else split_words(line)
            )
            if comment := _COMMENT.fullmatch(line):
                comments[comment[1].lower()] = comment[2]
            elif line.startswith("#") and not (len(cells) > 1 and _is_tag(cells[-1])):
                continue
            elif line and cells[0] != "-DOCSTART-":
                lines.append((number, cells))
        if lines:
            yield comments, lines
            comments = {}


def _is_tag(cell: str) -> bool:
    return cell == _NO_LABEL or is_tag(cell)


def _is_numbered(lines: list[Line]) -> bool:
    return (
        len(lines[0][1]) > 2
        and lines[0][1][0] in ("0", "1")
        and all(cells[0].isdigit() for _, cells in lines)
    )


def _ends_with_intent(comments: dict[str, str], lines: list[Line]) -> bool:
    return "intent" not in comments and len(lines) > 1 and len(lines[-1][1]) == 1


def _intent(comments: dict[str, str], lines: list[Line]) -> str | None:
    """In a comment, alone on the last line, or in the third of four numbered columns."""
    if _ends_with_intent(comments, lines):
        return lines[-1][1][0]
    if "intent" not in comments and _is_numbered(lines):
        column = {cells[2] if len(cells) == 4 else None for _, cells in lines}
        return column.pop() if len(column) == 1 else None
    return comments.get("intent") or None


def _parse(comments: dict[str, str], lines: list[Line], has_intents: bool) -> Row:
    intent = _intent(comments, lines) if has_intents else comments.get("intent")
    if has_intents and intent is None:
        raise DataError("this utterance has no intent, and the others have one")
    if has_intents and _ends_with_intent(comments, lines):
        lines = lines[:-1]
    is_numbered = _is_numbered(lines)
    for position, (number, cells) in enumerate(lines):
        if len(cells) < 2 or len(cells) != len(lines[0][1]):
            raise DataError(
                f"line {number} has {len(cells)} column(s), unlike a token and its tag here"
            )
        if not _is_tag(cells[-1]):
            raise DataError(f"line {number} ends with {cells[-1]!r}, which is not a slot tag")
        if is_numbered and position and int(cells[0]) <= int(lines[position - 1][1][0]):
            raise DataError(f"line {number} starts a new utterance with no blank line before it")
    tokens = [cells[is_numbered] for _, cells in lines]
    tags = [OUTSIDE if cells[-1] == _NO_LABEL else cells[-1] for _, cells in lines]
    named = {name: comments.get(name) or None for name in _COMMENTS}
    return named | tagged(tokens, tags, named["text"]) | {"intent": intent}


def write(path: Path, rows: list[Row], layout: Layout) -> list[Row]:
    lines = []
    for row in rows:
        comments = {**row, "text": row["text"].replace("\n", " ")}
        lines += [f"# {name} = {comments[name]}" for name in _COMMENTS if comments[name]]
        for number, (token, tag) in enumerate(zip(row["tokens"], row["slots"], strict=True), 1):
            is_numbered = layout.get("conll_numbered") and row["intent"]
            cells = (str(number), token, row["intent"], tag) if is_numbered else (token, tag)
            lines.append("\t".join(cells))
        lines.append("")
    write_text(path, "\n".join(lines) + "\n")
    return rows


FORMAT = Format("conll", (".conll", ".bio", ".iob", ".iob2", ".conllu", ".txt"), read, write)
