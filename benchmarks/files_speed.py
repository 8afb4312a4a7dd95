"""The time and memory of saving and loading 100,000 rows, beside those of another version.

python benchmarks/files_speed.py --data-dir MASSIVE --released-python OTHER/.venv/bin/python

Run it on Linux, on a quiet machine. The rows are MASSIVE Italian with its Slot-Sub variants. Each
version loads the file that it saved, with an empty cache; `typed` is a CSV of text and intent
alone. Each measurement gets its own process, the versions take turns, and the fastest run counts.
Memory is the peak above what the process held before the call.
"""

import argparse
import csv
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import datasets
import result_files

import nluaug_hf as nlu

ROWS = 100_000
FILES = {
    "typed": None,
    "csv": "rows.csv",
    "jsonl": "rows.jsonl",
    "parquet": "rows.parquet",
    "rasa": "rows.yml",
    "conll": "rows.conll",
    "seq": "rows",
    "massive": "rows.jsonl",
}
datasets.disable_progress_bars()


def memory_mb(field):
    status = dict(line.split(":") for line in Path("/proc/self/status").read_text().splitlines())
    return int(status[field].split()[0]) / 1024


def measure(action, format, path, source):
    """Runs in the process of the version that is measured."""
    with tempfile.TemporaryDirectory() as cache:
        rows = datasets.Dataset.from_parquet(source, cache_dir=cache) if action == "save" else None
        # This imports what both calls need.
        nlu.save(nlu.load_dataset("demo", cache_dir=cache), Path(cache, "demo.jsonl"))
        Path("/proc/self/clear_refs").write_text("5")
        before, wall, cpu = memory_mb("VmRSS"), time.perf_counter(), time.process_time()
        if action == "save":
            nlu.save(rows, path, format=format, overwrite=True)
        else:
            assert len(nlu.load_dataset(path, cache_dir=cache)["train"]) == ROWS
        seconds, cpu_seconds = time.perf_counter() - wall, time.process_time() - cpu
        print(json.dumps([cpu_seconds, seconds, memory_mb("VmHWM") - before]))


def write_inputs(data_dir, folder):
    from nluaug_hf.formats import markup

    options = {"language": "it", "data_dir": data_dir, "cache_dir": folder}
    rows = nlu.load_dataset("massive", augmentation=nlu.SlotSub(n=14), **options)["train"].take(
        ROWS
    )
    rows.to_parquet(folder / "source.parquet")
    with (folder / "typed.csv").open("w", encoding="utf-8", newline="") as file:
        typed = ((markup.render(row, markup.as_link), row["intent"]) for row in rows)
        csv.writer(file).writerows([("text", "intent"), *typed])


def compare(pythons, action, format, folder, repeats):
    runs = {version: [] for version in pythons}
    for _ in range(repeats):
        for version, python in pythons.items():
            name = FILES[format]
            path = folder / version / format / name if name else folder / "typed.csv"
            call = [action, format, path, folder / "source.parquet"]
            done = subprocess.run(
                [python, __file__, "--measure", *call], stdout=subprocess.PIPE, check=True
            )
            runs[version].append(json.loads(done.stdout))
    record = {"action": action, "format": format}
    for version, measured in runs.items():
        names = (f"{version}_{name}" for name in ("cpu_seconds", "seconds", "memory_mb"))
        record |= {name: round(value, 2) for name, value in zip(names, min(measured), strict=True)}
    return record | {"time_ratio": record["now_cpu_seconds"] / record["released_cpu_seconds"]}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir", help="a folder with MASSIVE's it-IT.jsonl")
    parser.add_argument("--released-python", help="the Python that has the other version")
    parser.add_argument("--formats", nargs="+", choices=FILES, default=list(FILES))
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--measure", nargs=4, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.measure:
        return measure(*arguments.measure)
    if not arguments.released_python:
        parser.error("--released-python is required")
    pythons = {"released": arguments.released_python, "now": sys.executable}
    with tempfile.TemporaryDirectory() as scratch:
        write_inputs(arguments.data_dir, Path(scratch))
        records = [
            compare(pythons, action, format, Path(scratch), arguments.repeats)
            for format in arguments.formats
            for action in (("save", "load") if FILES[format] else ("load",))
        ]
    others = [r for r in result_files.read("files_speed") if r["format"] not in arguments.formats]
    return result_files.replace("files_speed", others + records)


if __name__ == "__main__":
    main()
