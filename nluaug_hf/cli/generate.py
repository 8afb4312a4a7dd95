from typing import Annotated, Any

from typer import Option

import nluaug_hf as nlu

from ._asking import Asking
from ._asking import Flags as Flags
from ._checks import files_of
from ._flags import Data, given


@Asking.add_flags
def generate(
    source: Data,
    n: Annotated[
        int | None, Option(min=1, help="New rows for each gold row; 3 by default.")
    ] = None,
    **options: Any,
) -> None:
    """Have a language model write new rows, and write those alone."""
    from ..data.loading import written_rows
    from ..data.source import Source

    asking = Asking.taken_from(options)
    operation = nlu.Generate(**asking.channel, **given(n=n))
    asked = Source(dataset=source, augmentation=operation, **options)
    asking.save(lambda: written_rows(asked), files_of(source, **options))
