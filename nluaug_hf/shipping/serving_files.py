"""The files with which an export serves itself, runs in Docker, and on Inference Endpoints."""

import shutil
from pathlib import Path

from ..inference.duckling import REQUIREMENT
from ..inference.spec import ModelSpec
from ..model.bundling import copy_code
from ..serving.options import PAGE
from .output import SERVING_FILES

_TEMPLATES = Path(__file__).parent / "templates"


def write_serving_files(folder: Path, package: Path, spec: ModelSpec) -> None:
    """`package` is the export's copy of our code."""
    copy_code("serving.server", package)
    (package / PAGE.parent.name).mkdir()
    shutil.copyfile(PAGE, package / PAGE.parent.name / PAGE.name)
    for name in SERVING_FILES:
        shutil.copyfile(_TEMPLATES / name.replace(".py", ".py.txt"), folder / name)
    if spec.slot_types or spec.duckling:
        with (folder / "requirements.txt").open("a", encoding="utf-8") as requirements:
            print(REQUIREMENT, file=requirements)
