import json
import sys
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from ..core.errors import UsageError
from ..display.terminal import printable
from ._flags import LogColumn, OutputFormat, Overwrite, Threshold
from ._texts import read_texts


def predict(
    model: Annotated[str, Argument(help="A trained or exported model's folder, or a Hub id.")],
    texts: Annotated[list[str] | None, Argument(help="Texts or a file (standard input).")] = None,
    file: Annotated[Path | None, Option(help="A data file, or one text on each line.")] = None,
    log_column: LogColumn = None,
    top_k: Annotated[int | None, Option(min=1, help="Also list this many intents.")] = None,
    threshold: Threshold = None,
    output: Annotated[Path | None, Option(help="A file, in the format of its suffix.")] = None,
    output_format: OutputFormat = None,
    overwrite: Overwrite = False,
) -> None:
    """Print the intent and slots of each text as a line of JSON, or write them as rows."""
    from ..shipping.opening import open_model

    given = read_texts(texts or [], file, output, log_column)
    checked = given.checked()
    if output is None:
        if output_format:
            raise UsageError("--output-format needs an --output.")
        sys.stdout.writelines(
            map(_line, open_model(model, threshold=threshold)(checked, top_k=top_k))
        )
        return
    from ..api.saving import check_save, save
    from ..core.files import staged
    from ..core.rows import corpora_in, corpus_with_lenders
    from ..corpora import CORPORA
    from ..data.predicted import fitted_to, predicted_rows, provenance
    from ..shipping.sample import signature_of

    path, format, is_folder = check_save(None, output, format=output_format, overwrite=overwrite)
    is_lines = format.name == "jsonl" and not is_folder
    if top_k and not is_lines:
        raise UsageError("Only a .jsonl file has a place for the intents of --top-k.")
    predictor = open_model(model, threshold=threshold)
    predictions = predictor(checked, top_k=top_k)
    corpus = str(corpus_with_lenders("predictions", CORPORA.keys() & corpora_in(given.corpora)))
    language, signature = predictor.spec.language, signature_of(model)
    if is_lines:
        # The printed lines, with what marks them as a model's work when they are read back.
        marks = partial(provenance, corpus=corpus, language=language, signature=signature)
        with staged(path, overwrite=overwrite) as draft:
            draft.write_text(
                "".join(_line(each | marks(each)) for each in predictions), encoding="utf-8"
            )
    else:
        rows = predicted_rows(predictions, corpus=corpus, language=language, signature=signature)
        save(fitted_to(rows, format), path, format=output_format, overwrite=overwrite)


def _line(prediction: dict[str, Any]) -> str:
    return printable(json.dumps(prediction, ensure_ascii=False)) + "\n"
