from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import nluaug_hf as nlu

from ..core.errors import UsageError
from ._command import with_flags_of
from ._files import files_in, say
from ._flags import Model, OutputFormat, Overwrite


@with_flags_of("api.diagnosing.suggest")
def suggest(
    model: Model,
    texts: Annotated[str, Argument(help="A file with a text on each line, or any data file.")],
    output: Annotated[Path | None, Option(help="Write the rows here in place of printing.")] = None,
    topics: Annotated[Path | None, Option(help="Write the out-of-scope groups here.")] = None,
    output_format: OutputFormat = None,
    overwrite: Overwrite = False,
    labelled: Annotated[str | None, Option(help="Data whose texts are never picked.")] = None,
    **options: Any,
) -> None:
    """Pick the unlabelled texts that are most worth labelling, and pre-label them."""
    from ..api.saving import Destination
    from ..data.predicted import fitted_to
    from ..display.suggestions import rows_text, topics_text

    if output and topics and output.resolve() == topics.resolve():
        raise UsageError("--output and --topics need a file each.")
    paths = list(filter(None, (output, topics)))
    inputs = [texts, *(files_in(labelled) if labelled and paths else ())]
    places = {path: Destination(path, output_format, overwrite, inputs) for path in paths}
    picked = nlu.suggest(model, texts, labelled=labelled, **options)
    if not output:
        say(f"{rows_text(picked)}\n")
    say(topics_text(picked.topics))
    for path, made in ((output, picked), (topics, picked.topic_rows())):
        if path and len(made):
            places[path].save(made := fitted_to(made, places[path].format))
            say(f"Wrote {len(made):,} rows to {path}; correct them before training.")
