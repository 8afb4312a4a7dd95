import os
from typing import Annotated, Any

from typer import Argument, Option

import nluaug_hf as nlu

from ..display.scores import scores_text
from ._arguments import SOURCE
from ._command import Command, with_flags_of
from ._flags import SOURCE_HELP, N, Recipe, Values, given, pairs, with_operations


class Flags(Command):
    takes_recipe_keys = True


@with_flags_of(SOURCE)
def train(
    source: Annotated[str | None, Argument(help=SOURCE_HELP)] = None,
    output_dir: Annotated[str | None, Option(help="The folder for the model.")] = None,
    recipe: Recipe = None,
    model_name_or_path: Annotated[str | None, Option(help="The encoder (a MiniLM).")] = None,
    overwrite: Annotated[bool | None, Option("--overwrite", help="Replace a model.")] = None,
    slot_types: Annotated[str | None, Option(help="Slots to resolve: when=time,n=number.")] = None,
    n: N = None,
    values: Values = None,
    **settings: Any,
) -> None:
    """Train a joint model, save it and score it.

    Any other recipe key or TrainingArguments field is a flag too: --max-steps 400.
    """
    if n is not None or values is not None:
        from ..training.recipe import read_settings

        of_recipe = read_settings(recipe, {}).get("augmentation")
        settings = with_operations(settings, of_recipe, n, values)
    settings |= given(
        output_dir=output_dir, model_name_or_path=model_name_or_path, overwrite=overwrite
    )
    settings |= given(slot_types=pairs(slot_types))
    metrics = nlu.train(source, recipe=recipe, **settings)
    if os.environ.get("RANK", "0") == "0":
        print(scores_text(metrics))
