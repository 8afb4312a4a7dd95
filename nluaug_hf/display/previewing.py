"""Each source row with its variants and their slots highlighted, for a terminal or a notebook."""

import html
from dataclasses import dataclass
from typing import Any

from ..core.errors import check_integer
from ..core.rows import Identity, Row, family_of, is_gold
from ..core.utterance import Attributes
from ..data.columns import Columns
from ..data.conversion import schema_rows
from ..data.tables import as_splits
from ..formats import markup
from .terminal import printable

_STYLE = """
.nluaug { border-collapse: collapse; font: 15px/2 system-ui, sans-serif }
.nluaug td, .nluaug th { padding: 0 .6em; text-align: start; vertical-align: baseline }
.nluaug tbody { border-top: 1px solid #8886 }
.nluaug th { font-weight: normal; font-size: .85em; opacity: .7; white-space: nowrap }
.nluaug mark { padding: .1em .3em; border-radius: .3em; color: #111 }
.nluaug small { margin-inline-start: .4em; opacity: .7 }
"""
_COLOURS = (36, 33, 35, 32, 34, 31)


@dataclass(frozen=True, repr=False)
class Preview:
    """A family is an original followed by its variants."""

    families: list[list[Row]]

    def text(self, colour: bool = False) -> str:
        """Text comes last on its line: Thai and Hindi have no fixed width to align columns by."""
        numbers: dict[str, int] = {}

        def slot(words: str, label: str, attributes: Attributes) -> str:
            if not colour:
                return f"[{words}]({printable(label)})"
            code = _COLOURS[numbers.setdefault(label, len(numbers)) % len(_COLOURS)]
            return f"\x1b[1;{code}m[{words}]\x1b[0;2m({printable(label)})\x1b[0m"

        blocks = []
        for family in self.families:
            lines = [printable(f"{family[0]['intent'] or 'no intent'}  ({family[0]['id']})")]
            lines += [
                f"  {printable(row['augmentation']):9} {markup.render(row, slot, printable)}"
                for row in family
            ]
            blocks.append("\n".join(lines))
        return "\n\n".join(blocks)

    def html(self) -> str:
        numbers: dict[str, int] = {}

        def slot(words: str, label: str, attributes: Attributes) -> str:
            hue = (numbers.setdefault(label, len(numbers)) * 67 + 50) % 360
            name = html.escape(label)
            return (
                f'<mark style="background:hsl({hue} 80% 85%)">{words}<small>{name}</small></mark>'
            )

        bodies = []
        for family in self.families:
            rows = [
                f"<tr><th>{html.escape(family[0]['intent'] or '') if row is family[0] else ''}</th>"
                f"<th>{html.escape(row['augmentation'])}</th>"
                f'<td dir="auto" lang="{html.escape(row["language"])}">'
                f"{markup.render(row, slot, html.escape)}</td></tr>"
                for row in family
            ]
            bodies.append(f"<tbody>{''.join(rows)}</tbody>")
        # The two extra classes stop Jupyter from typesetting text between dollar signs.
        classes = "nluaug tex2jax_ignore mathjax_ignore"
        return f'<style>{_STYLE}</style><table class="{classes}">{"".join(bodies)}</table>'

    def page(self) -> str:
        return f'<!doctype html>\n<meta charset="utf-8">\n<title>Preview</title>\n{self.html()}\n'

    def __repr__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        return self.html()


def preview(data: Any, rows: int = 10, *, columns: dict[str, str] | None = None) -> Preview:
    """Show `rows` originals of the train split: those with variants first, over many intents."""
    check_integer("rows", rows, 1, 10_000)
    splits = as_splits(data)
    split = splits["train"] if "train" in splits else next(iter(splits.values()))
    families: dict[Identity, list[Row]] = {}
    for row in schema_rows(Columns.of(split, columns), split):
        if family_of(row) not in families and len(families) >= max(2000, rows):
            break
        families.setdefault(family_of(row), []).append(row)
    turns: dict[tuple[bool, Any], int] = {}

    def priority(family: list[Row]) -> tuple[bool, int]:
        group = (len(family) == 1, family[0]["intent"])
        turns[group] = turns.get(group, 0) + 1
        return group[0], turns[group]

    chosen = sorted(families.values(), key=priority)[:rows]
    return Preview([sorted(family, key=lambda row: not is_gold(row)) for family in chosen])
