"""What a release promised: its stored files open whole, and its seeds give the same variants."""

import json
import shutil

import datasets
import pytest
from support import ROOT

import nluaug_hf as nlu
from nluaug_hf.core.files import digest

STORED = ROOT / "tests/stored/version_1"
ROWS = json.loads((STORED / "rows.json").read_text())


@pytest.fixture
def stored(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(STORED, tmp_path / "stored"))


@pytest.mark.parametrize(
    "name", ["more.yml", "more.csv", "more.tsv", "more.jsonl", "more.parquet", "parquet"]
)
def test_sets_keep_every_column(name):
    assert nlu.load_dataset(STORED / "sets" / name)["train"].to_list() == ROWS


@pytest.mark.parametrize("name", ["more.conll", "seq", "massive.jsonl"])
def test_sets_in_formats_without_roles(name):
    plain = [dict(row) for row in ROWS if not row["slot_attributes"]]
    for row in plain:
        del row["slot_attributes"]
    assert nlu.load_dataset(STORED / "sets" / name)["train"].to_list() == plain


def test_a_set_from_save_to_disk_keeps_its_bot(tmp_path):
    rows = datasets.load_from_disk(STORED / "sets/arrow")
    assert rows.to_list() == ROWS and nlu.summary(rows).variants == len(ROWS) - 5
    assert "vai a Matera" in nlu.augment(rows, nlu.SlotSub(n=9))["text"][:]
    nlu.save(rows, tmp_path / "out.yml")
    assert "utter_hi" in (tmp_path / "out.yml").read_text()


def test_a_model_predicts_as_it_did():
    def assert_within(old, new):
        for name, value in old.items():
            if name == "slots":
                for pair in zip(value, new[name], strict=True):
                    assert_within(*pair)
            else:
                assert new[name] == pytest.approx(value, abs=1e-5)

    predict = nlu.pipeline(STORED / "model")
    for old in json.loads((STORED / "predictions.json").read_text()):
        assert_within(old, predict(old["text"]))


def test_a_model_can_be_pushed(server):
    nlu.push_to_hub(STORED / "model", "me/stored")
    assert "model.safetensors" in server.repos["model", "me/stored"].files


def test_a_recipe_trains(stored):
    assert nlu.train(recipe="recipe.yaml", output_dir="again", max_steps=3)["steps"] == 3


def test_a_study_opens_and_its_runs_count_as_finished(stored):
    records = [json.loads(line) for line in (STORED / "study/runs.jsonl").read_text().splitlines()]
    assert nlu.report("study").records == records
    options = {"model_name_or_path": "encoder", "seeds": 1, "max_steps": 2, "train_fractions": 0.1}
    assert nlu.compare("demo", output_dir="study", **options).records == records


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("auto", "9c0bad1930bb"),
        ("slot_sub", "728ed8680fcf"),
        ("crop", "d3ba872003d1"),
        ("rotate", "30e8bcb691d9"),
        ("combine", "a8aef5e62989"),
        ("repeat", "a9abd7aed980"),
    ],
)
def test_a_seed_gives_the_released_variants(name, expected):
    rows = nlu.load_dataset("demo", augmentation=name, train_fraction=0.5, seed=3)["train"]
    assert digest(rows.to_list())[:12] == expected
