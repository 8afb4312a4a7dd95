"""What an export gained and what it changed, for a terminal."""

from collections.abc import Mapping
from typing import Any

from .terminal import printable, table, to_text

_MEASURES = {
    "megabytes": ("size", "{:,.1f} MB"),
    "pieces": ("vocabulary", "{:,} pieces"),
    "milliseconds": ("speed, one text", "{:.1f} ms"),
}


def export_text(facts: Mapping[str, Any], output: object) -> str:
    rows = [
        (name, form.format(facts[f"original_{key}"]), form.format(facts[key]))
        for key, (name, form) in _MEASURES.items()
    ]
    kind = "texts" if facts["texts_are_real"] else "label names (give --texts for real ones)"
    kept = f", for ASCII and {', '.join(facts['scripts']).title()}" if facts["scripts"] else ""
    return to_text(
        printable(f"Exported to {output}{kept}."),
        table(("", "original", "exported"), rows),
        f"Agreement on {facts['texts']} {kind}: intent {facts['same_intent']:.1%}, "
        f"slots {facts['same_slots']:.1%}, out of scope {facts['same_out_of_scope']:.1%}.",
    )
