"""Each spelling of a flag reaches the Python function as the value that it means."""

import inspect
import re

import pytest
from pydantic import Field
from support import write

import nluaug_hf as nlu
from nluaug_hf.core.errors import UsageError
from nluaug_hf.data import source
from nluaug_hf.data.loading import load_dataset


@pytest.fixture
def call(run, monkeypatch):
    """Run a command as far as the public function `name`, and return that call's arguments."""

    def call(command, name=None):
        calls = []

        def record(*arguments, **options):
            if name == "load_dataset" and options["augmentation"] is None:
                # The first look at the data, for the checks that come before augmenting.
                return load_dataset(*arguments, **options)
            calls.append(
                (arguments, {k: v for k, v in options.items() if (k, v) != ("recipe", None)})
            )
            raise UsageError("far enough")

        monkeypatch.setattr(nlu, name or command.split()[0], record, raising=False)
        assert "far enough" in run(command, status=1).err
        return calls[0]

    return call


@pytest.mark.parametrize(
    ("flags", "settings"),
    [
        ("--bf16 demo", {"bf16": True}),
        ("demo --bf16", {"bf16": True}),
        ("--bf16 --seed 3 demo", {"bf16": True, "seed": 3}),
        ("--bias-correction demo", {"bias_correction": True}),
        ("--bias-correction true demo", {"bias_correction": True}),
        ("--bias_correction False demo", {"bias_correction": False}),
        ("--tf32=false demo", {"tf32": False}),
        ("--skip_bad_rows demo --overwrite false", {"skip_bad_rows": True, "overwrite": False}),
        ("--lr-scheduler-type linear demo", {"lr_scheduler_type": "linear"}),
        ("--max-steps -1 demo --learning_rate=5e-5", {"max_steps": -1, "learning_rate": 5e-5}),
        ("demo --head-learning-rate null", {"head_learning_rate": None}),
        ("demo --lr-scheduler-kwargs '{a_b: 1}'", {"lr_scheduler_kwargs": {"a_b": 1}}),
        ("demo --output_dir=007_a=b --language no", {"output_dir": "007_a=b", "language": "no"}),
        ("demo --columns text=1,intent=", {"columns": {"text": "1", "intent": None}}),
        ("demo --columns '{text: a b}'", {"columns": {"text": "a b"}}),
        (
            "demo --augmentation crop,rotate --augmentation '{name: auto, n: 2}'",
            {"augmentation": ["crop", "rotate", {"name": "auto", "n": 2}]},
        ),
    ],
)
def test_train(call, flags, settings):
    assert call(f"train {flags}") == (("demo",), settings)


@pytest.mark.parametrize(
    ("flags", "settings"),
    [
        ("--seeds 3", {"seeds": 3}),
        ("--seeds 0 3 7 --n 2,5 --n=10", {"seeds": [0, 3, 7], "n": [2, 5, 10]}),
        ("--train_fraction 0.1 0.2 --dry_run", {"train_fractions": [0.1, 0.2], "dry_run": True}),
        ("--augmentation auto rotate --bf16", {"augmentations": ["auto", "rotate"], "bf16": True}),
    ],
)
def test_compare(call, flags, settings):
    assert call(f"compare a b {flags}") == ((["a", "b"],), settings)


@pytest.mark.parametrize(
    ("flags", "private"),
    [
        ("", None),
        ("--private", True),
        ("--private true", True),
        ("--private=false", False),
        ("--public", False),
        ("--no-private", False),
        ("--public false", None),
    ],
)
def test_visibility(call, flags, private):
    assert call(f"push {flags} demo me/bot", "push_to_hub")[1]["private"] is private


@pytest.mark.parametrize(
    "command",
    ["", "nothing", "augment demo", "augment demo --output --overwrite", "preview demo --row 1"],
)
def test_a_misspelt_command_shows_its_usage(run, command, tmp_path):
    assert "Usage: nluaug" in run(command, status=2).err and not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "command", ["augment demo --output o", "preview demo", "push demo a/b", "train demo"]
)
def test_n_serves_the_operations_that_set_none(call, command):
    name = "train" if command.startswith("train") else "load_dataset"
    _, options = call(f"{command} --augmentation 'crop,{{rotate: {{n: 7}}}}' --n 2", name)
    assert options["augmentation"] == [nlu.Crop(n=2), nlu.Rotate(n=7)]


def test_n_serves_a_recipes_operations(call, tmp_path):
    write(tmp_path / "mine.yaml", "augmentation: [crop, {name: rotate, n: 7}]")
    _, options = call("train demo --recipe mine.yaml --n 2")
    assert options["augmentation"] == [nlu.Crop(n=2), nlu.Rotate(n=7)]


def test_an_n_that_changes_nothing_is_reported(run):
    assert "changes nothing" in run("preview demo --augmentation '{name: auto, n: 1}' --n 2").err
    assert "changes nothing" not in run("preview demo --n 5").err


@pytest.mark.parametrize(
    "command", ["check", "evaluate", "suggest", "split", "export", "distill", "label", "translate"]
)
def test_each_option_of_a_function_is_a_flag(run, command):
    offered = set(re.findall(r"(?m)^  --([\w-]+)", run(f"{command} --help").out))
    parameters = inspect.signature(getattr(nlu, command)).parameters.values()
    options = {p.name.replace("_", "-") for p in parameters if p.default is not p.empty}
    assert options and options - offered <= {"token"} and "token" not in offered


def test_a_new_field_of_source_is_a_flag(call, run, monkeypatch):
    class Wider(source.Source):
        row_limit: int | None = Field(None, description="How many rows to read.")

    monkeypatch.setattr(source, "Source", Wider)
    assert "How many rows to read." in run("train --help").out
    assert call("train demo --row-limit 3")[1] == {"row_limit": 3}
