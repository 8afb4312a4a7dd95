"""Each source row with its variants and their slots highlighted, for a terminal or a notebook."""

from collections import Counter, defaultdict, deque
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup, escape

from ..core.errors import check_integer
from ..core.rows import Identity, Role, Row, family_of, is_gold, role_of
from ..core.utterance import Attributes
from ..data.columns import Columns
from ..data.conversion import schema_rows
from ..data.tables import as_splits
from ..formats import markup
from .pages import render
from .terminal import printable

_MARK = Markup('<mark style="background:hsl({} 80% 85%)">{}<small>{}</small></mark>')
_COLOURS = (36, 33, 35, 32, 34, 31)
_SILVER_ROWS_PER_FAMILY = 3


def _with_role(label: str, attributes: Attributes) -> str:
    return f"{label}:{attributes['role']}" if attributes.get("role") else label


@dataclass(frozen=True, repr=False)
class Preview:
    """A family is an original, then its variants and a few silver rows of its intent."""

    families: list[list[Row]]

    def text(self, colour: bool = False) -> str:
        """Text comes last on its line: Thai and Hindi have no fixed width to align columns by."""
        numbers: dict[str, int] = {}

        def slot(words: str, label: str, attributes: Attributes) -> str:
            name = printable(_with_role(label, attributes))
            if not colour:
                return f"[{words}]({name})"
            code = _COLOURS[numbers.setdefault(label, len(numbers)) % len(_COLOURS)]
            return f"\x1b[1;{code}m[{words}]\x1b[0;2m({name})\x1b[0m"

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
            return _MARK.format(hue, Markup(words), _with_role(label, attributes))

        def highlighted(row: Row) -> Markup:
            return Markup(markup.render(row, slot, escape))

        return render(
            "preview.html", families=self.families, highlighted=highlighted, fragment=fragment
        )

    __repr__ = text
    _repr_html_ = html


def preview(data: Any, rows: int = 10, *, columns: dict[str, str] | None = None) -> Preview:
    """Show some originals of the train split: those with variants first, over many intents.

    Args:
        data: A Dataset or a DatasetDict.
        rows: How many originals to show.
        columns: Your own column names, by the schema's.
    """
    check_integer("rows", rows, 1, 10_000)
    splits = as_splits(data)
    split = splits["train"] if "train" in splits else next(iter(splits.values()))
    families: dict[Identity, list[Row]] = {}
    for row in schema_rows(Columns.of(split, columns), split):
        if family_of(row) not in families and len(families) >= max(2000, rows):
            break
        families.setdefault(family_of(row), []).append(row)
    ordered = [sorted(family, key=_is_variant) for family in families.values()]
    intents = {family[0]["intent"] for family in ordered if is_gold(family[0])}
    # A silver row comes from no single original, so it is shown under one of its intent.
    silver: dict[str | None, deque[Row]] = defaultdict(deque)
    candidates = []
    for family in ordered:
        if role_of(family[0]) is Role.SILVER and family[0]["intent"] in intents:
            silver[family[0]["intent"]].append(family[0])
        else:
            candidates.append(family)
    turns: Counter[tuple[bool, Any]] = Counter()

    def priority(family: list[Row]) -> tuple[bool, int]:
        group = (len(family) == 1 and not silver[family[0]["intent"]], family[0]["intent"])
        turns[group] += 1
        return group[0], turns[group]

    chosen = sorted(candidates, key=priority)[:rows]
    for family in chosen:
        waiting = silver[family[0]["intent"]]
        family += [waiting.popleft() for _ in range(min(len(waiting), _SILVER_ROWS_PER_FAMILY))]
    return Preview(chosen)


def _is_variant(row: Row) -> bool:
    return role_of(row) is Role.VARIANT
