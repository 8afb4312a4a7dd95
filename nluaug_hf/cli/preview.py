from pathlib import Path
from typing import Annotated, Any

from typer import Option

import nluaug_hf as nlu

from ..core.errors import UsageError
from ..core.files import check_output, write_whole
from ..display.terminal import wants_colour
from ._arguments import SOURCE
from ._command import with_flags_of
from ._files import files_in
from ._flags import Data, N, Overwrite, Values, with_operations


@with_flags_of(SOURCE)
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
    from ..formats import SUFFIXES

    options = with_operations(options, "slot_sub", n, values)
    if output := output and output.expanduser():
        if output.is_dir() or output.suffix.lower() in SUFFIXES:
            raise UsageError(f"{output}: the output is an HTML page, so end its name in .html.")
        check_output(output, overwrite, files_in(source, **options))
    shown = nlu.preview(nlu.load_dataset(source, **options), rows=rows)
    if output:
        write_whole(output, shown.html(fragment=False), overwrite)
    else:
        print(shown.text(colour=wants_colour()))
