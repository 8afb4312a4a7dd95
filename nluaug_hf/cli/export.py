from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import nluaug_hf as nlu

from ._flags import Overwrite
from ._texts import read_texts


def export(
    model: Annotated[str, Argument(help="A trained model's folder or Hub id.")],
    output: Annotated[Path, Argument(help="The folder to write.")],
    texts: Annotated[Path | None, Option(help="A data or text file to check it on.")] = None,
    trim_vocabulary: Annotated[bool, Option(help="Store unlikely words coarsely.")] = True,
    int8: Annotated[bool, Option(help="Round the weights to 8 bits.")] = True,
    overwrite: Overwrite = False,
) -> None:
    """Make a trained model small and fast, and able to run without torch."""
    nlu.export(
        model,
        output,
        texts=read_texts([], texts, output).checked() if texts else None,
        trim_vocabulary=trim_vocabulary,
        int8=int8,
        overwrite=overwrite,
    )
