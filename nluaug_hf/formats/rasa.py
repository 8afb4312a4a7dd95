"""Rasa's YAML training data.

It is handled as YAML nodes, not values: they know their line, and `no` stays a word.
"""

import io
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from ..core.errors import DataError
from ..core.rows import Row
from . import markup
from .base import Entry, Format, Layout, Reading, cannot_hold, read_text, write_text

_EMPTY = 'version: "3.1"\nnlu: []\n'
_STRING, _LIST, _MAP = (f"tag:yaml.org,2002:{name}" for name in ("str", "seq", "map"))


def is_training_data(path: Path) -> bool:
    """A bot's folder also has YAML for its domain, stories and configuration."""
    return has_nlu(compose(path))


def has_nlu(document: Node | None) -> bool:
    return _get(document, "nlu") is not None


def read(path: Path, reading: Reading) -> Iterator[Entry]:
    document = compose(path)
    blocks = _get(document, "nlu")
    if document is None or not isinstance(blocks, SequenceNode):
        raise DataError(f"{path}:1: expected a list of intents under the key 'nlu'")
    for block in blocks.value:
        intent, examples = _get(block, "intent"), _get(block, "examples")
        place = f"{path}:{block.start_mark.line + 1}"
        if intent is None:
            if not any(_get(block, kind) for kind in ("synonym", "regex", "lookup")):
                raise DataError(f"{place}: expected an intent, synonym, regex or lookup block")
            continue
        if not isinstance(intent, ScalarNode) or not intent.value.strip() or examples is None:
            raise DataError(f"{place}: an intent needs a name and 'examples'")
        for line, text, metadata in _examples(examples):
            parse = partial(_parse, text, intent.value.strip(), metadata, reading.layout)
            yield Entry(f"{path}:{line}", parse)
        _set(block, "examples", ScalarNode(_STRING, ""))
    reading.layout.setdefault("rasa", []).append(_serialize(document))
    for kind in ("lookup", "synonym"):
        reading.layout.setdefault(kind, []).extend(listed(document, kind))


def listed(document: Node | None, kind: str) -> list[tuple[str, list[str]]]:
    """The name and examples of each `lookup` or `synonym` block."""
    found = []
    blocks = _get(document, "nlu")
    for block in blocks.value if isinstance(blocks, SequenceNode) else []:
        name, examples = _get(block, kind), _get(block, "examples")
        if isinstance(name, ScalarNode) and examples is not None:
            # Rasa, too, passes over a line that has no dash.
            texts = (" ".join((text or "").split()) for _, text, _ in _examples(examples))
            found.append((name.value.strip(), [text for text in texts if text]))
    return found


