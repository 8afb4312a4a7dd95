"""YAML as nodes, not values: they know their line, and `no` stays a word."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from ...core.errors import DataError
from ...core.text_files import read_text, to_json

_MAX_DEPTH = 100
# What YAML forbids, or takes for the end of a line.
_UNPRINTABLE = re.compile(r"[\x00-\x08\n-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_BARE = re.compile(r"~?|[\w.+/-]*\w", re.ASCII)
_NAME = re.compile(r"(?!(?i:true|false|null|yes|no|on|off|y|n)$)[^\W\d][\w.+/-]*")


def compose(path: Path, text: str | None = None) -> Node | None:
    """The one document in the file at `path`, or in `text` if that is given."""
    return next(entries_and_rest(path, read_text(path) if text is None else text), None)


def entries_and_rest(path: Path, text: str, key: str | None = None) -> Iterator[Node]:
    """Each entry of the list under a top-level key, and last the document without them.

    So a long list is never held as a whole.
    """
    try:
        yield from _composed(text, key)
    except (yaml.YAMLError, DataError) as error:
        mark = getattr(error, "problem_mark", None)
        line = mark.line + 1 if mark else 1
        near = "".join(text.split("\n")[max(0, line - 2) : line])
        hint = "; a no-break space here is no space to YAML" * ("\xa0" in near)
        problem = getattr(error, "problem", error)
        raise DataError(f"{path}:{line}: not valid YAML: {problem}{hint}") from None


def _composed(text: str, key: str | None) -> Iterator[Node]:
    documents: list[Any] = []
    children, parents = documents, []
    anchored: dict[str, Node] = {}
    event: Any
    for event in yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
        node: Node
        mark = event.start_mark
        if isinstance(event, yaml.ScalarEvent):
            node = ScalarNode("", event.value, mark, None, event.style or None)
        elif isinstance(event, yaml.CollectionStartEvent):
            parents.append((event, children))
            children = []
            if len(parents) > _MAX_DEPTH:
                raise DataError("it is nested too deeply")
            continue
        elif isinstance(event, yaml.CollectionEndEvent):
            items, (event, children) = children, parents.pop()
            mark = event.start_mark
            if isinstance(event, yaml.MappingStartEvent):
                pairs = list(zip(items[::2], items[1::2], strict=True))
                node = MappingNode("", pairs, mark, None, event.flow_style)
            else:
                node = SequenceNode("", items, mark, None, event.flow_style)
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchored:
                raise yaml.MarkedYAMLError(problem="unknown alias", problem_mark=mark)
            node = anchored[event.anchor]
        else:
            continue
        if event.anchor:
            anchored[event.anchor] = node
        if key and len(parents) == 2 and _is_list_under(key, *parents[1]):
            yield node
        else:
            children.append(node)
    if len(documents) > 1:
        raise yaml.MarkedYAMLError(
            problem="a second document", problem_mark=documents[1].start_mark
        )
    yield from documents


def _is_list_under(key: str, start: Any, siblings: list[Node]) -> bool:
    is_value = isinstance(start, yaml.SequenceStartEvent) and len(siblings) % 2 == 1
    return is_value and str(siblings[-1].value).lower() == key


def fields(node: Node | None, path: object = "") -> dict[str, Node]:
    """A mapping's values by their keys in lower case. Empty for any other node."""
    found: dict[str, Node] = {}
    for key, value in node.value if isinstance(node, MappingNode) else ():
        name = str(key.value).lower()
        if name in found:
            raise DataError(f"{path}:{key.start_mark.line + 1}: the key {name!r} is repeated")
        found[name] = value
    return found


def is_printable(text: str) -> bool:
    """Whether it can stand as it is on one line of a `|` block."""
    return not _UNPRINTABLE.search(text)


def quoted(value: object) -> str:
    """JSON on one line that is YAML too."""
    return _UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", to_json(value))


def as_name(text: str) -> str:
    return text if _NAME.fullmatch(text) else quoted(text)


def on_one_line(node: Node) -> str:
    if isinstance(node, MappingNode):
        return "{" + ", ".join(f"{on_one_line(k)}: {on_one_line(v)}" for k, v in node.value) + "}"
    if isinstance(node, SequenceNode):
        return "[" + ", ".join(map(on_one_line, node.value)) + "]"
    # Without quotes, numbers and booleans keep their type.
    if isinstance(node, ScalarNode) and not node.style and _BARE.fullmatch(node.value):
        return node.value or "null"
    return quoted(node.value)
