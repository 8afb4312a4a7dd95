"""The docs' `python` and `bash` blocks run, page by page, with a tiny model as the default one.

A block that follows a file's name is that file. `sh` blocks need what a test does not have.
"""

import json
import re
import shlex
import shutil
import subprocess
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
import requests
from language_model import LanguageModel, lines_in, made_up_word, obliging
from support import NLUAUG, ROOT, running, write

import nluaug_hf as nlu
from nluaug_hf.cli import main

PAGES = [
    ROOT / "README.md",
    ROOT / "CONTRIBUTING.md",
    ROOT / "recipes/README.md",
    *sorted((ROOT / "docs").glob("*.md")),
]
EXAMPLES = ROOT / "docs/examples"
RELEASES = {"0.1.0": "ac7b996", "0.2.0": "dcf7d52"}
BLOCK = re.compile(r"^(?:`([\w.]+)`:\n\n)?```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```python" in page.read_text()], ids=lambda page: page.stem
)
def test_the_examples_run(page, encoders, server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_examples(page.read_text(), page)


def git(*arguments):
    return subprocess.run(["git", *arguments], cwd=ROOT, capture_output=True).stdout.decode()


def released_pages():
    """Each release's pages that have examples. A copy with no git history has none."""
    for version, commit in RELEASES.items():
        for name in git("grep", "-l", "^```python", commit, "README.md", "docs").split():
            yield pytest.param(name, id=f"{version}-{Path(name.partition(':')[2]).stem}")


@pytest.mark.parametrize("page", list(released_pages()))
def test_the_released_examples_still_run(page, encoders, server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_examples(git("show", page), page)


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


def writing_or_translating(prompt):
    if "# Lines\n" not in prompt:
        return obliging(prompt)
    count, replies = prompt.rpartition("\n")[2].count('"..."'), {}
    for key, line in lines_in(prompt).items():
        slots = " und ".join(re.findall(r"\[.*?\)", line))
        replies[key] = [f"ich möchte bitte {made_up_word(line, n)} {slots}" for n in range(count)]
    return json.dumps(replies)


def test_the_tutorial_ends_in_a_served_model(encoders, server, tmp_path, monkeypatch):
    tutorial = (ROOT / "docs/tutorial.md").read_text()
    blocks = [code for _, language, code in BLOCK.findall(tutorial) if language == "bash"]
    shutil.copytree(EXAMPLES, tmp_path / "docs/examples")
    monkeypatch.chdir(tmp_path)
    with closing(LanguageModel()) as llm, ExitStack() as servers:
        llm.answer = writing_or_translating
        for line in "".join(blocks).splitlines():
            match shlex.split(line, comments=True):
                case ["cd", folder]:
                    monkeypatch.chdir(folder)
                case ["export", variable]:
                    monkeypatch.setenv(variable.partition("=")[0], llm.url)
                case ["nluaug", "serve", bot]:
                    url = servers.enter_context(running(*NLUAUG, "serve", bot, "--port", 0)).url
                case ["nluaug", *arguments]:
                    assert main(arguments) == 0, line
                case ["curl", address, "-d", body]:
                    address = address.replace("localhost:8080", url)
                    answer = requests.post(address, body.encode(), timeout=60).json()
                case _:
                    subprocess.run(line, shell=True, check=True)
    assert answer["text"] == json.loads(body)["text"] and "slots" in answer
    assert json.loads(Path("model/metrics.json").read_text())["unscored_languages"] == ["de"]


def test_the_tutorials_ready_made_rows_all_train():
    parts = nlu.split(EXAMPLES / "nlu.yml", language="en")
    extra = [EXAMPLES / "written.yml", EXAMPLES / "de.yml"]
    trained = set(nlu.load_dataset(parts, extra=extra)["train"]["text"])
    assert all(trained >= set(nlu.load_dataset(file)["train"]["text"]) for file in extra)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`]*`", "", BLOCK.sub("", page.read_text()))
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", prose):
        target = (page.parent / path if path else page).read_text(errors="replace").lower()
        headings = [re.sub(r"[^\w -]", "", name) for name in re.findall(r"(?m)^#+ (.*)", target)]
        assert anchor in ["", *(name.replace(" ", "-") for name in headings)], (path, anchor)
