import os
from typing import Annotated, Any

from typer import Argument, Option

import nluaug_hf as nlu

from ..core.errors import UsageError
from ._arguments import SOURCE
from ._command import Command, with_flags_of
from ._flags import SEVERAL, SOURCE_HELP, Recipe, given, items


class Flags(Command):
    takes_recipe_keys = True

    def is_recipe_switch(self, name: str) -> bool:
        from ..study.processes import on_its_own

        # Looking it up imports torch, which must see this process's device alone.
        with on_its_own():
            return super().is_recipe_switch(name)


def _axis(help: str, *spellings: str) -> Any:
    return Option(*spellings, help=help, metavar=SEVERAL)


Axis = list[str] | None


@with_flags_of("study.grid.Grid", SOURCE, without=("datasets", "augmentation", "train_fraction"))
def compare(
    source: Annotated[list[str] | None, Argument(help=SOURCE_HELP)] = None,
    output_dir: Annotated[str | None, Option(help="For runs.jsonl and report.html.")] = None,
    recipe: Recipe = None,
    augmentations: Annotated[
        Axis,
        _axis("Each is compared with none (the recipe's).", "--augmentations", "--augmentation"),
    ] = None,
    n: Annotated[Axis, _axis("Variants per row, chosen among on validation data: 2,5,10.")] = None,
    train_fractions: Annotated[
        Axis,
        _axis("Shares of the training rows: 0.1,0.2.", "--train-fractions", "--train-fraction"),
    ] = None,
    seeds: Annotated[Axis, _axis("How many, or which: 0,3,7 (enough for a verdict).")] = None,
    **settings: Any,
) -> None:
    """Train with and without augmentation, and say whether it helps.

    Any flag of `nluaug train` works too. The same command again resumes the study.
    """
    count = int(seeds[0]) if seeds and len(seeds) == 1 and seeds[0].isdecimal() else None
    settings |= given(
        augmentations=items(augmentations),
        n=items(n),
        train_fractions=items(train_fractions),
        seeds=items(seeds) if count is None else count,
        output_dir=output_dir,
    )
    study = nlu.compare(source or None, recipe=recipe, **settings)
    if os.environ.get("RANK", "0") == "0":
        print(study.text())
    if study.failures:
        raise UsageError(f"{len(study.failures)} of the runs failed. Run this again to retry them.")
