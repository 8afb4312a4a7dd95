"""What the commands that ask a language model share: their flags, and how they end."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from ..core.errors import UsageError
from ._arguments import SOURCE
from ._command import with_flags_of
from ._files import files_in, say


def asking(place: str) -> Callable[[Any], Any]:
    """Give a command the flags of `ask`, of the function at `place`, and of its gold rows."""
    unused = ("augmentation", "extra", "parser", "num_proc")
    return with_flags_of("cli._asking.ask", place, SOURCE, without=unused)


def beside(output: str | None, name: str) -> str | None:
    return output and f"{Path(output)}.{name}.txt"


def ask(
    call: Callable[..., Any],
    source: str,
    logs: Sequence[str] = (),
    *,
    output: str | None = None,
    output_format: str | None = None,
    overwrite: bool = False,
    dropped: str | None = None,
    **options: Any,
) -> None:
    """Write the rows that `call(**options)` gives. A wrong output is refused before any is paid.

    Args:
        output: A file, by its suffix, or a folder.
        output_format: The format, where the path does not tell.
        overwrite: Replace an existing output.
        dropped: A file for the lines that gave no row; by default beside --output.
    """
    from ..api.saving import Destination
    from ..data.predicted import fitted_to
    from ..data.source import Source
    from ..generation.channel import NotSent

    if output:
        for flag, path in (("--dropped", dropped), ("--off-topic", options.get("off_topic"))):
            if isinstance(path, str) and Path(path).resolve() == Path(output).resolve():
                raise UsageError(f"--output and {flag} need a file each.")
        loading = {name: options[name] for name in options.keys() & Source.model_fields}
        inputs = [*logs, *files_in(source, **loading), *options.get("replies", ())]
        destination = Destination(output, output_format, overwrite, inputs)
    elif not (options.get("dry_run") or options.get("requests") or options.get("rows") == 0):
        raise UsageError("Say where the rows go with --output.")
    try:
        rows = call(dropped=dropped or beside(output, "dropped"), **options)
    except NotSent as stop:
        return say(str(stop))
    if not output:
        raise UsageError("Every request has its reply. Say where the rows go with --output.")
    if not len(rows):
        raise UsageError("No row passed the checks, so none was written. Try a stronger model.")
    destination.save(rows := fitted_to(rows, destination.format))
    say(f"Wrote {len(rows):,} rows to {output}")