def compose(path: Path) -> Node | None:
    stream = io.StringIO(read_text(path))
    # Each node's mark then names the file.
    stream.name = str(path)
    try:
        return yaml.compose(stream, yaml.SafeLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        near = "".join(stream.getvalue().split("\n")[max(0, line - 2) : line])
        hint = "; a no-break space here is no space to YAML" * ("\xa0" in near)
        raise DataError(f"{path}:{line}: not valid YAML: {error.problem}{hint}") from None
    except (yaml.YAMLError, RecursionError) as error:
        raise DataError(f"{path}: not valid YAML: {error}") from None


def _examples(examples: Node) -> Iterator[tuple[int, str | None, Node | None]]:
    """Each example's line, its text (None if it is malformed) and its metadata."""
    first = examples.start_mark.line + 1
    if isinstance(examples, SequenceNode):
        for item in examples.value:
            text = _get(item, "text") or item
            value = text.value if isinstance(text, ScalarNode) else None
            yield item.start_mark.line + 1, value, _get(item, "metadata")
    elif isinstance(examples, ScalarNode) and examples.style != ">":
        for number, raw in enumerate(examples.value.split("\n"), start=first + 1):
            line = raw.strip()
            if line and not line.startswith("#"):
                yield number, line[1:] if line.startswith("-") else None, None
    else:
        yield first, None, None


def _parse(text: str | None, intent: str, metadata: Node | None, layout: Layout) -> Row:
    if text is None:
        raise DataError("expected 'examples: |' and then one example on each line, after '- '")
    row = markup.parse(text.strip(), markup.RASA) | {"intent": intent}
    if metadata is not None:
        layout.setdefault("rasa_metadata", {})[_example_key(row)] = _serialize(metadata)
    return row


def _example_key(row: Row) -> str:
    return f"{row['intent']} {row['text']}"


def other_blocks(layout: Layout) -> list[str]:
    """The kinds of content that the source had besides its intents' examples."""
    kinds = {"metadata"} if layout.get("rasa_metadata") else set()
    for source in layout.get("rasa", []):
        document = _stored(source)
        for node in [document, *getattr(_get(document, "nlu"), "value", [])]:
            kinds.update(key.value.lower() for key, _ in node.value)
    return sorted(kinds - {"version", "nlu", "intent", "examples"})


def write(path: Path, rows: list[Row], layout: Layout) -> list[Row]:
    by_intent: dict[str, list[Row]] = {}
    for row in rows:
        if not row["intent"]:
            raise cannot_hold("rasa", row, "a row with no intent")
        by_intent.setdefault(row["intent"], []).append(row)
    document, *others = (_stored(text) for text in layout.get("rasa", [_EMPTY]))
    for other in others:
        _merge(document, other)
    nlu = _get(document, "nlu")
    assert nlu is not None
    blocks, written = [], []
    named = {intent.value.strip() for block in nlu.value if (intent := _get(block, "intent"))}
    added = [_mapping(intent=_string(name)) for name in by_intent if name not in named]
    for block in nlu.value + added:
        intent = _get(block, "intent")
        if intent is None:
            blocks.append(block)
        elif examples := by_intent.pop(intent.value.strip(), None):
            _set(block, "examples", _examples_node(examples, layout.get("rasa_metadata", {})))
            blocks.append(block)
            written += examples
    _set(document, "nlu", SequenceNode(_LIST, blocks))
    write_text(path, _serialize(document))
    return written


def _examples_node(rows: list[Row], metadata: dict[str, str]) -> Node:
    texts = [markup.render(row, markup.as_link) for row in rows]
    if not any(_example_key(row) in metadata or "\n" in row["text"] for row in rows):
        return _string("".join(f"- {text}\n" for text in texts), style="|")
    items = []
    for row, text in zip(rows, texts, strict=True):
        items.append(_mapping(text=_string(f"{text}\n", style="|")))
        if _example_key(row) in metadata:
            _set(items[-1], "metadata", _stored(metadata[_example_key(row)]))
    return SequenceNode(_LIST, items)


def _merge(document: Node, other: Node) -> None:
    for key, value in other.value:
        present = _get(document, key.value)
        if present is None:
            _set(document, key.value, value)
        elif not isinstance(present, ScalarNode) and type(present) is type(value):
            present.value += value.value


def _get(node: Node | None, name: str) -> Node | None:
    pairs = node.value if isinstance(node, MappingNode) else []
    found = [(key, value) for key, value in pairs if str(key.value).lower() == name.lower()]
    if len(found) > 1:
        mark = found[1][0].start_mark
        raise DataError(f"{mark.name}:{mark.line + 1}: the key {name!r} is repeated")
    return found[0][1] if found else None


def _set(node: Node, name: str, value: Node) -> None:
    keys = [str(key.value).lower() for key, _ in node.value]
    position = keys.index(name.lower()) if name.lower() in keys else len(keys)
    node.value[position : position + 1] = [(_string(name), value)]


def _string(value: str, style: str | None = None) -> ScalarNode:
    return ScalarNode(_STRING, value, style=style)


def _mapping(**values: Node) -> MappingNode:
    return MappingNode(_MAP, [(_string(name), value) for name, value in values.items()])


def _stored(text: str) -> Node:
    """The inverse of `_serialize`."""
    node = yaml.compose(text, yaml.SafeLoader)
    assert node is not None
    return node


def _serialize(node: Node) -> str:
    text: str = yaml.serialize(node, Dumper=yaml.SafeDumper, allow_unicode=True, width=1 << 30)
    return text


FORMAT = Format("rasa", (".yml", ".yaml"), read, write, holds_attributes=True)
