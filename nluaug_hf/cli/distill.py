from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import nluaug_hf as nlu

from ._flags import Data, Overwrite, given


def distill(
    model: Annotated[str, Argument(help="A trained model's folder or Hub id.")],
    source: Data,
    output_dir: Annotated[Path, Option(help="The folder to write.")],
    extra: Annotated[list[str] | None, Option(help="Logs or rows to learn from too.")] = None,
    made_up: Annotated[int | None, Option(help="How many texts to make up (20,000).")] = None,
    overwrite: Overwrite = False,
    **options: Any,
) -> None:
    """Teach a tiny model to answer as a trained one does, for a small device."""
    options |= given(extra=extra, made_up=made_up)
    nlu.distill(model, source, output_dir=output_dir, overwrite=overwrite, **options)
