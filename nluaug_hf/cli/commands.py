"""What each `nluaug` command does. Each imports only what it needs."""

import json
import os
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import nluaug_hf as nlu

from ..core.errors import DataError, UsageError, listing
from ..core.files import refuse_existing, staged
from ..core.typed_yaml import parse_yaml
from ..display.terminal import printable, wants_colour


def python_options(arguments: dict[str, Any]) -> dict[str, Any]:
    """Flags as the Python functions take them."""
    options = {}
    for name, value in arguments.items():
        if name.startswith("setting:"):
            name = name.removeprefix("setting:")
            value = parse_yaml(value, f"--{name}")
        elif name == "augmentation" or name.startswith("list:"):
            name = name.removeprefix("list:")
            is_count = name == "seeds" and len(value) == 1 and value[0].isdecimal()
            value = int(value[0]) if is_count else _items(value, f"--{name}")
        elif name == "columns":
            value = _columns(value)
        options[name] = value
    if not sys.stderr.isatty():
        # Bars are noise in a log, and would bury an error's message.
        for name in ("HF_DATASETS_DISABLE_PROGRESS_BARS", "HF_HUB_DISABLE_PROGRESS_BARS"):
            os.environ.setdefault(name, "1")
    return options


def _items(texts: list[str], flag: str) -> list[Any]:
    lists = (text if text.lstrip().startswith("[") else f"[{text}]" for text in texts)
    return [item for text in lists for item in parse_yaml(text, flag)]


def _columns(text: str) -> Any:
    if text.lstrip().startswith("{"):
        return parse_yaml(text, "--columns")
    pairs = [pair.partition("=") for pair in text.split(",")]
    if not all(column for _, _, column in pairs):
        raise UsageError(f"--columns takes pairs such as text=frase,intent=classe, not {text!r}.")
    return {name.strip(): column.strip() for name, _, column in pairs}


def _with_operations(options: dict[str, Any], default: Any) -> dict[str, Any]:
    """Apply `--n`, `--values` and the command's default augmentation."""
    from ..operations import SlotSub, resolve

    options = dict(options)
    operations = resolve(options.get("augmentation", default))
    if "n" in options:
        if not operations:
            raise UsageError("--n needs an --augmentation.")
        n = options.pop("n")
        operations = [replace(operation, n=n) for operation in operations]
    if "values" in options:
        if not any(isinstance(operation, SlotSub) for operation in operations):
            raise UsageError("--values needs the --augmentation auto, slot_sub or combine.")
        values = options.pop("values")
        operations = [
            replace(operation, values=values) if isinstance(operation, SlotSub) else operation
            for operation in operations
        ]
    return options | {"augmentation": operations}


def augment(
    source: str,
    output: str,
    output_format: str | None = None,
    overwrite: bool = False,
    **options: Any,
) -> None:
    data = nlu.load_dataset(source, **_with_operations(options, "slot_sub"))
    nlu.save(data, output, format=output_format, overwrite=overwrite)
    splits = data if isinstance(data, dict) else {options["split"]: data}
    counts = ", ".join(f"{len(rows):,} {name}" for name, rows in splits.items())
    print(printable(f"Wrote {counts} rows to {output}"))


def preview(
    source: str, rows: int = 10, output: str | None = None, overwrite: bool = False, **options: Any
) -> None:
    from ..data.origin import refuse_source

    data = nlu.load_dataset(source, **_with_operations(options, "slot_sub"))
    shown = nlu.preview(data, rows=rows)
    if output is None:
        print(shown.text(colour=wants_colour()))
        return
    refuse_source(Path(output), data.values())
    _write(Path(output), shown.page(), overwrite)


def train(source: str | None = None, **settings: Any) -> None:
    if "n" in settings or "values" in settings:
        from ..training.recipe import load_recipe

        others = {
            name: value for name, value in settings.items() if name not in ("n", "values", "recipe")
        }
        settings = _with_operations(
            settings, load_recipe(settings.get("recipe"), others).augmentation
        )
    metrics = nlu.train(source, **settings)
    if os.environ.get("RANK", "0") == "0":
        from ..training.metrics import describe

        print("\n".join(map(printable, describe(metrics))))


def compare(source: list[str] | None = None, **settings: Any) -> None:
    study = nlu.compare(source or None, **settings)
    if os.environ.get("RANK", "0") == "0":
        print(study.text())
    if study.failures:
        raise UsageError(f"{len(study.failures)} of the runs failed. Run this again to retry them.")


def report(studies: list[str], output: str | None = None, overwrite: bool = False) -> None:
    from ..display.reporting import PAGE, record_files

    study, files = nlu.report(*studies), record_files(studies)
    page = Path(output) if output else files[0].with_name(PAGE)
    if page.resolve() in (file.resolve() for file in files):
        raise UsageError(f"{page} holds the records, which are never overwritten.")
    study.save(page, overwrite=overwrite)
    print(study.text(), printable(f"Wrote {page}"), sep="\n\n")


def predict(
    model: str,
    texts: list[str] | None = None,
    file: str | None = None,
    output: str | None = None,
    overwrite: bool = False,
) -> None:
    from ..model.pipeline import check_text

    texts = texts or []
    if file is None and len(texts) == 1 and _names_a_file(texts[0]):
        file = texts.pop()
    if output:
        if file and Path(output).resolve() == Path(file).resolve():
            raise UsageError(f"{output} is the input, which is never overwritten.")
        refuse_existing(Path(output), overwrite)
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
        _write(Path(output), lines, overwrite)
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
    for number, line in enumerate(read_lines(Path(file)) if file else sys.stdin, start=1):
        if line.strip():
            yield f"{file or 'standard input'}:{number}", line.rstrip("\r\n")


def push(
    source: str,
    repo_id: str,
    config_name: str | None = None,
    private: bool | None = None,
    **options: Any,
) -> None:
    from ..publishing.hub import is_model_folder

    data = (
        source
        if is_model_folder(source)
        else nlu.load_dataset(source, **_with_operations(options, None))
    )
    print(nlu.push_to_hub(data, repo_id, config_name=config_name, private=private))


def train_parser(treebanks: list[str], **options: Any) -> None:
    from ..parsing.training import train_parser

    scores = train_parser(treebanks, **options)
    print(f"UAS {scores['uas']:.1%}, LAS {scores['las']:.1%} on held-out sentences")


def _write(path: Path, text: str, overwrite: bool) -> None:
    refuse_existing(path, overwrite)
    with staged(path) as draft:
        draft.write_text(text, encoding="utf-8")
