"""These run the shipped default recipe. The stand-in serves a tiny encoder under its names."""

import json

import numpy as np
import pytest
from datasets import Dataset, DatasetDict
from support import rows_of

import nluaug_hf as nlu
from nluaug_hf.core.digests import digest_of
from nluaug_hf.shipping.sample import read_digests
from nluaug_hf.training import encoders as choice
from nluaug_hf.training.linear_head import Evidence, fit_head, kinship_of
from nluaug_hf.training.recipe import load_recipe


@pytest.fixture(scope="module")
def intents_only(demo):
    return Dataset.from_dict({name: demo["train"][name][:] for name in ("text", "intent")})


@pytest.fixture(scope="module")
def bot(intents_only, encoders, tmp_path_factory):
    folder = tmp_path_factory.mktemp("intents")
    return folder, nlu.train(intents_only, output_dir=folder)


def test_with_no_slots_every_row_is_scored_in_a_fold_and_then_learnt(bot, intents_only):
    folder, metrics = bot
    assert (metrics["steps"], metrics["validation_rows"]) == (0, len(intents_only))
    predict = nlu.pipeline(folder)
    found = [each["intent"] for each in predict(intents_only["text"])]
    learnt = np.mean(np.array(found) == intents_only["intent"][:])
    assert 0.6 < metrics["validation_intent_accuracy"] < learnt and learnt > 0.98
    assert predict.spec.strangeness_limit and predict.spec.intent_temperature != 1
    assert (folder / "validation_errors.csv").exists()


def test_folds_find_nothing_in_random_labels(intents_only, encoders, tmp_path):
    labels = np.random.default_rng(0).choice(list("abcd"), len(intents_only))
    rows = Dataset.from_dict({"text": intents_only["text"][:], "intent": labels})
    assert nlu.train(rows, output_dir=tmp_path)["validation_intent_accuracy"] < 0.35


def test_the_model_stores_no_training_text(bot):
    for name in ("config.json", "model.safetensors"):
        assert b"svegliami" not in (bot[0] / name).read_bytes()


def test_an_intents_name_is_evidence(encoders, tmp_path):
    rows = rows_of(("uno", "askRefund"), ("due", "track_parcel"), ("tre", "faq/opening-hours"))
    nlu.train(rows, output_dir=tmp_path)
    found = nlu.pipeline(tmp_path)(["refund", "parcel", "opening"])
    assert [each["intent"] for each in found] == rows["intent"][:]


def test_intents_that_share_a_word_of_their_names_share_evidence():
    names, vectors = ["alarm set", "alarm remove", "weather"], np.eye(3, 8)
    evidence = Evidence.of(vectors, [["uno"], ["due"], ["tre"]])
    head = fit_head(evidence, np.arange(3), np.ones(3), kinship_of(names))
    own, akin, other = head.logits(evidence)[0]
    assert own > akin > other + 0.3
    apart = fit_head(evidence, np.arange(3), np.ones(3), kinship_of(["a", "b", ""]))
    assert np.ptp(apart.logits(evidence)[0, 1:]) < 0.05


def test_near_misses_set_the_flag_and_never_become_the_intent(encoders, tmp_path):
    rows = rows_of(("che tempo fa", "weather"), ("metti la sveglia", "alarm"))
    misses = rows_of(*["ordina la pizza", "una pizza grande"], intent="out_of_scope")
    nlu.train(rows, extra=misses, output_dir=tmp_path, validation_fraction=0)
    found = nlu.pipeline(tmp_path)("ordina una pizza", top_k=5)
    assert found["out_of_scope"] and found["confidence"] < 0.5
    assert {each["intent"] for each in found["intents"]} == {"weather", "alarm"}


def test_with_slots_the_head_learns_the_held_out_rows_once_they_are_scored(
    demo, encoders, tmp_path
):
    data = DatasetDict(train=demo["train"], test=demo["test"])
    metrics = nlu.train(data, output_dir=tmp_path, disable_tqdm=True, bf16=False)
    saved = nlu.score(nlu.pipeline(tmp_path)(data["test"]["text"]), data["test"])
    assert saved["intent_accuracy"] == metrics["test_intent_accuracy"]
    assert metrics["steps"] == 180 and metrics["validation_repeated_rows"] == 0
    assert json.loads((tmp_path / "run.json").read_text())["data"]["train"]["augmentation"]["auto"]
    assert set(map(digest_of, demo["train"])) <= read_digests(tmp_path)


ENGLISH = ["what is my balance", "can you block the card", "refund"]


@pytest.mark.parametrize(
    ("texts", "language", "settings", "name", "fine_tunes"),
    [
        (ENGLISH, "und", {}, choice.ENGLISH, False),
        (ENGLISH, "en", {}, choice.ENGLISH, False),
        (["wat is mijn saldo", "blokkeer de kaart"], "en", {}, choice.MULTILINGUAL, False),
        ([*ENGLISH, "pay [Ann](name)"], "en", {}, choice.ENGLISH, True),
        (ENGLISH, "en", {"max_steps": 9}, choice.ENGLISH, True),
        (ENGLISH, "en", {"model_name_or_path": choice.MULTILINGUAL}, choice.MULTILINGUAL, False),
        (ENGLISH, "en", {"model_name_or_path": "org/bert"}, "org/bert", True),
    ],
)
def test_the_choice_of_encoder(texts, language, settings, name, fine_tunes):
    recipe = load_recipe(None, {"output_dir": "x", **settings})
    chosen = choice.with_encoder(recipe, rows_of(*texts, language=language).to_list()).model
    assert (chosen.model_name_or_path, chosen.fine_tune) == (name, fine_tunes)


def test_slots_cannot_be_learnt_without_fine_tuning(tmp_path):
    with pytest.raises(nlu.UsageError, match="for data with no slots"):
        nlu.train("demo", fine_tune=False, output_dir=tmp_path)
