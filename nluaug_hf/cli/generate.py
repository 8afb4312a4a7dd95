from typing import Annotated, Any

from typer import Option

from . import _asking as flags
from ._command import Command
from ._flags import Data, Overwrite, given


class Flags(Command):
    left_out = ("augmentation", "extra", "parser", "num_proc")


def generate(
    source: Data,
    model: flags.Model,
    output: flags.Output = None,
    n: Annotated[int | None, Option(help="New rows for each gold row; 3 by default.")] = None,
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
    """Have a language model write new rows, and write those alone."""
    typed = locals()
    from ..data.loading import written_rows
    from ..data.source import Source
    from ..generation.generate import Generate

    operation = Generate(**flags.channel_options(typed), **given(n=n))
    asked = Source(dataset=source, augmentation=operation, **options)
    flags.save_answer(lambda: written_rows(asked), typed)
