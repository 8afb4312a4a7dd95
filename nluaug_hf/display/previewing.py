"""Each source row with its variants and their slots highlighted, for a terminal or a notebook."""

from dataclasses import dataclass
from typing import Any

from markupsafe import Markup, escape

from ..core.errors import check_integer
from ..core.rows import Identity, Row, family_of, is_gold
from ..core.utterance import Attributes
from ..data.columns import Columns
from ..data.conversion import schema_rows
from ..data.tables import as_splits
from ..formats import markup
from .pages import render
from .terminal import printable

_MARK = Markup('<mark style="background:hsl({} 80% 85%)">{}<small>{}</small></mark>')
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

    def html(self, fragment: bool = True) -> str:
        """HTML to embed in a notebook or, without `fragment`, a whole page."""
        numbers: dict[str, int] = {}

        def slot(words: str, label: str, attributes: Attributes) -> str:
            hue = (numbers.setdefault(label, len(numbers)) * 67 + 50) % 360
            return _MARK.format(hue, Markup(words), label)

        def highlighted(row: Row) -> Markup:
            return Markup(markup.render(row, slot, escape))

        return render(
            "preview.html", families=self.families, highlighted=highlighted, fragment=fragment
        )

    def page(self) -> str:
        return self.html(fragment=False)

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
