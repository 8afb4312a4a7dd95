"""Small helpers that tests share."""

import os
import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest
from datasets import Dataset

from nluaug_hf.core.tags import spans_of
from nluaug_hf.formats import markup
from nluaug_hf.formats.features import FEATURES

ROOT = Path(__file__).parent.parent
NLUAUG = ("-c", "import sys; from nluaug_hf.cli import main; sys.exit(main())")
REAL = ROOT.parent / "shared" / "data"
needs_real_data = pytest.mark.skipif(not REAL.is_dir(), reason="the real corpora are not here")


def rows_of(*marked, intent="ask", language="it", corpus="mine"):
    """A Dataset in the schema from `[words](label)` texts, or (text, intent) pairs."""
    rows = []
    for number, item in enumerate(marked):
        text, name = (item, intent) if isinstance(item, str) else item
        row = markup.parse(text, markup.EITHER)
        row |= {"id": f"{language}{number}", "source_id": f"{language}{number}", "intent": name}
        row |= {"augmentation": "original", "language": language, "corpus": corpus}
        rows.append({column: row[column] for column in FEATURES})
    return Dataset.from_list(rows, FEATURES)


def prepare_rows(data, recipe):
    """The rows that `train` would use, by split."""
    from nluaug_hf.training.data import load_splits, ready_for_run

    return ready_for_run(load_splits(data, recipe), recipe).splits


def run_rows(data, validation_fraction=0.1, **settings):
    """As `prepare_rows`, with no variants unless the settings ask for them."""
    from nluaug_hf.training.recipe import load_recipe

    settings = {"augmentation": [], "validation_fraction": validation_fraction} | settings
    return prepare_rows(data, load_recipe(None, {"output_dir": "unused"} | settings))


def marked(rows):
    return [markup.render(row, markup.as_link) for row in rows]


def variants(rows, source=None):
    return [
        row
        for row in rows
        if row["augmentation"] != "original" and source in (None, row["source_id"])
    ]


def values(row):
    spans = spans_of(tuple(row["slots"]))
    return [(label, tuple(row["tokens"][start:end])) for start, end, label in spans]


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="")
    return path


def python(*arguments, cwd=None, **environment):
    done = subprocess.run(
        [sys.executable, *map(str, arguments)],
        capture_output=True,
        text=True,
        cwd=cwd,
        env=os.environ | environment,
        timeout=400,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@contextmanager
def running(*arguments, **environment):
    """A server on free loopback ports. Its `log()` stops it, and gives what it wrote."""
    command = [sys.executable, *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen(command, env=os.environ | environment, **pipes) as process:

        def log():
            process.terminate()
            return process.communicate(timeout=60)[0]

        try:
            started = ""
            while "Serving at" not in started:
                line = process.stdout.readline()
                assert line, started
                started += line
            ports = dict(re.findall(r"(\w+)://127.0.0.1:(\d+)", started))
            url = f"http://127.0.0.1:{ports['http']}"
            yield SimpleNamespace(process=process, url=url, wyoming=ports.get("tcp"), log=log)
        finally:
            process.kill()


class Killed(BaseException):
    pass


def kill(monkeypatch, owner, method, call, error=Killed):
    real, calls = getattr(owner, method), []

    def dying(*args, **kwargs):
        calls.append(1)
        if len(calls) == call:
            raise error
        return real(*args, **kwargs)

    monkeypatch.setattr(owner, method, dying)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
