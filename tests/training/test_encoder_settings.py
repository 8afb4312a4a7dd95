import pytest
import torch
from support import write
from tiny import KINDS
from transformers import AlbertConfig, AlbertModel

import nluaug_hf as nlu
from nluaug_hf.model import pretrained
from nluaug_hf.training.recipe import read_settings

MBERT = "google-bert/bert-base-multilingual-cased"
WHOLE = {"num_train_epochs": 20, "min_steps": 300, "eval_steps": 0.25}


@pytest.mark.parametrize("recipe", [None, "default", "fast", "default/fb-es"])
def test_a_recipe_cuts_its_own_encoder_and_shortens_the_run(recipe):
    settings = read_settings(recipe, {})
    assert (settings["encoder_layers"], settings["num_train_epochs"]) == (8, 12)
    assert settings["min_steps"] == 180


@pytest.mark.parametrize("encoder", ["FacebookAI/xlm-roberta-base", MBERT])
def test_an_encoder_that_is_named_trains_whole_at_the_cautious_rate(encoder):
    settings = read_settings(None, {"model_name_or_path": encoder})
    assert (WHOLE | {"learning_rate": 5e-5}).items() <= settings.items()
    assert "encoder_layers" not in settings


@pytest.mark.parametrize("recipe", ["best", "paper", "paper/fb-th"])
def test_other_recipes_inherit_nothing_that_was_tuned_for_mbert(recipe):
    settings = read_settings(recipe, {})
    assert "encoder_layers" not in settings
    assert settings["eval_steps"] == WHOLE["eval_steps"]


def test_later_settings_override_the_block(tmp_path):
    path = write(tmp_path / "r.yaml", "recipe: fast\nlearning_rate: 1.0e-5\nmax_steps: 7\n")
    settings = read_settings(path, {"encoder_layers": None})
    assert (settings["learning_rate"], settings["max_steps"]) == (1e-5, 7)
    assert settings["encoder_layers"] is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("with_this_encoder: {dropout: 0}", "beside model_name_or_path"),
        ("model_name_or_path: x\nwith_this_encoder: 3", "must be a mapping"),
        ("model_name_or_path: x\nwith_this_encoder: {layers: 3}", "Unknown setting 'layers'"),
    ],
)
def test_a_bad_block_is_refused(text, message, tmp_path):
    with pytest.raises(nlu.UsageError, match=message):
        read_settings(write(tmp_path / "r.yaml", text), {})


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


def test_an_encoder_with_shared_layers_is_refused():
    sizes = {"hidden_size": 8, "intermediate_size": 8, "embedding_size": 8, "vocab_size": 9}
    encoder = AlbertModel(AlbertConfig(num_hidden_layers=4, num_attention_heads=1, **sizes))
    with pytest.raises(nlu.UsageError, match="cannot drop layers"):
        pretrained.keep_lower_layers(encoder, 2)


def test_the_shortest_default_run_is_refused_if_it_learns_nothing(encoders, server, tmp_path):
    frozen = {"learning_rate": 1e-12, "head_learning_rate": 1e-12}
    with pytest.raises(nlu.UsageError, match="After 180 steps the model has not learnt"):
        nlu.train("demo", output_dir=tmp_path, disable_tqdm=True, **frozen)
