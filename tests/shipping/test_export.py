import ast
import json
import re
import shutil
import sys

import pytest
from support import ROOT, python
from tiny import KINDS, save_encoder

import nluaug_hf as nlu
from nluaug_hf.cli import main
from nluaug_hf.core.tags import tag_set
from nluaug_hf.model import JointConfig, JointModel, pretrained
from nluaug_hf.shipping import shrinking
from nluaug_hf.shipping.opening import open_model

WORDS = ["Москва", "città", "กรุงเทพ", "Roma", "東京", "perché", "€"]
TEXTS = ["che tempo fa a Roma?", "sì", "chiama Giulia " * 60, "a [SEP] </s> città", "a Москва 東京"]


@pytest.fixture(scope="module")
def exported(trained, tmp_path_factory):
    folder = tmp_path_factory.mktemp("exported") / "bot"
    return folder, nlu.export(trained[0], folder)


def test_it_scores_as_the_original_and_reports_its_check(exported, trained, demo):
    folder, facts = exported
    scores = nlu.score(nlu.Predictor(folder)(demo["test"]["text"]), demo["test"])
    for name in ("slot_f1", "intent_accuracy"):
        assert scores[name] == pytest.approx(trained[1][f"test_{name}"], abs=0.05)
    assert (facts["texts"], facts["real_texts"]) == (300, trained[1]["validation_rows"])
    assert facts["same_intent"] >= 0.9 and facts["milliseconds"] > 0
    card = (folder / "README.md").read_text()
    assert "nlu.Predictor('bot')" in card and f"On {facts['texts']} texts" in card


@pytest.mark.parametrize("kind", KINDS)
def test_without_rounding_it_gives_the_pipelines_output(kind, tmp_path):
    encoder, tokenizer = pretrained.load(save_encoder(kind, WORDS, tmp_path / "encoder"))
    config = JointConfig(
        encoder.config,
        tag_set(["city"]),
        ["ask", "go"],
        slot_roles=[["city", "to"]],
        slot_values={"": {"roma": "RM"}},
        mean_pooling=kind == "bert",
    )
    pretrained.save(JointModel(config, encoder), tokenizer, tmp_path / "model")
    facts = nlu.export(tmp_path / "model", tmp_path / "bot", int8=False)
    assert not facts["texts_are_real"]
    expected, found = (open_model(tmp_path / name)(TEXTS, top_k=2) for name in ("model", "bot"))

    def close(predictions):
        return json.loads(
            json.dumps(predictions), parse_float=lambda n: pytest.approx(float(n), 1e-4)
        )

    assert found == close(expected) and any(prediction["slots"] for prediction in found)


def test_an_answer_does_not_depend_on_the_other_texts_or_the_threads(exported, demo):
    texts = [*demo["train"]["text"][:80], *TEXTS]
    alone = list(map(nlu.Predictor(exported[0], threads=1), texts))
    assert nlu.Predictor(exported[0], threads=2)(texts) == alone


def test_the_folder_runs_by_itself_on_the_libraries_that_it_lists(exported, tmp_path):
    folder = shutil.copytree(exported[0], tmp_path / "a copy")
    script = """
import runpy, sys
sys.modules.update(dict.fromkeys(["nluaug_hf", "torch", "transformers", "scipy", "datasets"]))
sys.argv.pop(0)
sys.path.insert(0, sys.argv[0].removesuffix("predict.py"))
runpy.run_path(sys.argv[0], run_name="__main__")
"""
    lines = python("-c", script, folder / "predict.py", *TEXTS).splitlines()
    assert list(map(json.loads, lines)) == nlu.Predictor(exported[0])(TEXTS)

    nodes = [
        node for path in folder.rglob("*.py") for node in ast.walk(ast.parse(path.read_bytes()))
    ]
    imported = {n.module for n in nodes if isinstance(n, ast.ImportFrom) and not n.level}
    imported |= {alias.name for n in nodes if isinstance(n, ast.Import) for alias in n.names}
    libraries = {name.partition(".")[0] for name in imported} - sys.stdlib_module_names
    listed = "".join(path.read_text() for path in folder.glob("requirements*.txt"))
    required = re.findall(r"(?m)^\w\S+", listed)
    # tokenizers brings huggingface_hub, and uvicorn finds its two helpers by itself.
    assert libraries - {"nluaug_runtime", "huggingface_hub"} | {"httptools", "uvloop"} == {
        re.match(r"\w+", line)[0] for line in required
    }
    assert set(required) <= set((ROOT / "setup.cfg").read_text().split())


def test_a_graph_that_computes_something_else_is_refused(trained, tmp_path, monkeypatch):
    table = shrinking.PieceTable
    monkeypatch.setattr(shrinking, "PieceTable", lambda vectors, *rest: table(vectors[::-1], *rest))
    with pytest.raises(nlu.UsageError, match="nothing was written"):
        nlu.export(trained[0], tmp_path / "bot")
    assert not list(tmp_path.iterdir())


