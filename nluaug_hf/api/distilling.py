"""`distill`: from a trained model to a tiny one that imitates it, in a folder like an export's."""

import logging
from pathlib import Path
from typing import Any

from ..core.errors import check_integer
from ..core.files import StrPath, refuse_inputs
from ..core.rows import Row, corpora_in
from ..core.segmentation import icu_words
from ..data.loading import augmented, settled
from ..data.logs import read_log
from ..data.reading import read_rows
from ..data.source import Source
from ..data.training_rows import unscored
from ..display.export_view import export_text
from ..inference.exported import check_model_name, folder_of
from ..operations import Auto
from ..shipping.output import refuse_output
from ..shipping.sample import read_digests, write_digests
from ..training import METRICS_FILE, RUN_FILE
from .exporting import shipped_to

logger = logging.getLogger(__name__)

# Each costs a pass through the model and some 4 kB of memory.
_MOST_LOG_TEXTS = 100_000
_HELD_OUT = 0.1


def distill(
    model: StrPath,
    data: Any,
    *,
    output_dir: StrPath,
    extra: Any = None,
    made_up: int = 20_000,
    overwrite: bool = False,
    token: str | None = None,
    **options: Any,
) -> dict[str, Any]:
    """Teach a tiny model to answer as a trained one does, and write it as a folder for `Predictor`.

    Returns its size and speed, and under `scores` those on the validation or else the test rows.
    The same keys with `original_` before them are the trained model's.

    Args:
        model: The folder that `train` wrote, or a repo on the Hub.
        data: What it was trained on: a file, a folder, a corpus name, a Dataset or a DatasetDict.
        output_dir: The folder to write.
        extra: More texts to learn from, or a list of such sets: logs, or rows, whose labels are
            not read.
        made_up: How many more texts to make up. More take longer, and bring the student closer.
        overwrite: Replace an earlier export. No other files are ever replaced.
        token: A Hub token, for a private repo."""
    check_integer("made_up", made_up, 0, 1_000_000)
    output = Path(output_dir).expanduser()
    check_model_name(model)
    refuse_output(output, overwrite)
    source = Source(dataset=data, **options)
    loaded = read_rows(source)
    logs = [read_log(each, limit=_MOST_LOG_TEXTS) for each in Source(extra=extra).extra]
    refuse_inputs(output, [*loaded.bot.files, *(file for log in logs for file in log.files)])
    origin = folder_of(model, [RUN_FILE, METRICS_FILE], token)
    trained = read_digests(origin) or set()
    ready = settled(loaded, source, _HELD_OUT, trained)
    n = min(Auto.n, 1 + made_up // len(ready.splits["train"]))
    ready = augmented(ready, source.changed(augmentation=source.augmentation or Auto(n=n)))

    from ..model import pipeline
    from ..training.distilling import write_student

    teacher = pipeline(model, token=token)
    train, language = ready.splits["train"], teacher.spec.language
    texts = unscored((text for log in logs for text in log.texts), ready.scored, language)
    # The student answers to the licences of all the texts that it has learnt from.
    corpora = corpora_in(row["corpus"] for row in train).union(*(log.corpora for log in logs))
    teacher.spec.corpora = sorted(corpora.union(teacher.spec.corpora))
    with shipped_to(output, origin, overwrite) as draft:
        facts = write_student(draft, teacher, ready, texts, made_up).facts
        write_digests(draft, [*train, *(_row_of(text, language) for text in texts)], trained)
    logger.warning("%s", export_text(facts, output))
    return facts


def _row_of(text: str, language: str | None) -> Row:
    tokens = [text[start:end] for start, end in icu_words(text)]
    return {"text": text, "tokens": tokens, "language": language}


distill.__doc__ = f"{distill.__doc__}{Source.described('dataset', 'extra')}"
