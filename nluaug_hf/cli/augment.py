from typing import Annotated, Any

from typer import Option

import nluaug_hf as nlu

from ..display.terminal import printable
from ._checks import read_quietly
from ._flags import Data, N, OutputFormat, Overwrite, Values, with_operations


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
    from ..api.saving import check_save

    options = with_operations(options, "slot_sub", n, values)
    check_save(None, output, format=output_format, overwrite=overwrite)
    as_read = read_quietly(source, split=split, **options)
    check_save(as_read, output, format=output_format, overwrite=overwrite)
    data = nlu.load_dataset(source, split=split, **options)
    nlu.save(data, output, format=output_format, overwrite=overwrite)
    splits = {split: data} if split else data
    counts = ", ".join(f"{len(rows):,} {name}" for name, rows in splits.items())
    print(printable(f"Wrote {counts} rows to {output}"))
