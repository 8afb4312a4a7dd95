"""`compare`: does an augmentation help this data?"""

import logging
from typing import TYPE_CHECKING, Any

from ..core.errors import listing
from ..core.files import StrPath
from .processes import on_its_own

if TYPE_CHECKING:
    from ..display.reporting import Report

logger = logging.getLogger(__name__)


def compare(data: Any = None, *, recipe: StrPath | None = None, **settings: Any) -> "Report":
    """Train with and without each augmentation on the same samples, and return the report.

    `data` is a corpus name, a path or a DatasetDict, or a list of these. `settings` are the grid
    (`augmentations`, `n`, `train_fractions`, `seeds`, `folds`) and anything that `train` takes.
    `output_dir` gets `runs.jsonl` and `report.html`. The same call again trains what is missing.
    """
    with on_its_own() as (rank, processes):
        # Only now, since torch must not see the other processes' devices.
        from ..api.training import add_model_card
        from ..display.reporting import PAGE, Report, refuse_foreign_page
        from ..model import pretrained
        from ..training.recipe import read_settings
        from .grid import KEYS, grid_from
        from .planning import plan_runs
        from .running import Runner

        overrides = settings if data is None else settings | {"datasets": data}
        grid = grid_from(_with_overrides(read_settings(recipe, overrides, KEYS), settings))
        runs = plan_runs(grid)
        folder = runs[0].recipe.output_dir
        refuse_foreign_page(folder / PAGE, runs[0].recipe.running.overwrite)
        say = logger.warning if rank == 0 else logger.debug
        say("The study has %d run%s.", len(runs), "s" * (len(runs) > 1))
        runs = list({run.record["key"]: run for run in runs}.values())
        runner = Runner(runs, folder, grid.keep_models, processes, add_model_card)
        waiting = runner.waiting()
        steps = sum(run.record["steps"] for run in waiting)
        say("Finished: %d. Steps to train: %s.", len(runs) - len(waiting), f"{steps:,}")
        if grid.dry_run:
            return Report([run.record for run in runs])

        if waiting:
            # An encoder that does not load is the user's to fix, not one run's failure.
            pretrained.load(runs[0].recipe.model.model_name_or_path)
            runner.run_all(rank)
        records = runner.records()
        failures = [cause for key, cause in runner.failures.items() if key not in records]
        finished = [records[key] for run in runs if (key := run.record["key"]) in records]
        if not finished:
            raise listing(failures, "No run finished.")
        report = Report(finished, failures)
        if rank == 0:
            report.save(folder / PAGE, overwrite=True)
        return report


def _with_overrides(merged: dict[str, Any], given: dict[str, Any]) -> dict[str, Any]:
    """One augmentation or share from the caller replaces the recipe's list of them."""
    for single in ("dataset", "augmentation", "train_fraction"):
        if single in given and f"{single}s" not in given:
            merged[f"{single}s"] = given[single]
    return merged
