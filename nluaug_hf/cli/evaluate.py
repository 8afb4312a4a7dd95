import json
import logging
from itertools import count
from pathlib import Path
from typing import Annotated, Any

from typer import Exit, Option

import nluaug_hf as nlu

from ..core.errors import UsageError, check_fraction, unknown
from ..core.files import check_output
from ._command import with_flags_of
from ._files import say
from ._flags import Data, Model, Overwrite

logger = logging.getLogger(__name__)

_SCORES = ("exact_match", "intent_accuracy", "slot_f1")


@with_flags_of("api.diagnosing.evaluate")
def evaluate(
    model: Model,
    source: Data,
    baseline: Annotated[str | None, Option(help="An earlier model. Exit with 1 if worse.")] = None,
    fail_under: Annotated[
        list[str] | None, Option(help="Exit with 1 below this exact match, or as in slot_f1=0.8.")
    ] = None,
    as_json: Annotated[
        bool, Option("--json", help="Print JSON; no page without --output.")
    ] = False,
    output: Annotated[Path | None, Option(help="The page; by default evaluation.html.")] = None,
    overwrite: Overwrite = False,
    **options: Any,
) -> None:
    """Score a model on labelled data, and write a page and a table of its errors."""
    from ..display.evaluation import files_for

    floors = dict(map(_floor, fail_under or []))
    if output is None and not as_json:
        # Someone may have made notes in an earlier table, so a second run takes a new name.
        names = (Path(f"evaluation-{n}.html" if n > 1 else "evaluation.html") for n in count(1))
        output = next(n for n in names if overwrite or not any(map(Path.exists, files_for(n))))
    files = list(files_for(output)) if output else []
    for file in files:
        check_output(file, overwrite)
    result = nlu.evaluate(model, source, baseline=baseline, **options)
    if files:
        result.save(files[0], overwrite=overwrite)
    if as_json:
        say(json.dumps(result.to_dict(), indent=2))
    else:
        say(f"{result.text()}\n\nWrote {files[0]}, and every error to {files[1]}")
    missed = {name: floor for name, floor in floors.items() if result.metrics.get(name, 0) < floor}
    for name, floor in missed.items():
        logger.error("%s does not reach %s, as --fail-under asks.", name, floor)
    if missed or result.is_worse:
        raise Exit(1)


def _floor(text: str) -> tuple[str, float]:
    name, _, number = text.rpartition("=")
    if name and name not in _SCORES:
        raise unknown("score for --fail-under", name, _SCORES)
    try:
        floor = float(number)
    except ValueError:
        raise UsageError(f"--fail-under takes a share such as 0.8, not {number!r}.") from None
    check_fraction("--fail-under", floor)
    return name or "exact_match", floor
