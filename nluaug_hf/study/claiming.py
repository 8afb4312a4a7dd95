"""Which process trains which run. Any number of processes can share one study's folder."""

from collections.abc import Iterator
from contextlib import suppress

from filelock import FileLock, Timeout

from .run_log import FILE, Record, add_record, read_records
from .runs import Run

SCRATCH = ".unfinished"


class RunQueue:
    """Whoever holds a run's lock trains it. A kill frees the lock, and leaves a checkpoint."""

    def __init__(self, runs: list[Run]) -> None:
        self.runs, self.folder = {run.key: run for run in runs}, runs[0].recipe.output_dir
        self.failures: dict[str, str] = {}

    def finished(self) -> dict[str, Record]:
        records = {
            # An older record may spell the same settings otherwise.
            run.key: record | {"settings": run.record["settings"]}
            for record in read_records(self.folder / FILE)
            if (run := self.runs.get(record.get("key", ""))) and run.is_finished_in(record)
        }
        return {key: records[key] for key in self.runs if key in records}

    def waiting(self) -> list[Run]:
        ended = self.finished().keys() | self.failures.keys()
        return [run for key, run in self.runs.items() if key not in ended]

    def claims(self, rank: int, processes: int) -> Iterator[Run]:
        """First this process's share, then what is free, then wait for the others' last runs."""
        for first, step, wait in ((rank, processes, False), (0, 1, False), (0, 1, True)):
            for run in self.waiting()[first::step]:
                lock = FileLock(self.folder / SCRATCH / f"{run.key}.lock")
                with suppress(Timeout), lock.acquire(blocking=wait, poll_interval=1):
                    if run.key not in self.finished():
                        yield run

    def add(self, record: Record) -> None:
        with FileLock(self.folder / SCRATCH / "records.lock"):
            add_record(self.folder / FILE, record)
