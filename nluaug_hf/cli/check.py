from typing import Annotated, Any

from typer import Exit, Option

import nluaug_hf as nlu

from ._command import with_flags_of
from ._files import say
from ._flags import Data


@with_flags_of("api.diagnosing.check")
def check(
    source: Data,
    everything: Annotated[bool, Option("--all", help="Print every finding in full.")] = False,
    strict: Annotated[bool, Option("--strict", help="Exit with 1 on any finding.")] = False,
    **options: Any,
) -> None:
    """Find what is wrong with labelled data. Exits with 1 if a finding is an error."""
    findings = nlu.check(source, **options)
    say(findings.text(everything))
    if findings.has_errors or (strict and findings):
        raise Exit(1)
