"""Flags that several commands have, and their values as the Python functions take them."""

import logging
from dataclasses import replace
from typing import Annotated, Any

from typer import Argument, Option

from ..core.errors import UsageError
from ..core.typed_yaml import parse_yaml
from ..corpora import CORPORA

logger = logging.getLogger(__name__)

# As an option's metavar, this makes it take every word up to the next flag: `--seeds 0 3 7`.
SEVERAL = "X..."
SOURCE_HELP = f"A file, a folder or a corpus: {', '.join(CORPORA)}."
Data = Annotated[str, Argument(help=SOURCE_HELP)]
Overwrite = Annotated[bool, Option("--overwrite", help="Replace an existing output.")]
OutputFormat = Annotated[str | None, Option(help="The format, where the path does not tell.")]
Model = Annotated[str, Argument(help="A trained or exported model's folder, or a Hub id.")]
Threshold = Annotated[float | None, Option(help="Out of scope unless surer than this.")]
Recipe = Annotated[str | None, Option(help="A YAML file, or a shipped recipe: fast, paper, ...")]
N = Annotated[int | None, Option(help="Variants per row, for operations with no n of their own.")]
Values = Annotated[str | None, Option(help="A file or folder of your own slot values.")]


def given(**values: Any) -> dict[str, Any]:
    """Without the flags that were not typed, so that Python's or the recipe's defaults apply."""
    return {name: value for name, value in values.items() if value is not None}


def items(texts: list[str] | None) -> list[Any] | None:
    """One list from a repeated flag. Each text is YAML, with commas between its items."""
    lists = (text if text.lstrip().startswith("[") else f"[{text}]" for text in texts or [])
    return [item for text in lists for item in parse_yaml(text, text)] if texts else None


def as_yaml(text: str | None) -> Any:
    return text and parse_yaml(text, text)


def pairs(text: str | None) -> Any:
    if text is None or text.lstrip().startswith("{"):
        return as_yaml(text)
    parts = [pair.partition("=") for pair in text.split(",")]
    if not all(equals for _, equals, _ in parts):
        raise UsageError(f"Expected pairs such as text=frase,intent=classe, not {text!r}.")
    return {name.strip(): value.strip() or None for name, _, value in parts}


def with_operations(
    options: dict[str, Any], default: Any, n: int | None, values: str | None = None
) -> dict[str, Any]:
    """`options` with `--n`, `--values` and the command's `default` applied to the augmentation."""
    from ..operations import SlotSub, resolve

    augmentation = options.get("augmentation", default)
    operations = resolve(augmentation, n)
    if n is not None and not operations:
        raise UsageError("--n needs an --augmentation.")
    if n is not None and resolve(augmentation, 1) == resolve(augmentation, 2):
        logger.warning("--n changes nothing: each operation sets its own n.")
    if values is not None:
        if not any(isinstance(each, SlotSub) for each in operations):
            raise UsageError("--values needs the --augmentation auto, slot_sub or combine.")
        operations = [
            replace(each, values=values) if isinstance(each, SlotSub) else each
            for each in operations
        ]
    return options | {"augmentation": operations}
