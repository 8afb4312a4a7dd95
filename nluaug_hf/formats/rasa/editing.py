"""Write Rasa YAML by editing the lines of the files that the rows came from.

So comments, metadata and every other block stay as the user typed them. An example whose row is
gone is removed. New rows go in a block of their own, after the block of their source.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from pathlib import Path

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from ...core.errors import DataError
from ...core.rows import Role, Row, family_of, identity_of, role_of
from ...core.text_files import write_text
from .. import markup
from ..base import NOTE, Layout, cannot_hold
from .blocks import MARK_SEPARATOR, NOTE_PREFIX, NOTES_HEADING, BlockItem, examples_in, with_lists
from .yaml_nodes import as_name, compose, fields, is_printable, on_one_line, quoted

_SOURCE = Path("the source")
_DOCUMENT_MARKER = re.compile(r"^(?:---|\.\.\.|%YAML.*?) *(?=#|$)", re.MULTILINE)
_REMARK = re.compile(r"^ *- +intent: *\S+ +(#.*)")
_NOT_ASCII = "# An é anywhere in the file keeps Rasa from decoding its backslashes.\n"


@dataclass(eq=False, slots=True)
class _Item:
    """A row, as an example."""

    row: Row
    text: str
    mark: str | None
    is_placed: bool = False


@dataclass
class _Block:
    """An entry under `nlu`, or the comments between two."""

    lines: list[str]
    intent: str | None = None
    metadata: str | None = None
    kept: list[_Item] = field(default_factory=list)
    added: list[_Item] = field(default_factory=list)


def write(path: Path, rows: list[Row], layout: Layout) -> list[Row]:
    draft = _Draft(rows, layout.get("rasa_metadata", {}))
    translated = map(with_lists, layout.get("translated_lists", {}).values())
    for text in [*layout.get("rasa", ()), *translated] or [with_lists({})]:
        draft.add_file(text)
    draft.add_new_rows()
    written: list[Row] = []
    text = "\n".join([*draft.lines(written), ""])
    has_escape = text.isascii() and ("\\u" in text or "\\U" in text)
    write_text(path, text + _NOT_ASCII * has_escape)
    return written


class _Draft:
    """One file from the rows and their source files."""

    def __init__(self, rows: list[Row], metadata: dict[str, str]) -> None:
        self.sources = {identity_of(r): r for r in reversed(rows) if r["source_id"] == r["id"]}
        self.items = list(map(self._item, rows))
        # The rows that have no place yet, by intent, text and mark. The last of a list is next.
        self.waiting: dict[tuple[str, str | None, str | None], list[_Item]] = {}
        for item in reversed(self.items):
            self.waiting.setdefault((item.row["intent"], item.text, item.mark), []).append(item)
        # By `_key`: where an example was, and its metadata. Version 1 stored the latter apart.
        self.homes: dict[str, _Block] = {}
        self.metadata = {key: _stored(text) for key, text in metadata.items()}
        self.blocks: list[_Block] = []
        # The lines under each top-level key, their indent, and the keys of a mapping among them.
        self.sections: dict[str, list[str]] = {}
        self.indents: dict[str, int] = {}
        self.keys: set[tuple[str, str]] = set()

    def _item(self, row: Row) -> _Item:
        if not row["intent"]:
            raise cannot_hold("rasa", row, "a row with no intent")
        role, source = role_of(row), self.sources.get(family_of(row))
        mark = None if role is Role.GOLD else row["augmentation"]
        if role is Role.SILVER:
            mark = f"{mark}{MARK_SEPARATOR}{row['id']}"
        elif role is Role.VARIANT and source and source is not row:
            mark = f"{mark}{MARK_SEPARATOR}{' '.join(source['text'].split())}"
        return _Item(row, markup.render(row, markup.as_link), mark)

    def add_file(self, text: str) -> None:
        text, document = _in_block_style(_DOCUMENT_MARKER.sub("", text))
        lines = text.splitlines()
        starts = [key.start_mark.line for key, _ in document.value]
        above = [line for line in lines[: starts[0]] if line.strip()]
        if self.sections:
            self.blocks.append(_Block([line.strip() for line in above]))
        else:
            self.sections[""] = above
        edges = pairwise([*starts, len(lines)])
        for (key, value), (start, end) in zip(document.value, edges, strict=True):
            name, body = key.value.lower(), lines[start + 1 : end]
            if isinstance(value, ScalarNode) or not value.value:
                # It has nothing to merge. Comments below it may be a block that was commented out.
                comments = [line.strip() for line in body if _is_comment(line)]
                if name == "nlu" or name in self.sections:
                    self.sections.setdefault(name, ["nlu:"])
                    self.blocks.append(_Block(comments))
                else:
                    self.sections[name] = lines[start:end]
                continue
            first = next(line for line in body if not _is_aside(line))
            if name not in self.indents:
                self.sections[name], self.indents[name] = [lines[start]], _indent(first)
            lines[start + 1 : end] = _shifted(body, _indent(first), self.indents[name])
            if name == "nlu":
                self._add_blocks(value.value, lines, start + 1, end)
            else:
                self.sections[name] += self._unseen(name, value, lines, start + 1, end)

    def _unseen(self, name: str, node: Node, lines: list[str], start: int, end: int) -> list[str]:
        """Rasa refuses a repeated key, such as a response that two files define."""
        if not isinstance(node, MappingNode):
            return lines[start:end]
        edges = [key.start_mark.line for key, _ in node.value]
        kept = lines[start : edges[0]]
        for (key, _), (first, stop) in zip(node.value, pairwise([*edges, end]), strict=True):
            if (name, key.value) not in self.keys:
                self.keys.add((name, key.value))
                kept += lines[first:stop]
        return kept

    def _add_blocks(self, nodes: list[Node], lines: list[str], start: int, end: int) -> None:
        indent = self.indents["nlu"]
        edges = [n for n in range(start, end) if lines[n].startswith(" " * indent + "-")]
        self.blocks.append(_Block(lines[start : edges[0]]))
        for node, (first, stop) in zip(nodes, pairwise([*edges, end]), strict=True):
            # Comments that are no deeper than the dash head the next block.
            last = stop
            while re.match(rf"\s*$| {{0,{indent}}}#", lines[last - 1]):
                last -= 1
            self.blocks += [self._block(node, lines, first, last), _Block(lines[last:stop])]

    def _block(self, node: Node, lines: list[str], first: int, end: int) -> _Block:
        parts = fields(node)
        if "intent" not in parts:
            return _Block(lines[first:end])
        metadata = on_one_line(parts["metadata"]) if "metadata" in parts else None
        block = _Block([], parts["intent"].value.strip(), metadata)
        listing = parts["examples"]
        examples, is_list = list(examples_in(listing)), isinstance(listing, SequenceNode)
        start, style = listing.start_mark.line, getattr(listing, "style", None)
        is_block = not listing.flow_style if isinstance(listing, SequenceNode) else style == "|"
        has_own_lines = is_block and first <= start < end
        later = [key.start_mark.line for key, _ in node.value if key.start_mark.line > start]
        edges = [*(example.line for example in examples), min(later, default=end)]
        gone: set[int] = set()
        for example, stop in zip(examples, edges[1:], strict=True):
            item = self._claim(example, block)
            if item and has_own_lines:
                item.is_placed = True
                block.kept.append(item)
            else:
                gone.update(range(example.line, stop if is_list else example.line + 1))
        if block.kept:
            for number, line in enumerate(lines[first:end], start=first):
                if number not in gone:
                    block.lines.append(line)
                elif _is_comment(line):
                    block.lines.append(line.strip())
        else:
            block.lines = _REMARK.findall(lines[first])
            block.lines += [line.strip() for line in lines[first:end] if _is_comment(line)]
        return block

    def _claim(self, example: BlockItem, block: _Block) -> _Item | None:
        """The row that this example still spells, if there is one."""
        intent, mark = str(block.intent), example.mark
        if waiting := self.waiting.get((intent, example.text, mark)):
            text = waiting[-1].row["text"]
        else:
            try:
                row = markup.parse(example.text or "", markup.RASA)
            except DataError:
                return None
            text = row["text"]
            waiting = self.waiting.get((intent, markup.render(row, markup.as_link), mark))
        if not mark:
            self.homes.setdefault(_key(intent, text), block)
            if example.metadata is not None:
                self.metadata[_key(intent, text)] = on_one_line(example.metadata)
        return waiting.pop() if waiting else None

    def add_new_rows(self) -> None:
        firsts = {block.intent: block for block in reversed(self.blocks)}
        for item in self.items:
            if not item.is_placed:
                intent = item.row["intent"]
                source = self.sources.get(family_of(item.row), item.row)
                home = self.homes.get(_key(intent, source["text"])) or firsts.get(intent)
                if home is None:
                    home = firsts[intent] = _Block([], intent)
                    self.blocks.append(home)
                home.added.append(item)

    def lines(self, written: list[Row]) -> Iterator[str]:
        """Adds the rows to `written` in the order of the file."""
        margin = " " * self.indents.get("nlu", 0)
        for name, lines in self.sections.items():
            yield from lines
            for block in self.blocks if name == "nlu" else ():
                yield from block.lines
                block.added.sort(key=lambda item: item.mark is not None)
                written += [item.row for item in (*block.kept, *block.added)]
                for _, items in groupby(block.added, lambda item: item.mark is not None):
                    yield from (margin + line for line in self._new_block(block, list(items)))
        if any(row.get(NOTE) for row in written):
            yield NOTES_HEADING
            yield from (NOTE_PREFIX + quoted(row[NOTE]) for row in written)

    def _new_block(self, home: _Block, items: list[_Item]) -> Iterator[str]:
        yield f"- intent: {as_name(str(home.intent))}"
        if home.metadata:
            yield f"  metadata: {home.metadata}"
        metadata = [
            f"{{{NOTE}: {quoted(item.mark)}}}"
            if item.mark
            else self.metadata.get(_key(item.row["intent"], item.row["text"]))
            for item in items
        ]
        if not any(metadata) and all(is_printable(item.text) for item in items):
            yield "  examples: |"
            yield from (f"    - {item.text}" for item in items)
            return
        yield "  examples:"
        for item, own in zip(items, metadata, strict=True):
            if is_printable(item.text):
                yield from ("  - text: |", f"      {item.text}")
            else:
                yield f"  - text: {quoted(item.text)}"
            if own:
                yield f"    metadata: {own}"


def _key(intent: str, text: str) -> str:
    return f"{intent} {text}"


def _stored(text: str) -> str:
    node = compose(_SOURCE, text)
    return "null" if node is None else on_one_line(node)


def _in_block_style(text: str) -> tuple[str, Node]:
    """Lines can be edited only if each key and each of its entries starts one."""
    document = compose(_SOURCE, text)
    assert isinstance(document, MappingNode)
    nodes = [document, *(value for _, value in document.value)]
    if not document.start_mark.column and not any(
        node.value and getattr(node, "flow_style", False) for node in nodes
    ):
        return text, document
    lines = [line.strip() for line in text.splitlines() if _is_comment(line)]
    for key, value in document.value:
        lines.append(f"{as_name(key.value)}:")
        if isinstance(value, ScalarNode) or not value.value:
            lines[-1] += f" {on_one_line(value)}"
        elif isinstance(value, SequenceNode):
            lines += [f"- {on_one_line(item)}" for item in value.value]
        else:
            lines += [f"  {on_one_line(k)}: {on_one_line(v)}" for k, v in value.value]
    return _in_block_style("\n".join(lines))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith("#")


def _is_aside(line: str) -> bool:
    return not line.strip() or _is_comment(line)


def _shifted(lines: list[str], old: int, new: int) -> list[str]:
    if old == new:
        return lines
    return [
        " " * new + line[old:] if line.strip() and _indent(line) >= old else line.strip()
        for line in lines
    ]
