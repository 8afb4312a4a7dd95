from pathlib import Path
from typing import Annotated, Any

from typer import Option

import nluaug_hf as nlu

from ..core.files import staged
from ..display.terminal import wants_colour
from ._checks import check_page, read_quietly
from ._flags import Data, N, Overwrite, Values, with_operations


def preview(
    source: Data,
    rows: Annotated[int, Option(min=1, help="How many originals to show.")] = 10,
    output: Annotated[Path | None, Option(help="Write an HTML page in place of printing.")] = None,
    overwrite: Overwrite = False,
    n: N = None,
    values: Values = None,
    **options: Any,
) -> None:
    """Show some rows with their variants (slot_sub by default)."""
    options = with_operations(options, "slot_sub", n, values)
    if output:
        check_page(output, overwrite, read_quietly(source, **options))
    shown = nlu.preview(nlu.load_dataset(source, **options), rows=rows)
    if output is None:
        print(shown.text(colour=wants_colour()))
        return
    with staged(output, overwrite=overwrite) as draft:
        draft.write_text(shown.page(), encoding="utf-8")
