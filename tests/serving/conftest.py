import os
import re
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import pytest

import nluaug_hf as nlu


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


@pytest.fixture
def start():
    with ExitStack() as stack:
        yield lambda *words, **environment: stack.enter_context(running(*words, **environment))


@pytest.fixture(scope="session")
def bot(trained, tmp_path_factory):
    folder = tmp_path_factory.mktemp("served") / "bot"
    nlu.export(trained[0], folder)
    return folder


@pytest.fixture(scope="session")
def served(bot):
    with running(bot / "serve.py", "--port", 0, "--wyoming-port", 0, NLUAUG_TOKEN="sesame") as each:
        yield each
