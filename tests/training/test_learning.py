import pytest
from datasets import DatasetDict
from support import prepare_rows, rows_of, write

import nluaug_hf as nlu
from nluaug_hf.training import learning
from nluaug_hf.training.recipe import load_recipe
from nluaug_hf.training.run import fit


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("text\nciao\nbuongiorno\nsalve\n", "no intent"),
        ("text,intent\nciao,hi\nbuongiorno,hi\nsalve,hi\n", "only the intent 'hi' and no slot"),
    ],
)
def test_data_with_nothing_to_learn_is_refused(table, message, quick, tmp_path):
    with pytest.raises(nlu.DataError, match=message):
        nlu.train(write(tmp_path / "bot.csv", table), output_dir=tmp_path / "model", **quick)
    assert not (tmp_path / "model").exists()


def test_unlabelled_rows_are_not_scored(quick, tmp_path, caplog):
    data = DatasetDict(
        train=rows_of(("ciao", "hi"), ("addio", "bye")),
        validation=rows_of(("salve", "unseen"), ("boh", None), ("mah", None)),
        test=rows_of(("chissà", None)),
    )
    metrics = nlu.train(data, output_dir=tmp_path, **quick)
    assert (metrics["validation_rows"], metrics["validation_exact_match"]) == (1, 0)
    assert "test_exact_match" not in metrics and "2 of 3 validation rows" in caplog.text


@pytest.mark.parametrize("kind", ["bert", "xlm-roberta"])
def test_an_encoder_that_cannot_read_the_script_is_refused(kind, quick, encoders, tmp_path):
    options = quick | {"model_name_or_path": encoders[kind], "output_dir": tmp_path / "model"}
    with pytest.raises(nlu.UsageError, match=r"cannot read this data \(language ru\).* 67% "):
        nlu.train(rows_of("поехали в [Roma](city) 1 2 3", language="ru"), **options)
    assert not list(tmp_path.iterdir())
    nlu.train(rows_of("vai a [Москва](city) ! ? ;"), **options)


@pytest.mark.parametrize("rate", [5.0, 1e30], ids=["collapsed", "not a number"])
def test_a_collapse_is_an_error_even_in_a_short_run(rate, quick, tmp_path):
    nlu.train("demo", output_dir=tmp_path, **quick)
    before = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    options = quick | {"learning_rate": rate, "max_steps": 30, "eval_strategy": "no"}
    with pytest.raises(nlu.UsageError, match="collapsed"):
        nlu.train("demo", output_dir=tmp_path, overwrite=True, checkpoint_minutes=0, **options)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_learning_nothing_fails_a_serious_run_but_not_a_trial(quick, tmp_path, caplog, monkeypatch):
    options = quick | {"learning_rate": 1e-12, "head_learning_rate": None, "seed": 1}
    nlu.train("demo", output_dir=tmp_path / "trial", **options)
    assert "has not learnt the intents or slots" in caplog.text
    monkeypatch.setattr(learning, "_SERIOUS_STEPS", quick["max_steps"])
    with pytest.raises(nlu.UsageError, match="Nothing was saved"):
        nlu.train("demo", output_dir=tmp_path / "serious", **options)
    assert not list((tmp_path / "serious").iterdir())


def test_a_study_can_have_the_scores_of_a_failed_run(quick, tmp_path):
    recipe = load_recipe(None, quick | {"learning_rate": 1e30, "output_dir": tmp_path})
    metrics = fit(recipe, prepare_rows("demo", recipe), None, allow_failure=True)
    assert metrics["learnt_nothing"] and metrics["test_slot_f1"] == 0
    assert not list(tmp_path.iterdir())


def test_hard_validation_rows_do_not_fail_a_model_that_learnt(quick, tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(learning, "_SERIOUS_STEPS", 1)
    data = DatasetDict(
        train=rows_of(("ciao", "hi"), ("svegliami domani", "alarm")),
        validation=rows_of(("ciao", "new"), ("svegliami", "other"), corpus="logs"),
    )
    options = quick | {"max_steps": 30, "eval_steps": 30, "learning_rate": 5e-3}
    assert nlu.train(data, output_dir=tmp_path, **options)["validation_intent_accuracy"] == 0
    assert "has not learnt" not in caplog.text
