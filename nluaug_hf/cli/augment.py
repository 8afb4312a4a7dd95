from pathlib import Path
from typing import Annotated, Any

from typer import Option

import nluaug_hf as nlu

from ._arguments import SOURCE
from ._command import with_flags_of
from ._files import read_quietly, say_written
from ._flags import Data, N, OutputFormat, Overwrite, Values, with_operations


@with_flags_of(SOURCE)
def augment(
    source: Data,
    output: Annotated[str, Option(help="A file, by its suffix, or a folder of Parquet.")],
    output_format: OutputFormat = None,
    split: Annotated[str | None, Option(help="Write only this split.")] = None,
    overwrite: Overwrite = False,
    n: N = None,
    values: Values = None,
    **options: Any,
) -> None:
    """Write the data with its variants (slot_sub by default)."""
    from ..api.saving import Destination

    options = with_operations(options, "slot_sub", n, values)
    inputs = [source] if Path(source).is_file() else []
    destination = Destination(output, output_format, overwrite, inputs)
    destination.rehearse(read_quietly(source, split=split, **options))
    destination.save(data := nlu.load_dataset(source, split=split, **options))
    say_written({split: data} if split else data, output)
