import shlex

import pytest
from language_model import LanguageModel

from nluaug_hf.cli import main


@pytest.fixture
def llm(tmp_path, monkeypatch):
    """A server with an empty cache of replies, and no address or key from the environment."""
    for name in ("OPENAI_BASE_URL", "OPENAI_API_KEY"):
        monkeypatch.delenv(name, raising=False)
    for module in ("silver", "labelling"):
        monkeypatch.setattr(f"nluaug_hf.data.{module}.reply_cache", lambda _: tmp_path / "cache")
    monkeypatch.chdir(tmp_path)
    model = LanguageModel()
    yield model
    model.close()


@pytest.fixture
def nluaug(capsys, llm):
    """Runs a command, in which URL is the server's address, and returns all that it printed."""

    def run(command, status=0):
        capsys.readouterr()
        assert main(shlex.split(command.replace("URL", llm.url))) == status
        return "".join(capsys.readouterr())

    return run
