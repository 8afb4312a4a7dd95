import json
import sys
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from ..core.errors import UsageError
from ..core.files import write_whole
from ..corpora import CORPORA
from ..display.terminal import printable
from ._flags import Model, OutputFormat, Overwrite, Threshold
from ._texts import read_texts


def predict(
    model: Model,
    texts: Annotated[list[str] | None, Argument(help="Texts or a file (standard input).")] = None,
    file: Annotated[Path | None, Option(help="A data file, or one text on each line.")] = None,
    log_column: Annotated[str | None, Option(help="The column of the texts in a table.")] = None,
    top_k: Annotated[int | None, Option(min=1, help="Also list this many intents.")] = None,
    threshold: Threshold = None,
    output: Annotated[Path | None, Option(help="A file, in the format of its suffix.")] = None,
    output_format: OutputFormat = None,
    overwrite: Overwrite = False,
) -> None:
    """Print the intent and slots of each text as a line of JSON, or write them as rows."""
    from ..shipping.opening import open_model

    checked, cells = read_texts(texts or [], file, output, log_column)
    if output is None:
        if output_format:
            raise UsageError("--output-format needs an --output.")
        predictions = open_model(model, threshold=threshold)(checked, top_k=top_k)
        sys.stdout.writelines(map(_line, predictions))
        return
    from ..api.saving import Destination
    from ..core.rows import corpora_in, corpus_with_lenders
    from ..data.predicted import fitted_to, predicted_rows, provenance
    from ..shipping.sample import signature_of

    destination = Destination(output, output_format, overwrite)
    is_lines = destination.format.name == "jsonl" and not destination.is_folder
    if top_k and not is_lines:
        raise UsageError("Only a .jsonl file has a place for the intents of --top-k.")
    predictor = open_model(model, threshold=threshold)
    predictions = predictor(checked, top_k=top_k)
    corpus = str(corpus_with_lenders("predictions", CORPORA.keys() & corpora_in(cells)))
    language, signature = predictor.spec.language, signature_of(model)
    if is_lines:
        # The printed lines, with what marks them as a model's work when they are read back.
        marked = (each | provenance(each, corpus, language, signature) for each in predictions)
        write_whole(destination.path, "".join(map(_line, marked)), overwrite)
    else:
        rows = predicted_rows(predictions, corpus=corpus, language=language, signature=signature)
        destination.save(fitted_to(rows, destination.format))


def _line(prediction: dict[str, Any]) -> str:
    return printable(json.dumps(prediction, ensure_ascii=False)) + "\n"
