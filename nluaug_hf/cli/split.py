from pathlib import Path
from typing import Annotated, Any

from typer import Option

import nluaug_hf as nlu

from ._command import with_flags_of
from ._files import say_written
from ._flags import Data, Overwrite


@with_flags_of("api.splitting.split")
def split(
    source: Data,
    output: Annotated[str, Option(help="A folder, which gets a file for each split.")],
    output_format: Annotated[str | None, Option(help="By default the source's.")] = None,
    overwrite: Overwrite = False,
    **options: Any,
) -> None:
    """Keep a test set back, with every intent on both sides."""
    parts = nlu.split(source, **options)
    if not (output_format or Path(output).suffix):
        output_format = _format_like(Path(source).expanduser(), parts["train"])
    nlu.save(parts, output, format=output_format, overwrite=overwrite)
    say_written(parts, output)


def _format_like(source: Path, rows: Any) -> str | None:
    """The source's format if it can be written, since only that holds a bot's other content."""
    from ..data.bot import bot_of
    from ..formats import FORMATS
    from ..formats.discovery import format_of

    found = [FORMATS[name] for name in bot_of(rows).layout if name in FORMATS]
    found += [own] if source.is_file() and (own := format_of(source)) else []
    return next((format.name for format in found if format.write), None)
