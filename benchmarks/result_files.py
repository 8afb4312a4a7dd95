"""Benchmark results, one JSON line each, so that a long benchmark can be resumed."""

import json
from pathlib import Path

FOLDER = Path(__file__).parent / "results"


def read(name):
    path = FOLDER / f"{name}.jsonl"
    return [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []


def has(name, key):
    return any(key.items() <= record.items() for record in read(name))


def add(name, record):
    line = json.dumps({k: round(v, 4) if isinstance(v, float) else v for k, v in record.items()})
    print(line, flush=True)
    with (FOLDER / f"{name}.jsonl").open("a") as file:
        file.write(line + "\n")


def replace(name, records):
    (FOLDER / f"{name}.jsonl").unlink(missing_ok=True)
    for record in records:
        add(name, record)
