"""`train`: one run, from data to a saved model with its card.

torch takes seconds to load, so it is imported only once the data has been found.
"""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..core.files import StrPath
from ..corpora import CORPORA, own_path

if TYPE_CHECKING:
    from ..data.bot import Loaded
    from ..training.recipe import Recipe
    from ..training.run import Run

logger = logging.getLogger(__name__)


def train(
    data: Any = None, *, recipe: StrPath | None = None, callbacks: Sequence = (), **settings: Any
) -> dict[str, Any]:
    """Train a joint model, save it and return its metrics. A killed call resumes if repeated.

    Args:
        data: A DatasetDict, a Dataset, a corpus name or a path. By default the recipe's `dataset`.
        recipe: A YAML file of settings, or a shipped recipe's name, such as "mbert".
        callbacks: `transformers.TrainerCallback`s for the Trainer.
        **settings: These override the recipe: `output_dir` (required), the keys in
            docs/training.md, the options of `load_dataset` and the fields of `TrainingArguments`.
    """
    # A recipe of the user's own may say where the data is.
    may_move = settings.get("data_dir") or (recipe and Path(recipe).expanduser().is_file())
    if isinstance(data, str | Path) and data not in CORPORA and not may_move:
        own_path(data, None)

    from ..training.arguments import training_arguments
    from ..training.recipe import load_recipe
    from ..training.run import fit, on_main_process
    from ..training.run_facts import source_of

    plan = load_recipe(recipe, settings)
    ready, is_held_out = on_main_process(training_arguments(plan)[0], _prepare, data, plan)
    return fit(
        plan,
        ready.splits,
        source_of(data, plan),
        bot=ready.bot,
        learn_validation=is_held_out,
        callbacks=callbacks,
        add_card=add_model_card,
        on_saved=_keep_errors,
    )


def _prepare(data: Any, recipe: "Recipe") -> tuple["Loaded", bool]:
    """The run's rows, and whether any validation rows among them were training rows."""
    from ..training.data import load_splits, ready_for_run
    from ..training.encoders import fine_tunes
    from ..training.folder import refuse_taken

    loaded = load_splits(data, recipe)
    # Before parsing, augmenting or generating, which can take time and money.
    refuse_taken(recipe.output_dir, recipe.running.overwrite)
    if not fine_tunes(recipe, loaded.splits.get("train", [])):
        # A linear head is cross-validated instead.
        recipe = recipe.changed(validation_fraction=0)
    return ready_for_run(loaded, recipe), "validation" not in loaded.splits


def _keep_errors(run: "Run") -> None:
    from .diagnosing import keep_validation_errors

    rows = run.scored["validation"].rows if "validation" in run.scored else []
    if page := keep_validation_errors(run.recipe.output_dir, rows, run.best.predictions):
        logger.info("The errors on the validation rows are in %s", page)


def add_model_card(draft: Path, folder: Path) -> None:
    """Write a card into the draft of `folder`, keeping the user's words from an earlier one."""
    from ..publishing.card_text import CARD, card_in
    from ..publishing.model_card import model_card

    (draft / CARD).write_text(model_card(draft, folder.name, card_in(folder)), encoding="utf-8")
