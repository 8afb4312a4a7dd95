"""Train the runs of a study that have no record yet."""

import gc
import logging
import re
import shutil
from collections.abc import Callable
from functools import partial

from ..core.errors import listing
from ..model import pretrained
from ..training.encoders import with_encoder
from ..training.run import AddCard, fit
from .analysis import comparisons
from .claiming import SCRATCH, RunQueue
from .estimating import TimeEstimate
from .grid import Grid
from .run_log import Record
from .runs import Run
from .verdict import no_variants

logger = logging.getLogger(__name__)


def run_study(
    runs: list[Run], grid: Grid, rank: int, processes: int, add_card: AddCard
) -> tuple[list[Record], list[str]]:
    """The finished runs' records, and why the others failed. A dry run gives unscored records."""
    # A warning, so that it shows in a program that has not set up logging.
    say = logger.warning if rank == 0 else logger.debug
    say("The study has %d run%s.", len(runs), "s" * (len(runs) > 1))
    if grid.dry_run:
        # What a model would write is unknown, so its runs have no rows to count.
        for run in [run for run in runs if run.recipe.source.writers]:
            say("%s: %s", run, run.requests())
        runs = [run for run in runs if not run.recipe.source.writers]
    queue = RunQueue(runs)
    waiting = queue.waiting()
    steps = sum(run.record["steps"] for run in waiting)
    say("Finished: %d. Steps to train: %s.", len(queue.runs) - len(waiting), f"{steps:,}")
    if idle := no_variants(comparisons([run.record for run in runs])):
        say("%s.", idle)
    if grid.dry_run:
        return [run.record for run in queue.runs.values()], []
    if waiting:
        # An encoder that does not load is the user's to fix, not one run's failure.
        recipe = with_encoder(runs[0].recipe, runs[0].gold.splits["train"])
        pretrained.load(recipe.model.model_name_or_path)
    estimate = TimeEstimate(queue, processes)
    train = partial(
        fit,
        keep_model=grid.keep_models,
        callbacks=[estimate],
        add_card=add_card,
        allow_failure=True,
    )
    for run in queue.claims(rank, processes):
        try:
            with estimate.timing(run):
                _train(run, queue, grid.keep_models, train)
        # Whatever ended this run, such as a lack of memory, may spare the next.
        except Exception as error:
            queue.failures[run.key] = f"{run}: {str(error) or type(error).__name__}"
            logger.error("Failed: %s", queue.failures[run.key])
        # A Trainer is full of reference cycles, and holds gigabytes.
        gc.collect()
    finished = queue.finished()
    failures = [cause for key, cause in queue.failures.items() if key not in finished]
    if not finished:
        raise listing(failures, "No run finished.")
    return list(finished.values()), failures


def _train(run: Run, queue: RunQueue, keep_model: bool, train: Callable[..., Record]) -> None:
    name = re.sub(r"[^\w.+]+", "-", f"{run} {run.record['precision']}").strip(".-")[-100:]
    place = f"models/{name}-{run.key[:8]}" if keep_model else f"{SCRATCH}/{run.key}"
    recipe = run.recipe.changed(output_dir=str(queue.folder / place), overwrite=True)
    logger.info("Training %s.", run)
    ready = run.rows()
    metrics = train(recipe, ready.splits, run.record["corpus"], bot=ready.bot)
    keep_model = keep_model and not metrics.get("learnt_nothing")
    queue.add(run.record | metrics | ({"model": place} if keep_model else {}))
    if not keep_model:
        shutil.rmtree(queue.folder / place)
