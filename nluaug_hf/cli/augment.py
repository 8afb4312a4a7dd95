from typing import Annotated, Any

from typer import Option

import nluaug_hf as nlu

from ..display.terminal import printable
from ._flags import Data, N, Overwrite, Values, with_operations


def augment(
    source: Data,
    output: Annotated[str, Option(help="A file, by its suffix, or a folder of Parquet.")],
    output_format: Annotated[str | None, Option(help="Where the path does not tell.")] = None,
    split: Annotated[str | None, Option(help="Write only this split.")] = None,
    overwrite: Overwrite = False,
    n: N = None,
    values: Values = None,
    **options: Any,
) -> None:
    """Write the data with its variants (slot_sub by default)."""
    data = nlu.load_dataset(source, split=split, **with_operations(options, "slot_sub", n, values))
    nlu.save(data, output, format=output_format, overwrite=overwrite)
    splits = {split: data} if split else data
    counts = ", ".join(f"{len(rows):,} {name}" for name, rows in splits.items())
    print(printable(f"Wrote {counts} rows to {output}"))
