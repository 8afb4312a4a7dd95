"""Rasa's YAML training data. The writer is in `editing.py`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from yaml import Node, ScalarNode, SequenceNode

from ...core.errors import DataError
from ...core.rows import Role, Row, role_of
from .. import markup
from ..base import MADE_FROM, Entry, Format, Layout, Reading, read_text
from .blocks import MARK_SEPARATOR, NOTE_LINES, BlockItem, examples_in
from .editing import write
from .yaml_nodes import entries_and_rest, fields

# Not `nlu:` with a `url:` below it, which is how endpoints.yml names a server.
_NLU_KEY = re.compile(
    r"""(?:^|\A\s*\{.*?)["']?nlu["']?\s*:(?![ \t]*\n(?:\s*#.*\n)*\s+(?:url|token|type)\b)""",
    re.MULTILINE | re.IGNORECASE,
)
_INTENT_BLOCK = re.compile(r"""[-{]\s*"?intent"?\s*:[^,\n]*[,\n]\s*"?examples"?\s*:\s*[|\[]""")
_SNIPS = re.compile(r"^type:\s*intent\s*$", re.MULTILINE)


def recognizes(path: Path) -> bool:
    """A bot also has YAML for its domain, stories and deployment, which need not even parse."""
    text = path.read_text(encoding="utf-8-sig", errors="replace").replace("\0", "")
    text = text.lstrip("\ufffd")
    return any(pattern.search(text) for pattern in (_NLU_KEY, _INTENT_BLOCK, _SNIPS))


def has_nlu(document: Node | None) -> bool:
    return "nlu" in fields(document)


def read(path: Path, reading: Reading) -> Iterator[Entry]:
    text = _as_rasa_reads(read_text(path))
    if _SNIPS.search(text) and not _NLU_KEY.search(text):
        raise DataError(
            f"{path}: this is Snips's YAML, not Rasa's. Make JSON of it with "
            "`snips-nlu generate-dataset`, and load that."
        )
    reading.notes += NOTE_LINES.findall(text)
    text = NOTE_LINES.sub("", text).rstrip("\n") + "\n"
    reading.layout.setdefault("rasa", []).append(text)
    nodes = entries_and_rest(path, text, "nlu")
    last = next(nodes, None)
    for node in nodes:
        yield from _entries(last, path, reading.layout)
        last = node
    blocks = fields(last, path).get("nlu")
    if blocks is None or blocks.value not in ([], "", "~", "null"):
        raise DataError(f"{path}:1: expected a list of intents under the key 'nlu'")


def _as_rasa_reads(text: str) -> str:
    r"""In a file that is all ASCII, Rasa reads `\u00e9` as `é`, even where YAML would not."""
    if text.isascii():
        with suppress(UnicodeError):
            decoded = text.encode().decode("raw_unicode_escape")
            return decoded.encode("utf-16", "surrogatepass").decode("utf-16")
    return text


def _entries(block: Any, path: Path, layout: Layout) -> Iterator[Entry]:
    parts = fields(block, path)
    intent, place = parts.get("intent"), f"{path}:{block.start_mark.line + 1}"
    if intent is None:
        if parts.keys().isdisjoint(("synonym", "regex", "lookup")):
            raise DataError(f"{place}: expected an intent, synonym, regex or lookup block")
        for kind in ("lookup", "synonym", "regex"):
            layout.setdefault(kind, []).extend(_listed_in(parts, kind))
        return
    if not isinstance(intent, ScalarNode) or not intent.value.strip() or "examples" not in parts:
        raise DataError(f"{place}: an intent needs a name and 'examples'")
    for example in examples_in(parts["examples"], path):
        yield Entry(f"{path}:{example.line + 1}", partial(_parse, example, intent.value.strip()))


def _parse(example: BlockItem, intent: str) -> Row:
    if example.text is None:
        raise DataError("expected 'examples: |' and then one example on each line, after '- '")
    row = markup.parse(example.text, markup.RASA)
    row["intent"] = intent
    if mark := example.mark:
        row["augmentation"], _, detail = mark.partition(MARK_SEPARATOR)
        if detail:
            row["id" if role_of(row) is Role.SILVER else MADE_FROM] = detail
    return row


def listed(document: Node | None, kind: str) -> list[tuple[str, list[str]]]:
    """The name and examples of each `lookup` or `synonym` block."""
    blocks = fields(document).get("nlu")
    nodes = blocks.value if isinstance(blocks, SequenceNode) else []
    return [found for block in nodes for found in _listed_in(fields(block), kind)]


def _listed_in(parts: dict[str, Node], kind: str) -> Iterator[tuple[str, list[str]]]:
    if isinstance(name := parts.get(kind), ScalarNode) and "examples" in parts:
        # Rasa, too, passes over a line that has no dash.
        texts = [example.text for example in examples_in(parts["examples"]) if example.text]
        yield name.value.strip(), texts if kind == "regex" else [" ".join(t.split()) for t in texts]


def other_content(layout: Layout) -> list[str]:
    """The kinds of content that the source had besides its intents' examples."""
    kinds = {"metadata"} if layout.get("rasa_metadata") else set()
    for text in layout.get("rasa", []):
        kinds.update(re.findall(r"^(\w+) *:", text, re.MULTILINE))
        kinds.update(re.findall(r"^ *- +(synonym|lookup|regex) *:", text, re.MULTILINE))
        kinds.update(re.findall(r"^[ -]+(metadata) *:(?!\s*\{?nluaug)", text, re.MULTILINE))
    return sorted({kind.lower() for kind in kinds} - {"version", "nlu"})


FORMAT = Format(
    "rasa", (".yml", ".yaml"), read, write, recognizes, holds_attributes=True, lists_notes=True
)
