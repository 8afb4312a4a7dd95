from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import nluaug_hf as nlu

from ._command import with_flags_of
from ._texts import read_texts


@with_flags_of("api.exporting.export")
def export(
    model: Annotated[str, Argument(help="A trained model's folder or Hub id.")],
    output: Annotated[Path, Argument(help="The folder to write.")],
    texts: Annotated[Path | None, Option(help="A data or text file to check it on.")] = None,
    **options: Any,
) -> None:
    """Make a trained model small and fast, and able to run without torch."""
    nlu.export(model, output, texts=read_texts([], texts, output)[0] if texts else None, **options)
