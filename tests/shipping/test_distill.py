import json

import numpy as np
import pytest
import torch
from support import rows_of
from torch import nn

import nluaug_hf as nlu
from nluaug_hf.cli import main
from nluaug_hf.inference.predictor import onnx_runtime
from nluaug_hf.shipping import student
from nluaug_hf.shipping.graph import write_graph
from nluaug_hf.training import distilling

LOG_LINE = "una riga del registro"


@pytest.fixture(scope="module")
def distilled(trained, demo, tmp_path_factory):
    """The folder, what `distill` returned, and the windows that the student learnt from."""
    folder, learnt = tmp_path_factory.mktemp("distilled"), []
    (folder / "log.txt").write_text(f"{LOG_LINE}\n{demo['test']['text'][0].upper()}!\n", "utf-8")

    def taught(teacher, texts, *rest):
        learnt.extend(text.windows[0] for text in texts)
        return student.taught(teacher, texts, *rest)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(distilling, "taught", taught)
        options = {"output_dir": folder / "tiny", "extra": folder / "log.txt", "made_up": 2000}
        return folder / "tiny", nlu.distill(trained[0], "demo", **options), learnt


def test_it_answers_nearly_as_its_teacher_and_says_what_it_lost(distilled, trained, demo):
    folder, facts, _ = distilled
    texts, teacher = demo["validation"]["text"], nlu.pipeline(trained[0])
    predictions = nlu.Predictor(folder)(texts, top_k=2)
    assert predictions[0].keys() == teacher(texts[0], top_k=2).keys()
    scores = nlu.score(predictions, demo["validation"])
    for name in ("slot_f1", "intent_accuracy"):
        assert facts["scores"][name] == scores[name] > facts["original_scores"][name] - 0.15
        assert facts["original_scores"][name] == trained[1][f"validation_{name}"]
    assert (
        f"intent accuracy is {scores['intent_accuracy']:.1%}" in (folder / "README.md").read_text()
    )


def test_it_learns_from_a_log_but_from_no_scored_row(distilled, demo):
    folder, _, learnt = distilled
    scored = [
        f"{demo['test']['text'][0].upper()}!",
        *demo["test"]["text"],
        *demo["validation"]["text"],
    ]
    logged, *unseen = (
        each.windows[0] for each in nlu.Predictor(folder).encoder([LOG_LINE, *scored])
    )
    assert logged in learnt and set(learnt).isdisjoint(unseen)
    assert "training_digests.txt" not in json.loads((folder / "run.json").read_text())["files"]


def test_a_scored_row_in_the_log_gives_no_words_to_made_up_texts(trained, demo, tmp_path):
    data = {"train": demo["train"], "test": rows_of("a [Roma](city)", "zzz qqq xxx")}
    given = []

    def made_up_texts(encode, real, *rest):
        given.extend(each.text for each in real)
        raise KeyboardInterrupt

    with pytest.MonkeyPatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(distilling, "made_up_texts", made_up_texts)
        extra = [[LOG_LINE, "Zzz, qqq xxx"]]
        nlu.distill(trained[0], data, output_dir=tmp_path / "tiny", extra=extra, made_up=0)
    assert given[-1] == LOG_LINE


def test_with_no_rows_to_score_it_still_has_a_scope(trained, demo, tmp_path, capsys):
    nlu.save(demo["train"], tmp_path / "rows.jsonl")
    words = [trained[0], tmp_path / "rows.jsonl", "--output-dir", tmp_path / "tiny"]
    assert main(["distill", *map(str, words), "--made-up", "100"]) == 0
    printed = capsys.readouterr().err
    assert "Agreement on 300 texts (0 real)" in printed and "validation" not in printed
    predictor = nlu.Predictor(tmp_path / "tiny")
    assert predictor.scope and sum(p["out_of_scope"] for p in predictor(demo["train"]["text"])) < 20


def test_the_graph_computes_what_the_student_learnt_at_any_length(tmp_path):
    network, ids = student.Student(nn.Embedding(20, 8), 8, 3, 2).eval(), torch.arange(11)[None]
    with torch.no_grad():
        expected = network(ids)
        network.gru = student.GraphGRU(network.gru)
    write_graph(network, tmp_path / "graph.onnx", halve=False)
    found = (
        onnx_runtime()
        .InferenceSession(tmp_path / "graph.onnx")
        .run(None, {"input_ids": ids.numpy()})
    )
    for ours, theirs in zip(found, expected, strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-4)
