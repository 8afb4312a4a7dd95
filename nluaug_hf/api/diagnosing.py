"""`check`, `evaluate` and `suggest`.

Models and scores are imported where they are needed, so that `check` loads no torch.
"""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..core.digests import digest_of
from ..core.errors import DataError, UsageError, check_integer, check_seed, unknown
from ..core.files import StrPath
from ..core.rows import Role, Row, wording_of_text
from ..core.schema import language_code
from ..data.bot import Bot, attach, files_of
from ..data.logs import read_log
from ..data.reading import read_places, read_splits
from ..data.source import NOT_READING, Source
from ..diagnosis.checking import Overview, findings_in
from ..diagnosis.examples import Example, examples_in
from ..diagnosis.findings import CheckSettings
from ..display.findings import Findings
from ..formats.splits import split_named
from ..shipping.sample import read_digests

if TYPE_CHECKING:
    from ..diagnosis.suggesting import Suggestions
    from ..display.evaluation import Evaluation

VALIDATION_PAGE = "validation_errors.html"


def check(
    data: Any,
    *,
    cross_validate: bool = False,
    encoder: StrPath | None = None,
    ignore: str | Iterable[str] = (),
    **options: Any,
) -> Findings:
    """Find what is wrong with labelled data. Variants are not checked.

    Returns a list with the worst finding first. Each has `kind`, `severity`, `message` and `rows`
    (ids). Printing the list gives a report, with each row's file and line.

    Args:
        data: A file, a folder, a corpus name, a Dataset or a DatasetDict.
        cross_validate: Also list rows whose labels a cross-validated linear model contradicts.
        encoder: Also list the words that this encoder's vocabulary cannot spell.
        ignore: Kinds of finding to leave out."""
    settings = CheckSettings(
        cross_validate=cross_validate,
        encoder=None if encoder is None else str(encoder),
        ignore=(ignore,) if isinstance(ignore, str) else tuple(ignore),
    )
    source = Source.reading(data, options)
    examples = list(examples_in(read_splits(source), read_places(source), Role.GOLD, Role.SILVER))
    if not examples:
        raise DataError("There is nothing to check: the data has no original rows.")
    if not any(example.intent or example.spans for example in examples):
        raise DataError("There is nothing to check: no row has an intent or a slot.")
    return Findings(findings_in(examples, settings), Overview.of(examples))


def evaluate(
    model: Any,
    data: Any,
    *,
    split: str | None = None,
    baseline: Any = None,
    renamed: Mapping[str, str] | None = None,
    **options: Any,
) -> "Evaluation":
    """Score a model on labelled data, and list every error. Only gold rows are scored.

    The result has `metrics`, as `score` gives them, `per_intent`, `thresholds` and `errors`. With
    a baseline it also has `broken`, `fixed` and `is_worse`. Printing it gives a summary, and its
    `save` writes a page and a table of the errors.

    Args:
        model: A trained or exported model's folder or Hub id, a pipeline or a Predictor.
        data: A file, a folder, a corpus name, a Dataset or a DatasetDict.
        split: The split to score. By default test, or else validation, or else train.
        baseline: An earlier model, to compare with row by row.
        renamed: The intents and slot labels renamed since the baseline, such as hi=greet."""
    from ..diagnosis.regression import Regression, renamed_examples
    from ..diagnosis.thresholds import tradeoffs
    from ..display.evaluation import Evaluation
    from ..shipping.opening import open_model

    if renamed and baseline is None:
        raise UsageError("renamed needs a baseline, whose names it changes.")
    source = Source.reading(data, options)
    splits = read_splits(source)
    if split is None:
        split = next(name for name in ("test", "validation", "train") if name in splits)
    split = split_named(str(split)) or str(split)
    if split not in splits:
        raise unknown("split", split, splits)
    examples = list(examples_in({split: splits[split]}, read_places(source), Role.GOLD))
    if not examples:
        raise DataError(
            f"The {split} split has no gold rows. Variants, and rows that a model wrote or "
            "labelled, are never scored."
        )
    name = Path(data).name if isinstance(data, str | PathLike) else ""
    title = f"{name or 'the data'} ({split})" if len(splits) > 1 else name or "the data"
    fields: dict[str, Any] = {"sources": files_of(splits.values())}
    fields["caution"] = _caution(examples, splits, model)
    opened, earlier = open_model(model), None if baseline is None else open_model(baseline)
    if renamed and earlier:
        examples = renamed_examples(examples, renamed, earlier.spec, opened.spec)
    readings = opened.read([example.text for example in examples])
    predictions = [reading.prediction for reading in readings]
    fields["thresholds"] = tradeoffs(examples, readings)
    scored = {example.language for example in examples}
    fields["unscored_languages"] = [each for each in opened.spec.languages if each not in scored]
    if earlier:
        fields["regression"] = Regression.of(examples, predictions, earlier, renamed or {})
    return Evaluation.of(title, examples, predictions, **fields)


