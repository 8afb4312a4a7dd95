"""What the commands that ask a language model share."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from typer import Option

import nluaug_hf as nlu

from ..core.errors import UsageError
from ..core.typed_yaml import parse_yaml
from ..display.terminal import printable
from ._flags import SEVERAL, given

Model = Annotated[str, Option(help="The language model's name on its server.")]
Output = Annotated[str | None, Option(help="A file, by its suffix, or a folder of Parquet.")]
OutputFormat = Annotated[str | None, Option(help="Where the path does not tell.")]
BaseUrl = Annotated[str | None, Option(help="An OpenAI-compatible server; or OPENAI_BASE_URL.")]
Description = Annotated[str | None, Option(help="What the assistant is for.")]
Requests = Annotated[str | None, Option(help="Send nothing: write the requests to this file.")]
Replies = Annotated[
    list[str] | None, Option(help="Send nothing: read these batch outputs.", metavar=SEVERAL)
]
RowsPerRequest = Annotated[int | None, Option(help="The most rows in one reply.")]
Concurrency = Annotated[int | None, Option(help="How many requests run side by side.")]
Options = Annotated[
    str | None, Option("--options", help="More fields for each request: '{temperature: 1.0}'.")
]
DryRun = Annotated[bool, Option("--dry-run", help="Say what would be sent where, and stop.")]


def channel_options(flags: dict[str, Any]) -> dict[str, Any]:
    """Those of a command's `flags` that say how the model is reached."""
    names = "model base_url description requests replies rows_per_request concurrency dry_run"
    fields = flags["fields"] and parse_yaml(flags["fields"], "--options")
    return given(**{name: flags[name] for name in names.split()}, options=fields)


def save_answer(ask: Callable[[], Any], flags: dict[str, Any], needs_output: bool = True) -> None:
    """Write the rows that `ask` returns. A wrong output is refused before anything is paid for."""
    from .. import formats
    from ..core.files import refuse_existing
    from ..generation.channel import NotSent

    output, format = flags["output"], flags["output_format"]
    if output:
        path = Path(output).expanduser()
        refuse_existing(path, flags["overwrite"])
        if format:
            formats.by_name(format)
        elif path.suffix and not path.is_dir():
            formats.by_suffix(path)
    elif needs_output and not (flags["dry_run"] or flags["requests"]):
        raise UsageError("Say where the rows go with --output.")
    try:
        rows = ask()
    except NotSent as stop:
        print("\n".join(map(printable, str(stop).split("\n"))))
        return
    if not output:
        raise UsageError("Every request has its reply. Say where the rows go with --output.")
    if not len(rows):
        raise UsageError("No row passed the checks, so nothing was written. Try a stronger model.")
    nlu.save(rows, output, format=format, overwrite=flags["overwrite"])
    print(printable(f"Wrote {len(rows):,} rows to {output}"))
