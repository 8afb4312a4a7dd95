"""What a release promised: its stored files open whole, and its seeds give the same variants."""

import json
import shutil
from pathlib import Path

import datasets
import pytest
from support import ROOT, run_rows

import nluaug_hf as nlu
from nluaug_hf.core.files import digest
from nluaug_hf.data.training_rows import scorable
from nluaug_hf.generation.silver import mark_of, writer_of

STORED = ROOT / "tests/stored"
# Saved without the rows that have slot attributes, which these formats cannot hold.
PLAIN = ("conll", "seq", "massive", "clu", "dialogflow", "doccano", "label_studio")
SETS = [
    path
    for path in sorted(STORED.glob("*/sets/*"))
    if path.name != "arrow" and not path.name.endswith("provenance.json")
]


def stored_json(version, name):
    return json.loads((STORED / version / name).read_text("utf-8"))


@pytest.fixture(params=["version_1", "version_2"])
def version(request, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(STORED / request.param, tmp_path / "stored"))
    return request.param


@pytest.mark.parametrize("path", SETS, ids=lambda path: f"{path.parents[1].name}-{path.name}")
def test_sets_keep_every_column(path):
    rows = stored_json(path.parents[1].name, "rows.json")
    if any(name in path.name for name in PLAIN):
        rows = [row for row in rows if not row.pop("slot_attributes")]
    assert nlu.load_dataset(path)["train"].to_list() == rows


def test_a_set_from_save_to_disk_gets_its_bot(version):
    rows = datasets.load_from_disk("sets/arrow")
    assert rows.to_list() == stored_json(version, "rows.json")
    # Only version 1 stored the bot with the rows.
    more = nlu.augment(rows, nlu.SlotSub(n=9), bot=None if version == "version_1" else "nlu.yml")
    assert "vai a Matera" in more["text"][:] and nlu.summary(more).originals == 5
    nlu.save(more, "out.yml")
    assert "utter_hi" in Path("out.yml").read_text()


def test_stored_variants_and_written_rows_train(version):
    rows = stored_json(version, "rows.json")
    trained = run_rows(datasets.load_from_disk("sets/arrow"), 0)["train"]
    assert [row["id"] for row in trained] == [row["id"] for row in rows]


def test_a_row_that_a_stored_id_names_as_seen_is_not_held_out():
    gold = stored_json("version_2", "rows.json")
    written = nlu.load_dataset(STORED / "version_2/written.csv")["train"].to_list()
    assert {writer_of(row) for row in written} == {"writer"}
    (free,) = scorable([*gold, *written])
    for seen in (mark_of(gold[free]), "all"):
        named = written[0] | {"id": f"{written[0]['id']}:{seen}"}
        assert not scorable([*gold, named])


def assert_within(old, new, tolerance):
    for name, value in old.items():
        if name == "slots":
            for pair in zip(value, new[name], strict=True):
                assert_within(*pair, tolerance)
        else:
            assert new[name] == pytest.approx(value, abs=tolerance)


def test_a_model_predicts_as_it_did(version):
    predict = nlu.pipeline("model")
    for old in stored_json(version, "predictions.json"):
        assert_within(old, predict(old["text"]), 1e-5)


def test_an_export_predicts_as_it_did():
    predict = nlu.Predictor(STORED / "version_2/export")
    for old in stored_json("version_2", "export_predictions.json"):
        # 8-bit arithmetic differs a little from one processor to another.
        assert_within(old, predict(old["text"]), 0.02)


def test_a_model_can_be_pushed_exported_and_trained_further(version, server):
    nlu.push_to_hub("model", f"me/{version}")
    assert "model.safetensors" in server.repos["model", f"me/{version}"].files
    nlu.export("model", "again")
    assert nlu.Predictor("again")("lascia stare")["intent"] == "deny"
    options = {"model_name_or_path": "model", "max_steps": 3}
    assert nlu.train(recipe="recipe.yaml", output_dir="further", **options)["steps"] == 3


def test_a_recipe_trains(version):
    assert nlu.train(recipe="recipe.yaml", output_dir="again", max_steps=3)["steps"] == 3


def test_a_study_opens(version):
    records = [json.loads(line) for line in Path("study/runs.jsonl").read_text().splitlines()]
    assert nlu.report("study").records == records


@pytest.mark.parametrize("version", ["version_2"], indirect=True)
def test_a_studys_runs_count_as_finished(version):
    records = nlu.report("study").records
    options = {"model_name_or_path": "encoder", "folds": 2, "max_steps": 2, "bf16": False}
    # What naming an encoder meant in that version.
    options |= {"recipe": "mbert", "normalize_text": False, "linear_head": False}
    again = nlu.compare(
        "nlu.yml", language="it", output_dir="study", validation_fraction=0, **options
    )
    # Today's `auto` makes other variants, so its runs are new ones.
    baselines = [record for record in records if record["augmentation"] == "none"]
    assert baselines and all(record in again.records for record in baselines)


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
    operation = nlu.Auto(habits=False) if name == "auto" else name
    rows = nlu.load_dataset("demo", augmentation=operation, train_fraction=0.5, seed=3)["train"]
    unstamped = [row | {"id": row["id"].partition("@")[0]} for row in rows]
    assert digest(unstamped)[:12] == expected
