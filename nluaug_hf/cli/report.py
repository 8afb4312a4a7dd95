from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import nluaug_hf as nlu

from ..core.errors import UsageError
from ..display.terminal import printable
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
    if page.resolve() in (file.resolve() for file in files):
        raise UsageError(f"{page} holds the records, which are never overwritten.")
    study = nlu.report(*studies)
    study.save(page, overwrite=overwrite)
    print(study.text(), printable(f"Wrote {page}"), sep="\n\n")
