from itertools import count
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import nluaug_hf as nlu

from ..core.files import refuse_existing, refuse_unwritable
from ..display.terminal import printable
from ._flags import Data, Overwrite
from ._reading import ReadingFlags

Flags = ReadingFlags


def evaluate(
    model: Annotated[str, Argument(help="A trained or exported model's folder or Hub id.")],
    source: Data,
    split: Annotated[str | None, Option(help="By default test, or else validation.")] = None,
    output: Annotated[Path | None, Option(help="The page; by default evaluation.html.")] = None,
    overwrite: Overwrite = False,
    **options: Any,
) -> None:
    """Score a model on labelled data, and write a page and a table of its errors."""
    from ..display.evaluation import files_for

    if output is None:
        # Someone may have made notes in an earlier table, so a second run takes a new name.
        names = (Path(f"evaluation-{n}.html" if n > 1 else "evaluation.html") for n in count(1))
        output = next(n for n in names if overwrite or not any(map(Path.exists, files_for(n))))
    page, sheet = files_for(output)
    for file in (page, sheet):
        refuse_existing(file, overwrite)
        refuse_unwritable(file)
    result = nlu.evaluate(model, source, split=split, **options)
    print(result.text())
    result.save(page, overwrite=overwrite)
    print(f"\n{printable(f'Wrote {page}, and every error to {sheet}')}")
