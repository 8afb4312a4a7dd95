"""Saves that race, are killed, find no room, or could never have worked."""

import errno
import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import datasets
import pytest
from safetensors import SafetensorError
from support import Killed, kill, python, rows_of, write

import nluaug_hf as nlu
from nluaug_hf.api.saving import Destination
from nluaug_hf.core.files import staged


def splits_of(word):
    return datasets.DatasetDict({name: rows_of(f"{word} {name}") for name in ("train", "test")})


def texts(data):
    return {name: rows["text"][:] for name, rows in data.items()}


@pytest.mark.parametrize(("name", "format"), [("out.csv", None), ("out", None), ("out", "rasa")])
def test_of_two_saves_to_one_path_the_later_is_refused(name, format, tmp_path, monkeypatch):
    real = Path.mkdir

    def overtaken(path, *args, **kwargs):
        if path.name == "new":
            monkeypatch.undo()
            nlu.save(splits_of("first"), tmp_path / name, format=format)
        real(path, *args, **kwargs)

    monkeypatch.setattr(Path, "mkdir", overtaken)
    with pytest.raises(nlu.UsageError, match="already exists"):
        nlu.save(splits_of("second"), tmp_path / name, format=format)
    assert texts(nlu.load_dataset(tmp_path / name)) == texts(splits_of("first"))
    assert [path.name for path in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize("format", [None, "seq", "csv"])
def test_a_kill_at_any_move_leaves_nothing_that_loads_in_part(format, tmp_path, monkeypatch):
    folder, real, states = tmp_path / "out", Path.replace, []
    nlu.save(splits_of("old"), folder, format=format)

    def copying(path, target):
        moved = real(path, target)
        # What a kill would leave now, without the lock, whose owner would be dead.
        copy = tmp_path / f"state{len(states)}"
        states.append(shutil.copytree(folder, copy, ignore=shutil.ignore_patterns("*lock")))
        return moved

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", copying)
        nlu.save(splits_of("new"), folder, format=format, overwrite=True)
    assert len(states) >= 4
    for state in states:
        with pytest.raises(nlu.DataError, match="cut short"):
            nlu.load_dataset(state)
    for state in states[:-1] if format is None else ():
        with pytest.raises(FileNotFoundError):
            datasets.load_dataset(str(state))
    nlu.save(splits_of("new"), states[1], format=format, overwrite=True)
    assert texts(nlu.load_dataset(states[1])) == texts(splits_of("new"))


@pytest.mark.parametrize("call", [1, 3, 6])
def test_an_interrupted_overwrite_puts_the_old_files_back(call, tmp_path, monkeypatch):
    nlu.save(splits_of("old"), tmp_path / "out")
    kill(monkeypatch, Path, "replace", call)
    with pytest.raises(Killed):
        nlu.save(splits_of("new"), tmp_path / "out", overwrite=True)
    assert texts(nlu.load_dataset(tmp_path / "out")) == texts(splits_of("old"))


@pytest.mark.parametrize(
    "error",
    [
        OSError(errno.ENOSPC, "full"),
        SafetensorError(f"I/O error: {os.strerror(errno.ENOSPC)} (os error 28)"),
    ],
)
def test_a_full_disk_is_named_and_the_old_output_stays(error, tmp_path):
    path = write(tmp_path / "out", "old")
    with pytest.raises(nlu.UsageError, match="out: the disk is full"), staged(path) as draft:
        draft.write_text("ne")
        raise error
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("out", "old")]


def test_what_a_save_would_refuse_is_refused_beforehand(tmp_path):
    write(tmp_path / "taken.csv", "mine")
    for data, name, message in (
        (splits_of("a"), "out.yml", "cannot hold the splits"),
        (rows_of("a", intent=None), "out.yml", "a row with no intent"),
        (rows_of("a").add_column("note", ["x"]), "out.conll", "the columns note"),
        (None, "out.doc", "cannot tell the format.*--output-format(?!.*luis)"),
        (None, "taken.csv", "already exists"),
        (None, "taken.csv/out.csv", "is a file, not a folder"),
    ):
        with pytest.raises(nlu.UsageError, match=message):
            Destination(tmp_path / name, None, False).rehearse(data)
    Destination(tmp_path / "new/out", None, False).rehearse(splits_of("a"))
    assert [path.name for path in tmp_path.iterdir()] == ["taken.csv"]


KILLED_AT_A_CALL = """
import os, sys
from pathlib import Path
from nluaug_hf.core.files import staged

folder, left = Path(sys.argv[1]), int(sys.argv[2])

def die(event, _):
    global left
    left -= event in ("os.rename", "os.link", "os.remove", "os.rmdir", "os.mkdir")
    if not left:
        os._exit(0)

with staged(folder, last="config.json", stale=[folder / "stale"]) as draft:
    (draft / "code").mkdir(parents=True)
    for name in ("config.json", "model.onnx", "code/run.py"):
        (draft / name).write_text("new")
    sys.addaudithook(die)
print("finished")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can exchange two folders")
def test_a_kill_at_any_step_leaves_one_whole_model_and_no_scratch_for_good(tmp_path):
    names, found = ("config.json", "model.onnx", "code/run.py"), set()
    for call in range(1, 99, 3):
        folder = tmp_path / str(call) / "bot"
        for name in (*names, "stale", "notes/mine.txt"):
            write(folder / name, "old")
        has_finished = python("-c", KILLED_AT_A_CALL, folder, call)
        (version,) = {(folder / name).read_text() for name in names}
        assert (folder / "stale").exists() == (version == "old")
        assert (folder / "notes/mine.txt").exists()
        found.add(version)
        with staged(folder, last="config.json") as draft:
            write(draft / "config.json", "newer")
        assert not list(folder.parent.rglob(".partial-*"))
        if has_finished:
            break
    assert has_finished and found == {"old", "new"}


def test_a_read_only_folder_is_named(tmp_path, monkeypatch):
    def refuse(path, *_, **__):
        raise OSError(errno.EROFS, "Read-only file system", str(path))

    monkeypatch.setattr(Path, "mkdir", refuse)
    with pytest.raises(nlu.UsageError, match="csv: it is read-only"):
        nlu.save(rows_of("ciao"), tmp_path / "out.csv")


def test_writers_side_by_side_leave_each_others_scratch_alone(tmp_path):
    def save(number):
        with staged(tmp_path / str(number)) as draft:
            draft.write_text("whole")

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(save, range(200)))
    assert [path.read_text() for path in tmp_path.iterdir()] == ["whole"] * 200
