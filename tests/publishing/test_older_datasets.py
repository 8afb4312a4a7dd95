"""What we write loads in `datasets` 3, which knows no `List` feature.

To try the real thing, set DATASETS_3_PYTHON to the Python of an environment with datasets 3.6.
"""

import io
import json
import os
import subprocess

import pyarrow.parquet as pq
import pytest
from datasets import ClassLabel, List
from support import write

import nluaug_hf as nlu

OLDER = os.environ.get("DATASETS_3_PYTHON")
BOT = """nlu:
- intent: go
  examples: |
    - da [Roma]{"entity": "city", "role": "from"} a [Bari](city)
    - ciao
"""


@pytest.fixture(params=["trees", "roles", "class labels"])
def rows(request, demo, tmp_path):
    if request.param == "roles":
        return nlu.load_dataset(write(tmp_path / "nlu.yml", BOT))["train"]
    rows = demo["train"].select(range(5))
    if request.param == "class labels":
        tags = sorted({tag for row in demo["train"] for tag in row["slots"]})
        rows = rows.cast_column("slots", List(ClassLabel(names=tags))).class_encode_column("intent")
    return rows


def publish(rows, folder):
    nlu.save(rows, folder / "set")
    nlu.save(rows, folder / "one.parquet")
    nlu.push_to_hub(rows, "me/older")


def test_no_file_names_the_list_feature(rows, server, tmp_path):
    publish(rows, tmp_path)
    pushed = io.BytesIO(server.repos["dataset", "me/older"].files["default/train.parquet"])
    for file in (tmp_path / "set/train.parquet", tmp_path / "one.parquet", pushed):
        assert b'"List"' not in (pq.read_schema(file).metadata or {}).get(b"huggingface", b"")
    assert pq.read_table(pushed).to_pylist() == rows.to_list()


@pytest.mark.skipif(not OLDER, reason="DATASETS_3_PYTHON is not set")
def test_version_3_reads_the_same_rows(rows, server, tmp_path):
    publish(rows, tmp_path)
    script = """
import json, datasets
assert datasets.__version__.startswith("3.")
datasets.config.USE_PARQUET_EXPORT = False
print(json.dumps([
    datasets.load_dataset("./set")["train"].to_list(),
    datasets.load_dataset("me/older")["train"].to_list(),
    datasets.Dataset.from_parquet("one.parquet").to_list(),
]))
"""
    environment = os.environ | {"HF_HOME": str(tmp_path / "home")}
    done = subprocess.run(
        [OLDER, "-c", script], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    folder, pushed, single = json.loads(done.stdout)
    assert folder == pushed == rows.to_list()
    assert single == pq.read_table(tmp_path / "one.parquet").to_pylist()
    assert [row["tokens"] for row in single] == rows["tokens"]
