from typing import Annotated, Any

from typer import Option

import nluaug_hf as nlu

from ._asking import Asking
from ._asking import Flags as Flags
from ._checks import files_of
from ._flags import SEVERAL, Data, given


@Asking.add_flags
def translate(
    source: Data,
    to: Annotated[list[str], Option(help="Languages, such as de pt-BR.", metavar=SEVERAL)],
    n: Annotated[
        int | None, Option(help="New rows beside each localised one; 3 by default.")
    ] = None,
    **options: Any,
) -> None:
    """Have a language model write the training rows in other languages."""
    asking = Asking.taken_from(options)
    tags = [tag for text in to for tag in text.split(",")]
    asking.save(
        lambda: nlu.translate(source, tags, **given(n=n), **options, **asking.channel),
        files_of(source, **options),
    )
