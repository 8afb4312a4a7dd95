"""What an export gained and what it changed, for a terminal."""

from collections.abc import Mapping
from typing import Any

from .terminal import printable, table, to_text

_MEASURES = {
    "megabytes": ("size", "{:,.1f} MB"),
    "milliseconds": ("speed, one text", "{:.1f} ms"),
}


def export_text(facts: Mapping[str, Any], output: object) -> str:
    rows = [
        (name, form.format(facts[f"original_{key}"]), form.format(facts[key]))
        for key, (name, form) in _MEASURES.items()
    ]
    kind = "made from label names; give --texts for real ones"
    if facts["real_texts"]:
        kind = f"{facts['real_texts']} real"
    return to_text(
        printable(f"Exported to {output}."),
        table(("", "original", "exported"), rows),
        f"Agreement on {facts['texts']} texts ({kind}): intent {facts['same_intent']:.1%}, "
        f"slots {facts['same_slots']:.1%}, out of scope {facts['same_out_of_scope']:.1%}.",
    )
