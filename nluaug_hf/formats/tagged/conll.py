"""CoNLL: a token and its tag on each line, and a blank line after each utterance."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import NamedTuple, cast

from ...core.errors import DataError
from ...core.rows import Row
from ...core.tags import OUTSIDE
from ...core.text_files import beginning, lines_of, to_json, write_lines
from ..base import NOTE, Entry, Format, Intake, Layout
from ..tagging import is_by_character, split_words, tagged_with_blanks
from . import conllu
from .conll_columns import as_tag, find_columns, is_plainly_tag, several_tag_columns

_COMMENT = re.compile(r"#\s*([\w-]+) *[=:] *(.*)")
_COMMENTS = ("id", "text", "intent", "language", "corpus", "source_id", "augmentation")
_OWN_COMMENTS = {f"# {name}": name for name in (*_COMMENTS, NOTE)}
_KNOWN_COMMENTS = {*_COMMENTS, NOTE, "slots", "sent_id"}
_INTENT_COMMENTS = ("intents", "intent_label", "intent_name", "label", "class", "category")
_HEADING = re.compile(r"(id )?(token|word)s? (pos )?(tag|label|slot|ner)s?", re.IGNORECASE)
# This many utterances decide which column holds what.
_SAMPLE = 500


class _Block(NamedTuple):
    comments: dict[str, str]
    # The number and the cells of each token's line.
    numbers: list[int]
    table: list[list[str]]

    @property
    def ends_with_intent(self) -> bool:
        return "intent" not in self.comments and len(self.table) > 1 and len(self.table[-1]) == 1


def recognizes(path: Path) -> bool:
    """Nearly every line has a tag beside its token, the first line too: a table has a header."""
    blocks = list(_blocks(beginning(path).split("\n")[:300]))
    if blocks and conllu.is_conllu(blocks[0].table):
        return "intent" in blocks[0].comments or bool(conllu.tag_names(b.table for b in blocks))
    lines = [line for block in blocks for line in block.table if len(line) > 1]
    fits = [any(map(is_plainly_tag, line)) and " " not in line[0] + line[-1] for line in lines]
    total = sum(len(block.table) - block.ends_with_intent for block in blocks)
    return bool(fits) and fits[0] and sum(fits) >= 0.9 * total


def read(path: Path, intake: Intake) -> Iterator[Entry]:
    blocks = _blocks(lines_of(path))
    sample = list(islice(blocks, _SAMPLE))
    if sample and len(sample[0].table) > 1 and _HEADING.fullmatch(" ".join(sample[0].table[0])):
        del sample[0].numbers[0], sample[0].table[0]
    lines = [line for block in sample for line in block.table]
    if all(map(is_plainly_tag, chain(*lines))) and any(line[0] != OUTSIDE for line in lines[1:]):
        raise DataError(
            f"{path} has tags and no words. If its words are in another file, line by line, put "
            "the two in a folder of their own as seq.in and seq.out"
        )
    is_conllu = bool(sample) and conllu.is_conllu(sample[0].table)
    tables = (block.table for block in _blocks(lines_of(path)))
    tag_name = conllu.chosen_tag_name(path, tables, intake.columns) if is_conllu else None
    columns = None if is_conllu else _Columns(sample, intake)

    def parse(block: _Block) -> Row:
        row = columns.parse(block) if columns else conllu.parse(block.table, tag_name)
        return {name: block.comments.get(name) or None for name in (*_COMMENTS, NOTE)} | row

    for block in chain(sample, blocks):
        if not _KNOWN_COMMENTS.issuperset(block.comments):
            intake.ignored.update(block.comments.keys() - _KNOWN_COMMENTS)
        place = f"{path}:{block.numbers[0]}"
        if columns:
            columns.check(block, place)
        yield Entry(place, partial(parse, block))


def _blocks(lines: Iterable[str]) -> Iterator[_Block]:
    block = _Block({}, [], [])
    for number, raw in enumerate(chain(lines, [""]), start=1):
        # Each of several files that were joined together may start with a byte-order mark.
        line = (raw if block.table else raw.removeprefix("\ufeff")).strip()
        if not line:
            if block.table:
                yield block
                block = _Block({}, [], [])
            continue
        if line[0] == "#":
            name, _, value = line.partition(" = ")
            if name in _OWN_COMMENTS:
                block.comments[_OWN_COMMENTS[name]] = value.strip()
                continue
        cells = list(map(str.strip, line.split("\t"))) if "\t" in line else split_words(line)
        if line[0] == "#" and not _is_token(line, cells, block):
            if comment := _COMMENT.fullmatch(line):
                name = comment[1].lower()
                block.comments[name] = comment[2]
                if name in _INTENT_COMMENTS:
                    block.comments.setdefault("intent", block.comments.pop(name))
        elif cells[0] != "-DOCSTART-" and cells[-1] != "-DOCSTART-":
            # A tag after nothing but white space belongs to a token that is a space.
            is_blank = len(cells) == 1 and raw[0].isspace() and is_plainly_tag(line)
            block.numbers.append(number)
            block.table.append(["", line] if is_blank else cells)


def _is_token(line: str, cells: list[str], block: _Block) -> bool:
    """Whether a line that starts with `#` is a token's, such as a hashtag's, and no comment."""
    if line.startswith("# ") and _COMMENT.fullmatch(line):
        return False
    has_tag = any(
        map(is_plainly_tag, cells[1:] if "\t" in line or cells[0] != "#" else cells[1:][-1:])
    )
    # Among tokens or with a tab, it is a token whose tag is wrong or missing.
    return has_tag or (not line[1:2].isspace() and (bool(block.table) or "\t" in line))


class _Columns:
    """Reads utterances in the way that the first ones of their file suggest."""

    def __init__(self, sample: list[_Block], intake: Intake) -> None:
        self.chosen = intake.columns
        self.has_intent_lines = sum(block.ends_with_intent for block in sample) * 2 >= len(sample)
        by_width: dict[int, list[list[list[str]]]] = {}
        for table in map(self.table_of, sample):
            if len(set(map(len, table))) == 1:
                by_width.setdefault(len(table[0]), []).append(table)
        self.columns = {w: find_columns(by_width[w], self.chosen) for w in by_width if w > 1}
        self.as_tag = cache(as_tag)
        tokens = [line[c.token] for w, c in self.columns.items() for t in by_width[w] for line in t]
        self.is_by_character = is_by_character(tokens)
        numbered = [columns.is_numbered for columns in self.columns.values()]
        intake.layout["conll_numbered"] = bool(numbered) and all(numbered)

    def table_of(self, block: _Block) -> list[list[str]]:
        return block.table[:-1] if self.has_intent_lines and block.ends_with_intent else block.table

    def check(self, block: _Block, place: str) -> None:
        """Labels in a column that is not read stop the whole file, since they are no bad row."""
        width = len(block.table[0])
        if width > 1 and width not in self.columns:
            table = [line for line in block.table if len(line) == width]
            self.columns[width] = find_columns([table], self.chosen)
        columns = self.columns.get(width)
        if columns and columns.other_tags:
            for line in (line for line in block.table if len(line) == width):
                if {line[other] for other in columns.other_tags} - {OUTSIDE, line[columns.tag]}:
                    numbers = sorted(column + 1 for column in (columns.tag, *columns.other_tags))
                    raise DataError(f"{place}: {several_tag_columns(numbers)}")

    def parse(self, block: _Block) -> Row:
        table = self.table_of(block)
        width = len(table[0])
        for number, line in zip(block.numbers, table, strict=False):
            if len(line) != width or width < 2:
                raise DataError(
                    f"line {number} has {len(line)} column(s), unlike a token and its tag here"
                )
        columns, cells = self.columns[width], list(zip(*table, strict=True))
        tags = list(map(self.as_tag, cells[columns.tag]))
        if None in tags:
            at = tags.index(None)
            verb, cell = "ends with" if columns.tag == width - 1 else "has", table[at][columns.tag]
            raise DataError(f"line {block.numbers[at]} {verb} {cell!r}, which is not a slot tag")
        if columns.is_numbered:
            _check_numbers(cells[0], block.numbers)
        tokens, text = cells[columns.token], block.comments.get("text")
        if not text and self.is_by_character:
            text = "".join(token or " " for token in tokens)
        row = tagged_with_blanks(tokens, cast(list[str], tags), text)
        if len(table) < len(block.table):
            row["intent"] = block.table[-1][0]
        elif columns.intent is not None and "intent" not in block.comments:
            if len(set(cells[columns.intent])) > 1:
                raise DataError(f"column {columns.intent + 1} has several intents")
            row["intent"] = cells[columns.intent][0]
        return row


def _check_numbers(counts: Iterable[str], numbers: list[int]) -> None:
    for (before, count), number in zip(pairwise(counts), numbers[1:], strict=False):
        if not (before + count).isdecimal() or not count or not before:
            raise DataError(f"line {number} or the one above does not start with a token's number")
        if int(count) <= int(before):
            raise DataError(f"line {number} starts a new utterance with no blank line before it")


def write(path: Path, rows: list[Row], layout: Layout) -> None:
    is_numbered = bool(layout.get("conll_numbered")) and all(row["intent"] for row in rows)
    write_lines(path, (_written(row, is_numbered) for row in rows))


def _written(row: Row, is_numbered: bool) -> str:
    lines = [f"# {name} = {row[name]}".replace("\n", " ") for name in _COMMENTS if row[name]]
    if row.get(NOTE):
        lines.append(f"# {NOTE} = {to_json(row[NOTE])}")
    pairs = zip(row["tokens"], row["slots"], strict=True)
    numbered = (f"{n}\t{token}\t{row['intent']}\t{tag}" for n, (token, tag) in enumerate(pairs, 1))
    lines += numbered if is_numbered else map("\t".join, pairs)
    return "\n".join(lines) + "\n"


_SUFFIXES = (".conll", ".bio", ".iob", ".iob2", ".conllu", ".txt")
FORMAT = Format("conll", _SUFFIXES, read, write, recognizes)
