from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import nluaug_hf as nlu

from ..core.errors import UsageError
from ..display.terminal import printable
from ._checks import files_of
from ._flags import LogColumn, Overwrite, given
from ._reading import ReadingFlags


class Flags(ReadingFlags):
    left_out = (*ReadingFlags.left_out, "data_dir", "skip_bad_rows", "cache_dir")


def suggest(
    model: Annotated[str, Argument(help="A trained or exported model's folder or Hub id.")],
    texts: Annotated[str, Argument(help="A file with a text on each line, or any data file.")],
    log_column: LogColumn = None,
    rows: Annotated[int, Option(help="How many rows to pick.")] = 100,
    output: Annotated[Path | None, Option(help="Write them here in place of printing.")] = None,
    topics: Annotated[Path | None, Option(help="Write the out-of-scope groups here.")] = None,
    output_format: Annotated[str | None, Option(help="Where the path does not tell.")] = None,
    labelled: Annotated[str | None, Option(help="Data whose texts are never picked.")] = None,
    max_texts: Annotated[int | None, Option(help="Read a sample of this many texts.")] = None,
    seed: Annotated[int, Option(help="The seed of that sample.")] = 0,
    overwrite: Overwrite = False,
    **options: Any,
) -> None:
    """Pick the unlabelled texts that are most worth labelling, and pre-label them."""
    from ..api.saving import check_save, format_for
    from ..core.files import refuse_inputs
    from ..data.predicted import fitted_to
    from ..display.suggestions import rows_text, topics_text

    # Before the model reads anything, since that can take minutes.
    formats = {path: format_for(path, output_format) for path in (output, topics) if path}
    inputs = [texts, *(files_of(labelled) if labelled and formats else ())]
    for file in formats:
        refuse_inputs(file.expanduser(), inputs)
        check_save(None, file, format=output_format, overwrite=overwrite)
    if output and topics and output.resolve() == topics.resolve():
        raise UsageError("--output and --topics need a file each.")
    options |= given(rows=rows, labelled=labelled, max_texts=max_texts, seed=seed)
    picked = nlu.suggest(model, texts, log_column=log_column, **options)
    if not output:
        print(rows_text(picked), end="\n\n")
    print(topics_text(picked.topics))
    for path, made in ((output, picked), (topics, picked.topic_rows())):
        if path and len(made):
            made = fitted_to(made, formats[path])
            nlu.save(made, path, format=output_format, overwrite=overwrite)
            print(printable(f"Wrote {len(made):,} rows to {path}; correct them before training."))
