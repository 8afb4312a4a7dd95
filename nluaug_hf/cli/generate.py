from typing import Annotated, Any

from typer import Option

import nluaug_hf as nlu

from ._asking import ask, asking
from ._flags import SEVERAL, Data

_INTENTS = Option(help="Only these, each as NAME or as 'NAME=its description'.", metavar=SEVERAL)


@asking("generation.generate.Generate")
def generate(
    source: Data, intents: Annotated[list[str] | None, _INTENTS] = None, **options: Any
) -> None:
    """Have a language model write new rows, and write those alone."""
    from ..data.loading import written_rows
    from ..data.source import Source

    def write(**settings: Any) -> Any:
        operation = nlu.Generate.taken_from(settings)
        return written_rows(Source(dataset=source, augmentation=operation, **settings))

    described = dict(intent.partition("=")[::2] for intent in intents or ())
    ask(write, source, intents=described or None, **options)
