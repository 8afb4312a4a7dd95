"""The docs' `python` and `bash` blocks run, page by page, with a tiny model as the default one.

A block that follows a file's name is that file. `sh` blocks need what a test does not have.
"""

import re
import shlex
import subprocess
from pathlib import Path

import pytest
from support import ROOT, write

from nluaug_hf.cli import main

PAGES = [
    ROOT / "README.md",
    ROOT / "CONTRIBUTING.md",
    ROOT / "recipes/README.md",
    *sorted((ROOT / "docs").glob("*.md")),
]
RELEASE = "ac7b996"
RELEASED_PAGES = [
    "README.md",
    *(
        f"docs/{name}.md"
        for name in ("comparing", "corpora", "hub", "operations", "own-data", "training")
    ),
]
BLOCK = re.compile(r"^(?:`([\w.]+)`:\n\n)?```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```python" in page.read_text()], ids=lambda page: page.stem
)
def test_the_examples_run(page, encoders, server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_examples(page.read_text(), page)


@pytest.mark.parametrize("page", RELEASED_PAGES)
def test_the_released_examples_still_run(page, encoders, server, tmp_path, monkeypatch):
    shown = subprocess.run(["git", "show", f"{RELEASE}:{page}"], cwd=ROOT, capture_output=True)
    if shown.returncode:
        pytest.skip("this copy has no git history")
    monkeypatch.chdir(tmp_path)
    run_examples(shown.stdout.decode(), page)


def run_examples(text, page):
    names = {}
    for file, language, code in BLOCK.findall(text):
        if file:
            write(Path(file), code)
        elif language == "python":
            exec(compile(code, str(page), "exec"), names)
        elif language == "bash":
            for line in code.splitlines():
                assert main(shlex.split(line, comments=True)[1:]) == 0, line
    assert "nlu" in names


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`]*`", "", BLOCK.sub("", page.read_text()))
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", prose):
        target = (page.parent / path if path else page).read_text().lower()
        headings = [re.sub(r"[^\w -]", "", name) for name in re.findall(r"(?m)^#+ (.*)", target)]
        assert anchor in ["", *(name.replace(" ", "-") for name in headings)], (path, anchor)
