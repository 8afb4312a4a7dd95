from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from . import _asking as flags
from ._command import Command
from ._flags import Data, Overwrite, given


class Flags(Command):
    left_out = ("augmentation", "extra", "parser", "num_proc")


def label(
    logs: Annotated[str, Argument(help="A text file with a line for each text, or a data file.")],
    source: Data,
    model: flags.Model,
    output: flags.Output = None,
    rows: Annotated[int | None, Option(help="The most lines to send; 1,500 by default.")] = None,
    blind: Annotated[int | None, Option(help="First label this many gold rows blind.")] = None,
    off_topic: Annotated[
        str | None, Option(help="A file for lines that fit no intent; by default beside --output.")
    ] = None,
    base_url: flags.BaseUrl = None,
    description: flags.Description = None,
    requests: flags.Requests = None,
    replies: flags.Replies = None,
    dry_run: flags.DryRun = False,
    rows_per_request: flags.RowsPerRequest = None,
    concurrency: flags.Concurrency = None,
    fields: flags.Options = None,
    output_format: flags.OutputFormat = None,
    overwrite: Overwrite = False,
    **options: Any,
) -> None:
    """Have a language model label a log, as the data is labelled."""
    typed = locals()
    from ..data import labelling

    off_topic = off_topic or (output and f"{Path(output)}.off-topic.txt")
    options |= given(rows=rows, blind=blind, off_topic=off_topic) | flags.channel_options(typed)
    flags.save_answer(
        lambda: labelling.label(logs, source, overwrite=overwrite, **options),
        typed,
        needs_output=rows != 0,
    )
