import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import nluaug_hf as nlu

from ..core.errors import DataError, UsageError, listing
from ..core.files import refuse_existing, staged
from ..display.terminal import printable
from ._flags import Overwrite


def predict(
    model: Annotated[str, Argument(help="A trained model's folder or Hub id.")],
    texts: Annotated[list[str] | None, Argument(help="Texts or a file (standard input).")] = None,
    file: Annotated[str | None, Option(help="A data file, or one text on each line.")] = None,
    output: Annotated[Path | None, Option(help="Write this file in place of printing.")] = None,
    overwrite: Overwrite = False,
) -> None:
    """Print the intent and slots of each text as a line of JSON."""
    from ..inference.interpreter import check_text

    texts = texts or []
    if file is None and len(texts) == 1 and _names_a_file(texts[0]):
        file = texts.pop()
    if output:
        if file and output.resolve() == Path(file).resolve():
            raise UsageError(f"{output} is the input, which is never overwritten.")
        refuse_existing(output, overwrite)
    inputs = [(f"text {number}", text) for number, text in enumerate(texts, start=1)]
    if file or not texts:
        inputs += _file_texts(file)
    problems = []
    for place, text in inputs:
        try:
            check_text(text)
        except DataError as error:
            problems.append(f"{place}: {error}")
    if problems or not inputs:
        raise listing(problems or [f"{file or 'standard input'}: no text to predict on"])
    results = nlu.pipeline(model)([text for _, text in inputs], batch_size=32)
    lines = "".join(printable(json.dumps(result, ensure_ascii=False)) + "\n" for result in results)
    if output:
        with staged(output) as draft:
            draft.write_text(lines, encoding="utf-8")
    else:
        sys.stdout.write(lines)


def _names_a_file(text: str) -> bool:
    """With a suffix, so that the utterance `test` is not taken for a file of that name."""
    from ..formats import FORMATS

    suffixes = tuple(suffix for format in FORMATS.values() for suffix in format.suffixes)
    is_path_like = text.lower().endswith((*suffixes, "seq.in"))
    return is_path_like and (" " not in text or os.path.isfile(text))  # noqa: PTH113


def _file_texts(file: str | None) -> Iterator[tuple[str, str]]:
    from ..formats.base import read_lines

    if file and (Path(file).is_dir() or Path(file).suffix.lower() not in ("", ".txt", ".in")):
        for rows in nlu.load_dataset(Path(file)).values():
            yield from ((file, text) for text in rows["text"])
        return
    try:
        lines = list(read_lines(Path(file)) if file else sys.stdin)
    except UnicodeDecodeError:
        raise DataError("standard input: not UTF-8 text; pipe it as UTF-8") from None
    for number, line in enumerate(lines, start=1):
        if line.strip():
            yield f"{file or 'standard input'}:{number}", line.rstrip("\r\n")
