"""Users' text and tables on a terminal."""

import io
import re
import sys
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console, RenderableType
from rich.table import Column, Table

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# Wide enough that no line is wrapped or cut; a terminal wraps long lines itself.
_UNLIMITED_WIDTH = 100_000


def printable(text: str) -> str:
    """Show control characters as escapes, so that data cannot drive the terminal."""
    return _CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def wants_colour() -> bool:
    console = Console(file=sys.stdout)
    return console.is_terminal and not console.no_color


def table(header: Sequence[str], rows: Iterable[Sequence[object]], left: int = 1) -> Table:
    """The first `left` columns are aligned left, and the others right, as numbers are."""
    columns = [
        Column(printable(name), justify="left" if number < left else "right")
        for number, name in enumerate(header)
    ]
    made = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in rows:
        made.add_row(*(printable(str(cell)) for cell in row))
    return made


def to_text(*parts: RenderableType, colour: bool = False) -> str:
    """Strings and tables, one below the other. Brackets in them are text, never rich's markup."""
    written = io.StringIO()
    console = Console(
        file=written,
        width=_UNLIMITED_WIDTH,
        force_terminal=colour,
        force_jupyter=False,
        color_system="standard" if colour else None,
        markup=False,
        emoji=False,
        highlight=False,
    )
    for part in parts:
        console.print(part)
    return "\n".join(line.rstrip() for line in written.getvalue().splitlines())
