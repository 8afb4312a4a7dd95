import io
import json
import stat
import sys

import numpy as np
import pytest
import sentencepiece
import transformers
from support import python

import nluaug_hf as nlu
from nluaug_hf.model import pretrained

TEXTS = ["che tempo fa a Roma domani mattina?", "ciao", "chiama Giulia", "a Roma " * 100, "sì"]


@pytest.fixture(scope="module")
def predict(trained):
    return nlu.pipeline(trained[0])


def labels(predictions):
    return [(p["text"], p["intent"], [slot["start"] for slot in p["slots"]]) for p in predictions]


def test_any_collection_of_texts_gives_a_list_in_its_order(predict):
    import datasets
    import pandas

    expected = labels(map(predict, TEXTS))
    column = datasets.Dataset.from_dict({"text": TEXTS})["text"]
    for texts in (TEXTS, tuple(TEXTS), column, np.array(TEXTS), pandas.Series(TEXTS)):
        found = predict(texts)
        assert isinstance(found, list) and labels(found) == expected
        json.dumps(found)
    assert labels(predict(TEXTS, batch_size=2)) == expected
    assert predict([]) == []
    for table in ({"text": TEXTS}, pandas.DataFrame({"text": TEXTS})):
        with pytest.raises(nlu.DataError, match="expected a text"):
            predict(table)


def test_an_iterator_is_read_only_as_far_as_needed(predict):
    texts = iter(["ciao", "chiama Giulia", " "])
    predictions = predict(texts)
    assert next(predictions)["text"] == "ciao" and next(texts) == "chiama Giulia"
    with pytest.raises(nlu.DataError, match="empty"):
        next(predictions)


def test_bad_texts_in_a_list_are_named_by_their_place(predict):
    with pytest.raises(nlu.DataError, match=r"texts\[1\]: the text is empty\ntexts\[3\]: expected"):
        predict(["ciao", "", "ciao", None])


def test_a_list_is_batched_by_length(predict):
    shapes = []
    hook = predict.model.get_input_embeddings().register_forward_hook(
        lambda _, given, __: shapes.append(tuple(given[0].shape))
    )
    predict(["tempo", "tempo " * 30] * 32)
    hook.remove()
    assert shapes == [(32, 3), (32, 32)]


def test_top_k_lists_the_likeliest_intents(predict, trained):
    plain, found = predict("chiama Giulia"), predict("chiama Giulia", top_k=1000)
    intents = found.pop("intents")
    assert found == plain and intents[0] == {name: plain[name] for name in ("intent", "confidence")}
    confidences = [intent["confidence"] for intent in intents]
    assert confidences == sorted(confidences, reverse=True) and sum(confidences) == pytest.approx(1)
    assert nlu.pipeline(trained[0], top_k=2)(["chiama Giulia"])[0]["intents"] == intents[:2]
    for wrong in (0, "2", True):
        with pytest.raises(nlu.UsageError, match="top_k"):
            predict("ciao", top_k=wrong)
    with pytest.raises(nlu.UsageError, match="topk"):
        predict("ciao", topk=2)


def test_a_reading_has_the_vector_that_the_intent_head_sees(predict):
    (reading,) = predict.read(["chiama Giulia"])
    head = predict.model.intent_head
    logits = head.weight.numpy(force=True) @ reading.vector + head.bias.numpy(force=True)
    assert predict.spec.intent_labels[logits.argmax()] == reading.prediction["intent"]
    assert 0 < reading.slots_probability <= reading.prediction["slots"][0]["confidence"]


@pytest.fixture(scope="module")
def saved(predict, tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")
    pretrained.save(predict.model, predict.tokenizer, folder)
    return folder


def test_the_weights_can_be_read_by_whoever_can_read_the_rest(saved):
    assert len({stat.S_IMODE(path.stat().st_mode) for path in saved.iterdir()}) == 1


def test_stock_transformers_runs_it_without_the_package(saved, predict):
    script = """
import json, sys
sys.modules["nluaug_hf"] = None
from transformers import pipeline
print(json.dumps([
    pipeline(task, model=sys.argv[1], trust_remote_code=True)(sys.argv[2:], top_k=2)
    for task in (None, "intent-and-slots")
]))
"""
    assert json.loads(python("-c", script, saved, *TEXTS)) == [predict(TEXTS, top_k=2)] * 2


def test_with_the_package_no_code_of_the_folder_is_needed_or_run(predict, tmp_path):
    pretrained.save(predict.model, predict.tokenizer, tmp_path)
    for path in tmp_path.glob("*.py"):
        path.write_text("raise SystemExit")
    for loaded in (nlu.pipeline(tmp_path), transformers.pipeline("intent-and-slots", tmp_path)):
        assert loaded("chiama Giulia") == predict("chiama Giulia")


def test_a_pipeline_saves_a_copy_that_predicts_alike(predict, tmp_path):
    predict.save_pretrained(tmp_path)
    assert nlu.pipeline(tmp_path)(TEXTS) == predict(TEXTS)


def test_a_sentencepiece_encoder_loads_or_names_what_it_needs(tmp_path, demo, monkeypatch):
    spm = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(demo["train"]["text"]),
        model_writer=spm,
        vocab_size=100,
        minloglevel=2,
    )
    (tmp_path / "spm.model").write_bytes(spm.getvalue())
    sizes = {"hidden_size": 24, "num_hidden_layers": 1, "intermediate_size": 8, "vocab_size": 110}
    transformers.DebertaV2Model(transformers.DebertaV2Config(**sizes)).save_pretrained(tmp_path)
    assert pretrained.load(tmp_path)[1].tokenize("a")[0].startswith("▁")
    for reader in ("sentencepiece", "tiktoken"):
        monkeypatch.setitem(sys.modules, reader, None)
    with pytest.raises(nlu.UsageError, match="pip install sentencepiece protobuf"):
        pretrained.load(tmp_path)
