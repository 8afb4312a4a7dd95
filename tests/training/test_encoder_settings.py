import pytest
import torch
from support import write
from tiny import KINDS
from transformers import AlbertConfig, AlbertModel

import nluaug_hf as nlu
from nluaug_hf.model import pretrained
from nluaug_hf.training.arguments import usual_learning_rate
from nluaug_hf.training.encoders import MULTILINGUAL
from nluaug_hf.training.recipe import read_settings


def test_naming_an_encoder_changes_no_other_setting():
    named = read_settings(None, {"model_name_or_path": MULTILINGUAL})
    assert named | {"model_name_or_path": "auto"} == read_settings("fast", {})


@pytest.mark.parametrize("recipe", ["mbert", "best", "paper", "paper/fb-th", "default/fb-es"])
def test_these_recipes_train_a_whole_encoder(recipe):
    settings = read_settings(recipe, {})
    assert settings["encoder_layers"] is None and settings["fine_tune"]


def test_a_wide_encoder_gets_a_lower_rate():
    assert [usual_learning_rate(width) for width in (32, 384, 768)] == [3e-4, 3e-4, 7.5e-5]


def test_a_stored_recipes_block_is_read_as_plain_settings(tmp_path):
    text = "model_name_or_path: x\ndropout: 0.2\nwith_this_encoder: {dropout: 0.3}\n"
    assert read_settings(write(tmp_path / "r.yaml", text), {})["dropout"] == 0.3


@pytest.mark.parametrize("kind", KINDS)
def test_the_lower_layers_are_the_ones_that_stay(kind, encoders):
    encoder, _ = pretrained.load(encoders[kind])
    ids = torch.arange(5, 10)[None]
    expected = encoder(ids, output_hidden_states=True).hidden_states[1]
    pretrained.keep_lower_layers(encoder, 1)
    assert torch.equal(encoder(ids).last_hidden_state, expected)


def test_a_cut_model_is_saved_as_it_was_scored(quick, demo, tmp_path):
    metrics = nlu.train("demo", encoder_layers=1, output_dir=tmp_path, bf16=False, **quick)
    assistant = nlu.pipeline(tmp_path)
    assert assistant.model.config.encoder_config.num_hidden_layers == 1
    scores = nlu.score(assistant(demo["test"]["text"][:]), demo["test"])
    assert scores["intent_accuracy"] == metrics["test_intent_accuracy"]


def test_an_encoder_with_shared_layers_stays_whole(caplog):
    sizes = {"hidden_size": 8, "intermediate_size": 8, "embedding_size": 8, "vocab_size": 9}
    encoder = AlbertModel(AlbertConfig(num_hidden_layers=4, num_attention_heads=1, **sizes))
    pretrained.keep_lower_layers(encoder, 2)
    assert encoder.config.num_hidden_layers == 4 and "keeps all its layers" in caplog.text


def test_the_shortest_default_run_is_refused_if_it_learns_nothing(encoders, server, tmp_path):
    frozen = {"learning_rate": 1e-12, "head_learning_rate": 1e-12}
    with pytest.raises(nlu.UsageError, match="After 180 steps the model has not learnt"):
        nlu.train("demo", output_dir=tmp_path, disable_tqdm=True, **frozen)
