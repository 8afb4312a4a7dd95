from functools import partial
from typing import Annotated, Any

from typer import Argument, Option

import nluaug_hf as nlu

from ._asking import ask, asking, beside
from ._flags import Data


@asking("data.labelling.label")
def label(
    logs: Annotated[str, Argument(help="A text file with a line for each text, or a data file.")],
    source: Data,
    off_topic: Annotated[
        str | None, Option(help="A file for lines that fit no intent; by default beside --output.")
    ] = None,
    **options: Any,
) -> None:
    """Have a language model label a log, as the data is labelled."""
    call = partial(nlu.label, logs, source, overwrite=options.get("overwrite", False))
    off_topic = off_topic or beside(options.get("output"), "off-topic")
    ask(call, source, [logs], off_topic=off_topic, **options)