def test_evaluate_takes_an_export(exported, demo):
    expected = nlu.score(nlu.Predictor(exported[0])(demo["test"]["text"]), demo["test"])
    assert nlu.evaluate(exported[0], demo["test"]).metrics["slot_f1"] == expected["slot_f1"]


def test_each_kind_of_folder_names_its_own_opener(trained, exported, tmp_path):
    with pytest.raises(nlu.UsageError, match=r"use nlu\.Predictor"):
        nlu.pipeline(exported[0])
    with pytest.raises(nlu.UsageError, match=r"nlu\.pipeline"):
        nlu.Predictor(trained[0])
    with pytest.raises(nlu.UsageError, match="no such folder"):
        nlu.Predictor(tmp_path / "missing")
    folder = shutil.copytree(exported[0], tmp_path / "bot")
    (folder / "model.onnx").write_bytes(b"cut short")
    with pytest.raises(nlu.UsageError, match="damaged"):
        nlu.Predictor(folder)


def test_both_kinds_are_pushed_without_the_users_texts(trained, exported, server):
    nlu.push_to_hub(trained[0], "me/trained")
    nlu.push_to_hub(exported[0], "me/exported")
    texts = json.loads((trained[0] / "sample_texts.json").read_text())
    longest = max(texts, key=len).encode()
    for name in ("me/trained", "me/exported"):
        assert not any(longest in content for content in server.repos["model", name].files.values())
    assert "nluaug_runtime/__init__.py" in server.repos["model", "me/exported"].files
    assert open_model("me/exported")(TEXTS) == nlu.Predictor(exported[0])(TEXTS)
    assert open_model("me/trained")(TEXTS) == nlu.pipeline(trained[0])(TEXTS)
    with pytest.raises(nlu.UsageError, match="other kind"):
        nlu.push_to_hub(exported[0], "me/trained")


def test_a_model_of_the_first_format_is_exported(tmp_path):
    stored = ROOT / "tests/stored/version_1"
    nlu.export(stored / "model", tmp_path / "bot")
    for old in json.loads((stored / "predictions.json").read_text()):
        new = nlu.Predictor(tmp_path / "bot")(old["text"])
        assert new.keys() == old.keys() and new["intent"] == old["intent"]
        assert [slot["text"] for slot in new["slots"]] == [slot["text"] for slot in old["slots"]]


def test_predict_loads_no_heavy_library_and_sends_no_telemetry(exported):
    script = """
import os, sys
os.environ.pop("ORT_DISABLE_TELEMETRY", None)
from nluaug_hf.cli import main
main(["predict", sys.argv[1], "chiama Giulia"])
print(os.environ["ORT_DISABLE_TELEMETRY"], {"torch", "transformers", "datasets"} & set(sys.modules))
"""
    answer, facts = python("-c", script, exported[0]).splitlines()
    assert json.loads(answer)["intent"] == "call_contact" and facts == "1 set()"


def test_the_command_prints_its_check_and_replaces_only_an_export(
    trained, exported, tmp_path, capsys
):
    folder = shutil.copytree(exported[0], tmp_path / "bot")
    (folder / "notes.txt").write_text("ciao\nchiama Giulia\n")
    command = ["export", str(trained[0]), str(folder)]
    assert main(command) == 1 and "already exists" in capsys.readouterr().err
    shutil.copy(folder / "notes.txt", tmp_path)
    assert main([*command, "--overwrite", "--texts", str(tmp_path / "notes.txt")]) == 0
    assert re.search(r"(?s) MB.* ms.*Agreement on \d+ texts \(2 real", capsys.readouterr().err)
    assert "notes.txt" not in (folder / "run.json").read_text() and (folder / "notes.txt").exists()
    (tmp_path / "requirements.txt").write_text("rasa")
    for taken in (trained[0], tmp_path):
        with pytest.raises(nlu.UsageError, match="never overwritten"):
            nlu.export(trained[0], taken, overwrite=True)


def test_evaluate_and_suggest_take_it_without_torch(exported):
    script = f"""
import sys, nluaug_hf as nlu
print(nlu.evaluate({str(exported[0])!r}, "demo").rows)
print(len(nlu.suggest({str(exported[0])!r}, {TEXTS!r}, rows=2)), "torch" in sys.modules)
"""
    assert python("-c", script).split()[-3:] == ["64", "2", "False"]


def test_the_graph_names_no_path_of_this_machine(exported):
    assert str(ROOT).encode() not in (exported[0] / "model.onnx").read_bytes()


def test_evaluate_knows_which_rows_an_export_trained_on(exported, demo):
    assert "repeat a training row" in str(nlu.evaluate(exported[0], {"test": demo["train"]}))
    assert "training_digests" not in (exported[0] / "run.json").read_text()


def test_a_missing_path_is_named_before_torch_is_loaded():
    script = """
import sys, pytest, nluaug_hf as nlu
for verb, given in ((nlu.train, {}), (nlu.export, {"output": "bot"}), (nlu.distill, {"data": "demo", "output_dir": "tiny"})):
    with pytest.raises(nlu.UsageError, match="no such f"):
        verb("missing", **given)
print("torch" in sys.modules)
"""
    assert python("-c", script).strip() == "False"
