"""The parts of a Rasa YAML file, as its reader and its writer both need them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from ..base import NOTE, Layout
from .yaml_nodes import as_name, fields

LISTS = ("lookup", "synonym", "regex")
# Each row's note is a comment that starts so, at the end of the file.
NOTE_PREFIX = f"# {NOTE}: "
NOTES_HEADING = "# The lines below keep each example's id, language and corpus for nluaug-hf."
NOTE_LINES = re.compile(rf"^(?:{NOTE_PREFIX}(\{{.*)|{re.escape(NOTES_HEADING)})$", re.MULTILINE)
# A variant has `metadata: {nluaug: "slot_sub: its source's text"}`, and a silver row has
# `"generate: its id"`. Rasa's own tools drop comments, and keep these marks.
MARK_SEPARATOR = ": "
AS_VALUES = "To use its values, pass it as SlotSub(values=...)."


class BlockItem(NamedTuple):
    # Counted from 0.
    line: int
    # None if it is malformed.
    text: str | None
    metadata: Node | None = None

    @property
    def mark(self) -> str | None:
        pairs = self.metadata.value if isinstance(self.metadata, MappingNode) else ()
        return next((str(value.value) for key, value in pairs if key.value == NOTE), None)


def with_lists(lists: Layout) -> str:
    """A file that has these lookups, synonyms and regexes."""
    lines = ['version: "3.1"', "nlu:"]
    for kind in LISTS:
        for name, values in (block for block in lists.get(kind, ()) if block[1]):
            lines += [f"- {kind}: {as_name(name)}", "  examples: |"]
            lines += (f"    - {value}" for value in values)
    return "\n".join(lines) + "\n"


def examples_in(node: Node, path: object = "") -> Iterator[BlockItem]:
    """From the value of `examples`: a list, or a text with one on each line."""
    first = node.start_mark.line
    if isinstance(node, SequenceNode):
        for item in node.value:
            parts = fields(item, path)
            text = parts.get("text", item)
            value = text.value.strip() if isinstance(text, ScalarNode) else None
            yield BlockItem(item.start_mark.line, value, parts.get("metadata"))
    elif isinstance(node, ScalarNode) and node.style != ">":
        for number, raw in enumerate(node.value.splitlines(), start=first + 1):
            line = raw.strip()
            if line and not line.startswith("#"):
                yield BlockItem(number, line[1:].strip() if line.startswith("-") else None)
    else:
        yield BlockItem(first, None)
