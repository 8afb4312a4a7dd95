"""Rasa's YAML training data. The writer is in `editing.py`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from yaml import ScalarNode, SequenceNode

from ...core.errors import DataError
from ...core.rows import Role, Row, role_of
from ...core.text_files import read_text
from .. import markup
from ..base import MADE_FROM, Entry, Format, Intake, Layout
from .blocks import LISTS, MARK_SEPARATOR, NOTE_LINES, BlockItem, examples_in
from .editing import write
from .yaml_nodes import entries_and_rest, fields

# Not `nlu:` with a `url:` below it, which is how endpoints.yml names a server.
_NLU_KEY = re.compile(
    r"""(?:^|\A\s*\{.*?)["']?nlu["']?\s*:(?![ \t]*\n(?:\s*#.*\n)*\s+(?:url|token|type)\b)""",
    re.MULTILINE | re.IGNORECASE,
)
_INTENT_BLOCK = re.compile(r"""[-{]\s*"?intent"?\s*:[^,\n]*[,\n]\s*"?examples"?\s*:\s*[|\[]""")
# In a list, `booking #12` ends at the `#`, and `!help me` loses its first word.
_CUT_SHORT = re.compile(r"""\s*- +(?:text: +)?+(?:[!&]|#\S|[^"'|>#].*?\s#(?:[^\s#]| *\d))""")
_SNIPS = re.compile(r"^type:\s*intent\s*$", re.MULTILINE)


def recognizes(path: Path) -> bool:
    """A bot also has YAML for its domain, stories and deployment, which need not even parse."""
    text = path.read_text(encoding="utf-8-sig", errors="replace").replace("\0", "")
    text = text.lstrip("\ufffd")
    return any(pattern.search(text) for pattern in (_NLU_KEY, _INTENT_BLOCK, _SNIPS))


def read(path: Path, intake: Intake) -> Iterator[Entry]:
    text = _as_rasa_reads(read_text(path))
    if _SNIPS.search(text) and not _NLU_KEY.search(text):
        raise DataError(
            f"{path}: this is Snips's YAML, not Rasa's. Make JSON of it with "
            "`snips-nlu generate-dataset`, and load that."
        )
    intake.notes += NOTE_LINES.findall(text)
    text = NOTE_LINES.sub("", text).rstrip("\n") + "\n"
    intake.layout.setdefault("rasa", []).append(text)
    lines = text.split("\n") if re.search(r" [#!&]", text) else []
    cut = {number for number, line in enumerate(lines) if _CUT_SHORT.match(line)}
    nodes = entries_and_rest(path, text, "nlu")
    last = next(nodes, None)
    for node in nodes:
        yield from _entries(last, path, intake.layout, cut)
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


def _entries(block: Any, path: Path, layout: Layout, cut: set[int]) -> Iterator[Entry]:
    parts, place = fields(block, path), f"{path}:{block.start_mark.line + 1}"
    kind = next((kind for kind in ("intent", *LISTS) if kind in parts), None)
    if kind is None:
        raise DataError(f"{place}: expected an intent, synonym, regex or lookup block")
    name = parts[kind].value.strip() if isinstance(parts[kind], ScalarNode) else ""
    examples = list(examples_in(parts["examples"], path)) if "examples" in parts else None
    for example in examples if examples and isinstance(parts["examples"], SequenceNode) else ():
        if example.line in cut:
            raise DataError(
                f"{path}:{example.line + 1}: YAML cuts this example short at its '#', '!' or '&'. "
                "Put quotes around it, or a space after the '#' of a comment"
            )
    if kind != "intent":
        # Rasa, too, passes over a line that has no dash.
        texts = [example.text for example in examples or () if example.text]
        texts = texts if kind == "regex" else [" ".join(text.split()) for text in texts]
        layout.setdefault(kind, []).extend([(name, texts)] if name and texts else [])
    elif not name or examples is None:
        raise DataError(f"{place}: an intent needs a name and 'examples'")
    else:
        yield from (Entry(f"{path}:{e.line + 1}", partial(_parse, e, name)) for e in examples)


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
