from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import nluaug_hf as nlu

from ..core.errors import UsageError
from ._asking import Asking
from ._asking import Flags as Flags
from ._checks import files_of
from ._flags import Data, LogColumn, given


@Asking.add_flags
def label(
    logs: Annotated[str, Argument(help="A text file with a line for each text, or a data file.")],
    source: Data,
    log_column: LogColumn = None,
    rows: Annotated[int | None, Option(help="The most lines to send; 1,500 by default.")] = None,
    blind: Annotated[int | None, Option(help="First label this many gold rows blind.")] = None,
    off_topic: Annotated[
        str | None, Option(help="A file for lines that fit no intent; by default beside --output.")
    ] = None,
    **options: Any,
) -> None:
    """Have a language model label a log, as the data is labelled."""
    asking = Asking.taken_from(options)
    off_topic = off_topic or asking.beside_output("off-topic")
    if off_topic and asking.output and Path(off_topic).resolve() == Path(asking.output).resolve():
        raise UsageError("--output and --off-topic need a file each.")
    inputs = [logs, *files_of(source, **options)]
    options |= given(rows=rows, blind=blind, off_topic=off_topic, overwrite=asking.overwrite)
    options |= given(log_column=log_column)
    asking.save(lambda: nlu.label(logs, source, **options, **asking.channel), inputs, rows != 0)
