"""What the benchmarks share: their folders, their result files and the meter."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from itertools import product
from pathlib import Path

ROOT = Path(__file__).parents[1]
DATA = Path(os.environ.get("BENCHMARK_DATA", ROOT.parent / "shared/data")).absolute()
WORK = Path(os.environ.get("BENCHMARK_WORK", ROOT / "outputs/benchmarks")).absolute()
RESULTS = Path(os.environ.get("BENCHMARK_RESULTS", ROOT / "benchmarks/results")).absolute()
NLUAUG = Path(sys.executable).with_name("nluaug")


class Results:
    """One JSON line for each measurement: the key that names it, and what was found."""

    def __init__(self, name):
        self.path = RESULTS / f"{name}.jsonl"

    def read(self, **key):
        lines = self.path.read_text("utf-8").splitlines() if self.path.exists() else []
        return [record for record in map(json.loads, lines) if key.items() <= record.items()]

    def add(self, key, found):
        line = json.dumps(key | _rounded(found), ensure_ascii=False)
        print(line, flush=True)
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self.path.open("a", encoding="utf-8") as file:
            file.write(line + "\n")

    def fill(self, measure, **axes):
        """Add `measure(**key)` for each combination of the axes' values that has no line yet."""
        for values in product(*axes.values()):
            key = dict(zip(axes, values, strict=True))
            if not self.read(**key):
                self.add(key, measure(**key))


def _rounded(value):
    if isinstance(value, dict):
        return {name: _rounded(inner) for name, inner in value.items()}
    return round(value, 4) if isinstance(value, float) else value


@contextmanager
def meter():
    """Yields a dict that gains the block's `cpu_seconds`, `seconds` and `added_mb`. Linux only.

    CPU time includes finished child processes. `added_mb` is this process's peak of memory, less
    what it held at the start.
    """
    used = {}
    Path("/proc/self/clear_refs").write_text("5")  # Resets the peak.
    held, cpu, clock = _megabytes("VmRSS"), _cpu_seconds(), time.perf_counter()
    yield used
    used["cpu_seconds"], used["seconds"] = _cpu_seconds() - cpu, time.perf_counter() - clock
    used["added_mb"] = round(_megabytes("VmHWM") - held)


def _cpu_seconds():
    return time.process_time() + os.times().children_user + os.times().children_system


def _megabytes(field):
    status = Path("/proc/self/status").read_text()
    return int(status.partition(f"{field}:")[2].split()[0]) / 1024


# Linux counts a parent's memory into its child's peak, so this small process stands between.
_BETWEEN = """
import resource, subprocess, sys
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
print(status, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024)
"""


def meter_command(*words, statuses=(0,), **options):
    """The `cpu_seconds`, `seconds` and `peak_mb` of a program, which must exit with one of
    `statuses`. `options` are those of `subprocess.run`.
    """
    with meter() as used:
        printed = subprocess.check_output([sys.executable, "-Sc", _BETWEEN, *words], **options)
    status, peak = map(int, printed.split())
    if status not in statuses:
        raise subprocess.CalledProcessError(status, words)
    return {"cpu_seconds": used["cpu_seconds"], "seconds": used["seconds"], "peak_mb": peak}
