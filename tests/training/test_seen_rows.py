"""A model records the rows that it trained on, so that later scores stay honest."""

import json
import shutil

import pytest
from support import run_rows

import nluaug_hf as nlu
from nluaug_hf.cli import main
from nluaug_hf.core.digests import digest_of
from nluaug_hf.core.rows import is_gold
from nluaug_hf.shipping.sample import DIGESTS_FILE, read_digests, signature_of, write_digests


def as_labelled(rows):
    return rows.map(lambda row: {"augmentation": "label"})


def test_labelled_copies_of_test_rows_count_as_repeats(demo, quick, tmp_path):
    logs = as_labelled(demo["test"].take(30))
    nlu.train(demo["train"], extra=logs, output_dir=tmp_path / "model", **quick)
    nlu.export(tmp_path / "model", tmp_path / "export")
    for name in ("model", "export"):
        assert "flatter the scores: 30." in nlu.evaluate(tmp_path / name, demo["test"]).text()
        assert DIGESTS_FILE not in json.loads((tmp_path / name / "run.json").read_text())["files"]


def test_a_further_run_holds_out_only_rows_that_the_first_did_not_see(demo, quick, tmp_path):
    first = demo["train"].take(100)
    nlu.train(first, output_dir=tmp_path / "first", validation_fraction=0, **quick)
    further = quick | {"model_name_or_path": tmp_path / "first", "seed": 1}
    held = run_rows(demo["train"], **further)["validation"]
    assert held and set(map(digest_of, first)).isdisjoint(map(digest_of, held))
    data = {"train": demo["validation"], "validation": demo["train"].take(120)}
    metrics = nlu.train(data, output_dir=tmp_path / "second", **further)
    assert metrics["validation_repeated_rows"] == 100
    assert read_digests(tmp_path / "first") < read_digests(tmp_path / "second")


def test_a_first_model_with_no_record_is_pointed_out(trained, quick, tmp_path, caplog):
    first = shutil.copytree(trained[0], tmp_path / "first")
    (first / DIGESTS_FILE).unlink()
    nlu.train("demo", output_dir=tmp_path / "second", **quick | {"model_name_or_path": first})
    assert "has no record of its training rows" in caplog.text


@pytest.mark.parametrize("name", ["labels.csv", "labels.jsonl"])
def test_no_row_that_a_teacher_trained_on_is_held_out(name, trained, demo, tmp_path, caplog):
    texts = demo["validation"]["text"][:]
    assert main(["predict", str(trained[0]), *texts, "--output", str(tmp_path / name)]) == 0
    rows = run_rows(demo["train"], extra=tmp_path / name, seed=1)
    assert list(rows) == ["train"] and len(rows["train"]) == 248
    assert "Nothing is scored" in caplog.text
    assert all(map(is_gold, run_rows(nlu.split(demo["train"]), extra=tmp_path / name)["train"]))


def test_a_student_is_scored_on_the_rows_that_its_teacher_held_out(demo, tmp_path):
    teachers = run_rows(demo["train"])
    write_digests(tmp_path, teachers["train"])
    sign = signature_of(str(tmp_path))
    labels = as_labelled(demo["validation"]).map(lambda row: {"id": sign(row)})
    assert run_rows(demo["train"], extra=labels, seed=1)["validation"] == teachers["validation"]


def test_silver_rows_alone_train_and_nothing_is_scored(demo, quick, tmp_path, caplog):
    nlu.save(as_labelled(demo["train"]), tmp_path / "written.csv")
    metrics = nlu.train(tmp_path / "written.csv", output_dir=tmp_path / "model", **quick)
    assert "validation_rows" not in metrics and "Nothing is scored" in caplog.text
    assert nlu.pipeline(tmp_path / "model")("ciao")["intent"]


def test_a_model_and_an_evaluation_may_lie_in_the_datas_folder(trained, demo, tmp_path):
    nlu.save(demo["train"], tmp_path / "nlu.csv")
    shutil.copytree(trained[0], tmp_path / "model")
    nlu.evaluate(trained[0], "demo").save(tmp_path / "evaluation.html")
    assert {name: len(rows) for name, rows in nlu.load_dataset(tmp_path).items()} == {"train": 200}
