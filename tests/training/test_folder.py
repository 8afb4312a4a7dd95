import shutil
from types import SimpleNamespace

import pytest
import torch
from safetensors import SafetensorError
from support import kill

import nluaug_hf as nlu
from nluaug_hf.model import JointModel
from nluaug_hf.training import data, run
from nluaug_hf.training.run import Run


def leave_free(monkeypatch, size):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=size))


@pytest.mark.parametrize("second", [{}, {"seed": 1}, {"seed": 1, "overwrite": True}])
def test_a_second_run_into_a_folder_is_refused(second, quick, tmp_path, monkeypatch):
    real = Run.save

    def save_after_a_second_run(*args):
        with pytest.raises(nlu.UsageError, match="Another run is training into"):
            nlu.train("demo", output_dir=tmp_path, **quick | second)
        real(*args)

    monkeypatch.setattr(Run, "save", save_after_a_second_run)
    nlu.train("demo", output_dir=tmp_path, **quick)
    assert nlu.pipeline(tmp_path)("ciao")["intent"] and not list(tmp_path.glob(".*"))


def test_a_model_that_appears_while_the_rows_are_prepared_is_kept(quick, tmp_path, monkeypatch):
    real = run.fit

    def fit_after_another_run(*args, **kwargs):
        (tmp_path / "config.json").write_text("theirs")
        return real(*args, **kwargs)

    monkeypatch.setattr(run, "fit", fit_after_another_run)
    with pytest.raises(nlu.UsageError, match="already exists"):
        nlu.train("demo", output_dir=tmp_path, **quick)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["theirs"]


def test_a_taken_folder_is_refused_before_any_augmenting(trained, quick, monkeypatch):
    kill(monkeypatch, data, "ready_for_run", 1)
    with pytest.raises(nlu.UsageError, match="already exists"):
        nlu.train("demo", output_dir=trained[0], **quick)


def test_a_disk_with_no_room_for_the_model_is_refused_before_training(
    demo, quick, tmp_path, monkeypatch
):
    leave_free(monkeypatch, 1000)
    with pytest.raises(nlu.UsageError, match="The model needs"):
        nlu.train(demo, output_dir=tmp_path, **quick)


@pytest.mark.parametrize(
    ("owner", "method", "error"),
    [
        (JointModel, "save_pretrained", SafetensorError("No space left on device (os error 28)")),
        (torch, "save", RuntimeError("unexpected pos 704 vs 598")),
    ],
    ids=["safetensors", "torch"],
)
def test_a_disk_that_fills_up_is_named(owner, method, error, demo, quick, tmp_path, monkeypatch):
    options = quick | {"output_dir": tmp_path, "save_steps": 2}
    with monkeypatch.context() as patch:

        def fill(*args, **kwargs):
            leave_free(patch, 0)
            raise error

        patch.setattr(owner, method, fill)
        with pytest.raises(nlu.UsageError, match="the disk is full"):
            nlu.train(demo, **options)
    assert nlu.train(demo, **options)["steps"] == 4
