"""An installed copy, away from the checkout, does the main job."""

import json
import shutil
import subprocess

import pytest
from support import ROOT, python

SHIPPED = [
    "nluaug_hf",
    "dataset_scripts",
    "recipes",
    "setup.cfg",
    "pyproject.toml",
    "README.md",
    "LICENSE",
]
# Docs, and what running or reporting leaves in a checkout.
NOT_SHIPPED = (".pyc", ".md", ".jsonl", ".html", ".lock", "")


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "checkout"
    folder.mkdir()
    for name in SHIPPED:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
    return folder


def wheel(checkout):
    python("-m", "build", "--no-isolation", checkout)
    return next((checkout / "dist").glob("*.whl"))


def git_url(checkout):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in (["init"], ["add", "."], [*identity, "commit", "-m", "test"]):
        subprocess.run(["git", *command], cwd=checkout, check=True, capture_output=True)
    return f"git+{checkout.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_installed(source, checkout, encoders, tmp_path):
    site = tmp_path / "site"
    python(
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-build-isolation",
        "--no-index",
        "--no-compile",
        "--target",
        site,
        source(checkout),
    )
    for name in SHIPPED[:3]:
        folder = site / "nluaug_hf" / name if name != "nluaug_hf" else site / name
        files = [
            path
            for path in (ROOT / name).rglob("*.*")
            if path.suffix not in NOT_SHIPPED and path.is_file()
        ]
        assert [
            path for path in files if not (folder / path.relative_to(ROOT / name)).exists()
        ] == []
    launch = ["-m", "accelerate.commands.launch", "-m", "nluaug_hf.recipes.train"]
    python(
        *launch,
        "demo",
        "--max_steps",
        "2",
        "--seed",
        "3",
        cwd=tmp_path,
        PYTHONPATH=str(site),
        PYTHONDONTWRITEBYTECODE="",
    )
    record = json.loads((tmp_path / "outputs/demo/run.json").read_text())
    assert record["settings"]["seed"] == 3 and record["data"]["train"]["augmentation"]["auto"] > 500
    # Compiled just now, so it was this copy that ran.
    assert list((site / "nluaug_hf/training/__pycache__").glob("run.*"))
