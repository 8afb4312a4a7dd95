"""The time and memory of saving and loading rows in each format, beside another version's.

The rows are MASSIVE Italian with its Slot-Sub variants. Each version loads the file that it saved,
with an empty cache; `typed` is a CSV of text and intent alone. The versions take turns.
"""

import csv
import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import datasets

import nluaug_hf as nlu
from nluaug_hf.formats import markup

SUFFIXES = {"typed": ".csv", "rasa": ".yml", "seq": "", "massive": ".jsonl"}
FORMATS = ["typed", "csv", "jsonl", "parquet", "rasa", "conll", "seq", "massive"]


def used_by(format, source):
    """Runs as a script, in the Python of the version that is measured."""
    from harness import meter

    with TemporaryDirectory() as cache:
        rows = datasets.Dataset.from_parquet(source, cache_dir=cache)
        path = Path(cache, "rows" + SUFFIXES.get(format, f".{format}"))
        # This imports what both calls need.
        nlu.save(nlu.load_dataset("demo", cache_dir=cache), Path(cache, "demo.jsonl"))
        with meter() as saving:
            if format == "typed":
                typed = ((markup.render(row, markup.as_link), row["intent"]) for row in rows)
                with path.open("w", encoding="utf-8", newline="") as file:
                    csv.writer(file).writerows([("text", "intent"), *typed])
            else:
                nlu.save(rows, path, format=format)
        with meter() as loading:
            assert len(nlu.load_dataset(path, cache_dir=cache)["train"]) == len(rows)
    return {"load": loading} | ({} if format == "typed" else {"save": saving})


def main(other_python: str, rows: int = 50_000):
    from .corpora import located
    from .harness import WORK, Results

    name, options = located("massive-it")
    data = nlu.load_dataset(name, augmentation=nlu.SlotSub(n=14), **options)["train"]
    data.take(rows).to_parquet(source := WORK / "files_speed.parquet")

    def measure(rows, format, version):
        python = sys.executable if version == "this" else other_python
        return json.loads(subprocess.check_output([python, __file__, format, source]))

    Results("files_speed").fill(measure, rows=[rows], format=FORMATS, version=["other", "this"])


if __name__ == "__main__":
    print(json.dumps(used_by(*sys.argv[1:])))
