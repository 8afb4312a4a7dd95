"""An output is refused before the long work, and predictions are written so that they read back."""

import json

import pytest
from stand_in import Repo
from support import marked, rows_of, write

import nluaug_hf as nlu
from nluaug_hf.core.rows import Role, corpora_in, role_of
from nluaug_hf.formats import markup

TEXTS = ["svegliami alle sette", "chiama Giulia", "che tempo fa a Roma?", "chiama Giulia"]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("augment demo --output x.yml", "split"),
        ("augment demo --output x.xyz", ".xyz"),
        ("augment demo --output x --output-format nothing", "Unknown format"),
        ("augment demo --output taken.html/x.csv", "is a file"),
        ("augment mine.csv --output mine.csv --overwrite", "source"),
        ("augment mine.csv --output mine.csv", "source"),
        ("preview demo --output=~/taken.html", "already exists"),
        ("preview demo --output taken.html", "already exists"),
        ("preview demo --output taken.html/x.html", "is a file"),
        ("preview demo --output rows.csv", "HTML page"),
        ("push demo 'no repo'", "no repo"),
        ("push demo me/bot --config-name 'a b'", "--config-name"),
        ("push demo me/in-the-open", "is public"),
        ("push closed.jsonl me/bot --public", "licence of snips-it"),
        ("predict model ciao --output mine.csv", "already exists"),
        ("predict model mine.csv --output mine.csv --overwrite", "input"),
        ("predict model ciao --output x.xyz", ".xyz"),
        ("predict model ciao --output x.yml --top-k 2", "--top-k"),
        ("train demo --augmentation auto --output-dir .", "already"),
        ("train demo --augmentation auto --output-dir taken.html/model", "is a file"),
        ("compare demo --output-dir taken.html/study", "is a file"),
        ("train-parser missing.conllu --language it --output-dir taken.html", "is a file"),
    ],
)
def test_a_refusal_comes_before_the_work(run, command, message, server, monkeypatch, tmp_path):
    write(tmp_path / "taken.html", "mine")
    monkeypatch.setenv("HOME", str(tmp_path))
    write(tmp_path / "mine.csv", "text,intent\na [Roma](city),go\n")
    nlu.save(rows_of("a", corpus="snips-it"), tmp_path / "closed.jsonl")
    server.repos["dataset", "me/in-the-open"] = Repo(False)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for work in ("data.loading.augment_split", "shipping.opening.open_model"):
        monkeypatch.setattr(f"nluaug_hf.{work}", lambda *_, **__: pytest.fail("the work began"))
    command += " --augmentation auto" * command.startswith("push")
    assert message in run(command, status=1).err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_the_early_check_repeats_no_warning(run, tmp_path):
    write(tmp_path / "mine.csv", "text,intent\na [Roma](city),go\nb,\n")
    assert run("augment mine.csv --skip-bad-rows --output x.csv").err.count("Skipped 1") == 1


@pytest.mark.parametrize(
    "name", ["p.jsonl", "p.json", "p.yml", "p.csv", "p.tsv", "p.conll", "p.xlsx", "p.parquet", "p"]
)
def test_predictions_read_back_as_a_models_work(run, trained, name, tmp_path):
    write(tmp_path / "logs.txt", "\n".join(TEXTS))
    printed = [json.loads(line) for line in run(f"predict {trained[0]} logs.txt").out.splitlines()]
    run(f"predict {trained[0]} logs.txt --output {name}")
    rows = nlu.load_dataset(tmp_path / name)["train"].to_list()

    def slots(row):
        found = []
        markup.render(row, lambda words, label, _: found.append((label, words)) or "")
        return found

    expected = [
        (p["text"], p["intent"], [(s["label"], s["text"]) for s in p["slots"]]) for p in printed
    ]
    assert sorted((row["text"], row["intent"], slots(row)) for row in rows) == sorted(expected)
    assert any("](" in text for text in marked(rows))
    assert {(role_of(row), row["language"]) for row in rows} == {(Role.SILVER, "it")}


def test_a_jsonl_file_has_all_that_is_printed(run, trained, tmp_path):
    command = f"predict {trained[0]} '-5 gradi a Roma' --top-k 2"
    printed = json.loads(run(command).out)
    assert printed["text"] == "-5 gradi a Roma" and len(printed["intents"]) == 2
    run(f"{command} --output p.jsonl")
    assert json.loads((tmp_path / "p.jsonl").read_text()).items() >= printed.items()
    assert nlu.load_dataset(tmp_path / "p.jsonl")["train"]["intent"] == [printed["intent"]]


@pytest.mark.parametrize("name", ["p.jsonl", "p.csv"])
def test_predictions_on_a_restricted_corpus_stay_restricted(run, trained, name, tmp_path):
    nlu.save(rows_of("chiama Giulia", corpus="snips-it"), tmp_path / "closed.csv")
    run(f"predict {trained[0]} closed.csv --output {name}")
    assert "snips-it" in corpora_in(nlu.load_dataset(tmp_path / name)["train"]["corpus"])
