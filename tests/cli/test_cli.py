import io
import json

import datasets
import pytest
from language_model import LanguageModel
from support import python, rows_of, write

import nluaug_hf as nlu


def test_help_loads_no_heavy_library():
    script = """
import sys
from nluaug_hf.cli import main
assert main(["--help"]) == 0
assert not {"datasets", "torch", "numpy", "pydantic"} & sys.modules.keys()
"""
    assert "augment" in python("-c", script)


def test_augment_writes_parquet_for_stock_datasets(run, tmp_path):
    output = run(
        "augment demo --output out --augmentation slot_sub,rotate --n 1 --train_fraction 0.5"
    )
    expected = nlu.load_dataset(
        "demo", augmentation=[nlu.SlotSub(1), nlu.Rotate(1)], train_fraction=0.5
    )
    assert (
        datasets.load_dataset(str(tmp_path / "out"))["train"].to_list()
        == expected["train"].to_list()
    )
    assert "variants from 100 original rows" in output.err


def test_two_commands_from_a_rasa_file_to_a_prediction(run, demo, encoders, tmp_path, monkeypatch):
    nlu.save(demo["train"], tmp_path / "nlu.yml")
    output = run(
        "train nlu.yml --output-dir model --max-steps 3 --learning_rate=1e-3 --eval-strategy no --disable-tqdm"
    )
    assert "validation_slot_f1" in output.out and "precision" in output.out
    write(tmp_path / "lines.txt", "uno\r\n\r\n\x1b[2J due\r\n")
    monkeypatch.setattr("sys.stdin", io.StringIO("tre\n"))
    for source, texts in (
        ("'a b' no", ["a b", "no"]),
        ("lines.txt", ["uno", "\x1b[2J due"]),
        ("", ["tre"]),
    ):
        printed = run(f"predict model {source}").out
        assert [json.loads(line)["text"] for line in printed.splitlines()] == texts
        assert "\x1b" not in printed
    run("predict model --file nlu.yml --output out.jsonl")
    assert len((tmp_path / "out.jsonl").read_text().splitlines()) == len(demo["train"])


def test_preview_keeps_text_as_text(run, tmp_path):
    write(tmp_path / "a.csv", "text,intent\n<script> [दिल्ली](city),<b>\n\x1b[2J [กรุงเทพ](city),b\n")
    printed = run("preview a.csv").out
    assert "  slot_sub  <script> [กรุงเทพ](city)" in printed and "\x1b" not in printed
    run("preview a.csv --output page.html")
    page = (tmp_path / "page.html").read_text()
    assert "&lt;script&gt; <mark" in page and "<script>" not in page and "<b>" not in page


def test_preview_in_colour_and_in_a_notebook():
    shown = nlu.preview(nlu.augment(rows_of("a [Roma](city)", "a [Bari](city)")), rows=1)
    assert shown.text(colour=True).count("\x1b[1;36m[") == shown._repr_html_().count("<mark") == 2


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("augment missing.yml --output out", "no such file"),
        ("augment bad.csv --output out", "bad.csv:2: the intent is empty"),
        ("augment demo --output bad.csv", "already exists"),
        ("augment demo --output bad.csv/x.csv", "bad.csv"),
        ("augment demo --output out --augmentation '{name: rotate'", "not valid YAML"),
        ("augment demo --output out --columns text", "pairs such as"),
        ("preview demo --n 5000", "--n must be"),
        ("train demo", "with --output-dir."),
        ("train --output-dir out", "what to train on"),
        ("train demo --output-dir out --lerning-rate 1", "Did you mean 'learning_rate'"),
        ("predict ./nowhere ciao", "Could not load"),
        ("predict model missing.txt", "missing.txt"),
        ("push demo 'not a repo'", "not a repo"),
        ("train-parser bad.csv --language it --output-dir out", "not a CoNLL-U"),
    ],
)
def test_a_mistake_prints_one_message_and_writes_nothing(run, command, message, tmp_path):
    write(tmp_path / "bad.csv", "text,intent\nciao,\n")
    error = run(command, status=1).err
    assert message in error and error.count("nluaug: error:") == 1
    assert [path.name for path in tmp_path.iterdir()] == ["bad.csv"]


def test_preview_shows_what_a_language_model_wrote(run, request):
    server = LanguageModel()
    request.addfinalizer(server.close)
    writer = f"{{name: generate, model: m, base_url: '{server.url}'}}"
    printed = run(f'preview demo --train-fraction 0.2 --augmentation "{writer}" --n 1 --rows 2').out
    assert printed.count("  original ") == 2 and printed.count("  generate ") == 6
