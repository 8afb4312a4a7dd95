"""The standard streams carry UTF-8, whatever the console's own encoding is."""

import io
import json
import os
from unittest import mock

import pytest
from support import python, write

from nluaug_hf.cli import main


@pytest.fixture
def on_cp1252(monkeypatch):
    def run(words, piped=b""):
        streams = {
            name: io.TextIOWrapper(io.BytesIO(content), encoding="cp1252")
            for name, content in (("stdin", piped), ("stdout", b""), ("stderr", b""))
        }
        with monkeypatch.context() as patch:
            for name, stream in streams.items():
                patch.setattr(f"sys.{name}", stream)
            status = main(list(map(str, words)))
        streams["stderr"].flush()
        return status, *(streams[name].buffer.getvalue().decode() for name in ("stdout", "stderr"))

    return run


def test_predict_reads_and_writes_utf8(on_cp1252, trained):
    texts = ["però è tardi", "ตั้งปลุก"]
    status, printed, _ = on_cp1252(["predict", trained[0]], "\r\n".join(texts).encode("utf-8-sig"))
    assert status == 0 and [json.loads(line)["text"] for line in printed.splitlines()] == texts


def test_input_in_another_encoding_is_refused(on_cp1252):
    status, _, error = on_cp1252(["predict", "model"], "però".encode("cp1252"))
    assert status == 1 and "standard input: not UTF-8" in error


def test_other_commands_print_any_script(on_cp1252, tmp_path):
    source = write(tmp_path / "a.csv", "text,intent\n[दिल्ली](city) जाओ,go\n")
    assert "[दिल्ली](city)" in on_cp1252(["preview", source])[1]
    assert "กรุงเทพ.csv" in on_cp1252(["preview", tmp_path / "กรุงเทพ.csv"])[2]


def test_a_piped_run_shows_no_progress_bar(tmp_path):
    script = "import sys; sys.stderr = sys.stdout; from nluaug_hf.cli import main; main()"
    environment = {k: v for k, v in os.environ.items() if not k.endswith("PROGRESS_BARS")}
    with mock.patch.dict(os.environ, environment, clear=True):
        printed = python("-c", script, "preview", "demo", "--cache-dir", tmp_path)
    assert "variants from 200" in printed and "examples/s" not in printed
