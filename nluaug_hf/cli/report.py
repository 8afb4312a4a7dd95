from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import nluaug_hf as nlu

from ..core.files import refuse_inputs
from ._files import say
from ._flags import Overwrite


def report(
    studies: Annotated[list[str], Argument(help="Study folders or runs.jsonl files.")],
    output: Annotated[Path | None, Option(help="The page (report.html by the records).")] = None,
    overwrite: Overwrite = False,
) -> None:
    """Print a study's tables and write its page, from its records."""
    from ..display.reporting import PAGE
    from ..study.run_log import record_files

    files = record_files(studies)
    page = output or files[0].with_name(PAGE)
    refuse_inputs(page.expanduser(), files)
    study = nlu.report(*studies)
    study.save(page, overwrite=overwrite)
    say(f"{study.text()}\n\nWrote {page}")
