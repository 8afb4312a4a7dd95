import numpy as np
import pytest
from datasets import DatasetDict
from scipy.special import softmax
from support import rows_of

import nluaug_hf as nlu
from nluaug_hf.inference.interpreter import Outputs
from nluaug_hf.training import calibration
from nluaug_hf.training.calibration import calibrate, fit_scope, is_off_topic, limit_for


@pytest.mark.parametrize("rows", [3, 10, 20, 40, 400])
def test_about_one_real_request_in_twenty_is_turned_away(rows):
    random = np.random.default_rng(0)
    new = random.gamma(4, size=5000)
    lost = [(new > limit_for(random.gamma(4, size=rows))).mean() for _ in range(200)]
    assert np.mean(lost) == pytest.approx(0.05, abs=0.02)


def test_strangeness_discounts_the_ways_in_which_real_requests_vary():
    random = np.random.default_rng(0)
    centres = np.array([[5, 0, 0, 0], [0, 5, 0, 0]])
    scope = fit_scope([c + random.normal(size=(50, 4)) * [0.1, 0.1, 2, 0.1] for c in centres])
    usual, unusual = (scope.strangeness(centres[1] + step) for step in ([0, 0, 2, 0], [0, 0, 0, 2]))
    assert 3 * usual < unusual
    assert np.isfinite(fit_scope(centres[:, None] * 1.0).strangeness(np.ones(4)))


def temperature_for(logits, gold):
    seen = [
        ({"intent": str(n)}, None, Outputs(None, row, None))
        for row, n in zip(logits, gold, strict=True)
    ]
    return calibration._intent_temperature(seen, list("012"))


def test_the_temperature_undoes_overconfidence_and_a_few_right_rows_move_it_little():
    random = np.random.default_rng(0)
    honest = 2 * random.normal(size=(500, 3))
    gold = [random.choice(3, p=row) for row in softmax(honest, 1)]
    assert temperature_for(3 * honest, gold) == pytest.approx(3, rel=0.15)
    assert 0.7 < temperature_for(5 * np.eye(3), range(3)) < 1


def test_a_trained_model_is_calibrated_and_predicts_the_same_labels(trained, demo):
    predict, texts = nlu.pipeline(trained[0]), demo["test"]["text"]
    spec = predict.spec
    assert 1 not in (spec.intent_temperature, spec.slot_temperature)
    readings = predict.read([*texts, "qqq zzz xxx www kkk"])
    flags = [reading.prediction["out_of_scope"] for reading in readings]
    assert flags == [reading.strangeness > spec.strangeness_limit for reading in readings]
    assert {type(flag) for flag in flags} == {bool} and sum(flags) < len(flags) / 4
    scores = nlu.score(predict(texts), demo["test"])
    spec.intent_temperature = spec.slot_temperature = 1.0
    assert nlu.score(predict(texts), demo["test"]) == scores
    # The flag leaves the rest of the prediction as it is.
    spec.strangeness_limit = 0
    flagged = predict("che tempo fa a Roma?")
    assert flagged["out_of_scope"] and flagged["intent"] == "get_weather" and flagged["slots"]


def test_the_users_own_off_topic_intent_sets_the_flag(quick, tmp_path):
    rows = rows_of(*[("che tempo fa", "weather"), ("ordina la pizza", "Out of scope")] * 4)
    settings = quick | {"max_steps": 40, "learning_rate": 5e-3, "validation_fraction": 0}
    nlu.train(DatasetDict(train=rows), output_dir=tmp_path, **settings)
    predict = nlu.pipeline(tmp_path)
    assert [p["out_of_scope"] for p in predict(["che tempo fa", "ordina la pizza"])] == [
        False,
        True,
    ]
    assert len(calibrate(predict.interpreter, rows.to_list(), rows.to_list()).centres) == 1
    assert (
        is_off_topic("out_of_scope/food") and not is_off_topic("scope") and not is_off_topic(None)
    )