def _caution(scored: list[Example], splits: Mapping[str, Any], model: Any) -> str:
    """A trained model's folder knows its training rows. For another, the data's are the guess."""
    trained = read_digests(Path(model).expanduser()) if isinstance(model, str | PathLike) else None
    if trained is None:
        if scored[0].split == "train":
            return "This is a train split. If the model trained on it, these scores are too high."
        train = {name: rows for name, rows in splits.items() if name == "train"}
        trained = {digest_of(example.row) for example in examples_in(train, {}, Role.GOLD)}
    repeats = sum(digest_of(example.row) in trained for example in scored)
    return f"Rows that repeat a training row, and flatter the scores: {repeats:,}." * bool(repeats)


def suggest(
    model: Any,
    texts: Any,
    *,
    log_column: str | None = None,
    rows: int = 100,
    labelled: Any = None,
    max_texts: int = 100_000,
    seed: int = 0,
    language: str | None = None,
    format: str | None = None,
    columns: Mapping[str, str] | None = None,
) -> "Suggestions":
    """Pick the unlabelled texts that are most worth labelling, and pre-label them.

    Returns a Dataset with the best row first. Its `topics` are groups of out-of-scope texts.

    Args:
        model: A trained or exported model's folder or Hub id, a pipeline or a Predictor.
        texts: A list, a file with a text on each line, or any data, whose labels are not read.
        log_column: The column of the texts, if they are in a table.
        rows: How many rows to pick.
        labelled: Data that is labelled already. No text in any of its splits is picked.
        max_texts: If there are more different texts than this, a random sample is read.
        seed: The seed of that sample.
        language: The rows' language, if it is not the model's.
        format: The format of `texts`, where its name does not tell.
        columns: The column names of `texts` by the schema's, such as text=frase.
    """
    from ..diagnosis.suggesting import suggestions
    from ..shipping.opening import open_model

    check_integer("rows", rows, 1, 10_000)
    check_integer("max_texts", max_texts, 1, 10_000_000)
    check_seed(seed)
    language = language and language_code(language)
    log = read_log(
        texts, limit=max_texts, seed=seed, column=log_column, format=format, columns=columns
    )
    splits = {} if labelled is None else read_splits(Source(dataset=labelled))
    known = {wording_of_text(e.text) for e in examples_in(splits, {}, Role.GOLD)}
    opened = open_model(model)
    picked = suggestions(opened, log, rows, known, language or opened.spec.language)
    return attach(picked, bot=Bot().with_files([*log.files, *files_of(splits.values())]))


def keep_validation_errors(
    folder: Path, rows: Sequence[Row], predictions: Sequence[Mapping[str, Any]]
) -> Path | None:
    """Write a run's validation errors into its folder, in place of an earlier run's.

    Returns the page, if there were rows. It holds users' text, so it is never pushed.
    """
    from ..display.evaluation import Evaluation, files_for

    page = folder / VALIDATION_PAGE
    if not rows:
        for file in files_for(page):
            file.unlink(missing_ok=True)
        return None
    examples = [Example(row, "validation") for row in rows]
    Evaluation.of("the validation rows", examples, predictions).save(page, overwrite=True)
    return page


for _verb in (check, evaluate):
    _verb.__doc__ = f"{_verb.__doc__}{Source.described(*NOT_READING)}"
