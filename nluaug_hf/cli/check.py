from contextlib import suppress
from typing import Annotated, Any

from typer import Exit, Option

import nluaug_hf as nlu

from ._flags import Data, items
from ._reading import ReadingFlags

Flags = ReadingFlags


def check(
    source: Data,
    cross_validate: Annotated[
        bool, Option("--cross-validate", help="Add rows that a linear model finds mislabelled.")
    ] = False,
    encoder: Annotated[str | None, Option(help="Add the words that it cannot spell.")] = None,
    ignore: Annotated[list[str] | None, Option(help="Kinds of finding to leave out.")] = None,
    everything: Annotated[bool, Option("--all", help="Print every finding in full.")] = False,
    strict: Annotated[bool, Option("--strict", help="Exit with 1 on any finding.")] = False,
    **options: Any,
) -> None:
    """Find what is wrong with labelled data. Exits with 1 if a finding is an error."""
    findings = nlu.check(
        source,
        cross_validate=cross_validate,
        encoder=encoder,
        ignore=items(ignore) or (),
        **options,
    )
    # The status must not depend on whether a reader such as `head` takes the whole report.
    with suppress(BrokenPipeError):
        print(findings.text(everything))
    if findings.has_errors or (strict and findings):
        raise Exit(1)
