from contextlib import ExitStack

import pytest
from support import running

import nluaug_hf as nlu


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
