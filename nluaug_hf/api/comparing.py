"""`compare` and `report`: does an augmentation help this data?"""

from pathlib import Path
from typing import Any

from ..core.errors import DataError
from ..core.files import StrPath
from ..display.reporting import PAGE, Report, check_page
from ..study.grid import Grid
from ..study.processes import on_its_own
from ..study.run_log import read_records, record_files


def compare(data: Any = None, *, recipe: StrPath | None = None, **settings: Any) -> Report:
    """Train with and without each augmentation on the same samples, and return the report.

    `output_dir` gets `runs.jsonl` and `report.html`. The same call again trains what is missing.

    Args:
        data: A corpus name, a path or a DatasetDict, or a list of these.
        recipe: A YAML file of settings, or the name of a shipped one.
        **settings: Anything that `train` takes, for every run, and the axes of the grid below."""
    with on_its_own() as (rank, processes):
        # Imported only now, since torch must not see the other processes' devices.
        from ..study.planning import plan_study
        from ..study.running import run_study
        from ..training.recipe import read_settings
        from .training import add_model_card

        # Before planning, which parses and augments in order to count each run's steps.
        asked = read_settings(recipe, settings, Grid.model_fields)
        if folder := asked.get("output_dir"):
            check_page(Path(folder).expanduser() / PAGE, bool(asked.get("overwrite")))
        grid, runs = plan_study(recipe, settings if data is None else settings | {"datasets": data})
        result = Report(*run_study(runs, grid, rank, processes, add_model_card))
    if rank == 0 and not grid.dry_run:
        result.save(runs[0].recipe.output_dir / PAGE, overwrite=True)
    return result


compare.__doc__ = f"{compare.__doc__}{Grid.described('datasets')}"


def report(*studies: StrPath) -> Report:
    """The report on all finished runs of one or more studies. It trains nothing.

    Args:
        *studies: Folders that `compare` wrote, or their `runs.jsonl` files.
    """
    records = []
    for path in record_files(studies):
        if not (found := read_records(path)):
            raise DataError(f"{path}: {'no finished runs' if path.exists() else 'no such file'}")
        records += found
    return Report(records)
