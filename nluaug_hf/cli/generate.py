from typing import Annotated, Any

from typer import Option

import nluaug_hf as nlu

from ._asking import Asking
from ._asking import Flags as Flags
from ._checks import files_of
from ._flags import SEVERAL, Data, given

_INTENTS = Option(help="Only these, each as NAME or as 'NAME=its description'.", metavar=SEVERAL)


@Asking.add_flags
def generate(
    source: Data,
    n: Annotated[
        int | None, Option(min=0, help="New rows for each gold row; 3 by default.")
    ] = None,
    intents: Annotated[list[str] | None, _INTENTS] = None,
    off_topic: Annotated[
        int | None, Option(min=0, help="How many near misses; up to 300 by default.")
    ] = None,
    **options: Any,
) -> None:
    """Have a language model write new rows, and write those alone."""
    from ..data.loading import written_rows
    from ..data.source import Source

    asking = Asking.taken_from(options)
    pairs = (intent.partition("=") for intent in intents or ())
    described = {name: description for name, _, description in pairs} or None
    operation = nlu.Generate(**asking.channel, **given(n=n, intents=described, off_topic=off_topic))
    asked = Source(dataset=source, augmentation=operation, **options)
    asking.save(lambda: written_rows(asked), files_of(source, **options))
