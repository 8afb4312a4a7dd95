"""What an export gained and what it changed, for a terminal."""

from collections.abc import Mapping
from typing import Any

from .terminal import printable, table, to_text

_COSTS = {"megabytes": ("size", "{:,.1f} MB"), "milliseconds": ("speed, one text", "{:.1f} ms")}


def export_text(facts: Mapping[str, Any], output: object) -> str:
    rows = [
        (name, form.format(facts[f"original_{key}"]), form.format(facts[key]))
        for key, (name, form) in _COSTS.items()
    ]
    rows += [
        (f"{facts['split']} {name}", f"{facts['original_scores'][name]:.1%}", f"{score:.1%}")
        for name, score in facts.get("scores", {}).items()
    ]
    kind = f"{facts['real_texts']:,} real"
    if not facts["texts_are_real"]:
        kind = "made from label names; give --texts for real ones"
    return to_text(
        printable(f"Wrote {output}."),
        table(("", "original", "distilled" if "distilled" in facts else "exported"), rows),
        f"Agreement on {facts['texts']:,} texts ({kind}): intent {facts['same_intent']:.1%}, "
        f"slots {facts['same_slots']:.1%}, out of scope {facts['same_out_of_scope']:.1%}.",
    )
