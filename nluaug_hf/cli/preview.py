from pathlib import Path
from typing import Annotated, Any

from typer import Option

import nluaug_hf as nlu

from ..core.files import refuse_existing, staged
from ..display.terminal import wants_colour
from ._flags import Data, N, Overwrite, Values, with_operations


def preview(
    source: Data,
    rows: Annotated[int, Option(help="How many originals to show.")] = 10,
    output: Annotated[Path | None, Option(help="Write an HTML page in place of printing.")] = None,
    overwrite: Overwrite = False,
    n: N = None,
    values: Values = None,
    **options: Any,
) -> None:
    """Show some rows with their variants (slot_sub by default)."""
    from ..data.origin import refuse_source

    data = nlu.load_dataset(source, **with_operations(options, "slot_sub", n, values))
    shown = nlu.preview(data, rows=rows)
    if output is None:
        print(shown.text(colour=wants_colour()))
        return
    refuse_source(output, data.values())
    refuse_existing(output, overwrite)
    with staged(output) as draft:
        draft.write_text(shown.page(), encoding="utf-8")
