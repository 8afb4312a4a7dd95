import json
import random
from types import SimpleNamespace

import pytest
from support import rows_of

import nluaug_hf as nlu
from nluaug_hf.cli import main
from nluaug_hf.core.tags import tag_set
from nluaug_hf.inference.spec import ModelSpec


class Answering:
    """A model that answers the rows, in their order, with these marked texts and intents."""

    def __init__(self, *answers):
        rows = rows_of(*answers).to_list()
        spans = [nlu.Utterance.from_row(row).character_spans for row in rows]
        labels = sorted({span.label for each in spans for span in each})
        intents = sorted({row["intent"] for row in rows})
        self.spec = ModelSpec(intent_labels=intents, slot_labels=tag_set(labels))
        self.predictions = [
            {"text": row["text"], "intent": row["intent"], "confidence": 0.5}
            | {"slots": [span._asdict() | {"text": "", "confidence": 0.5} for span in each]}
            for row, each in zip(rows, spans, strict=True)
        ]

    def __call__(self, texts):
        return self.predictions

    def read(self, texts):
        return [SimpleNamespace(prediction=each, certainty=0.5) for each in self(texts)]


def compared(gold, old, new, **options):
    return nlu.evaluate(Answering(*new), rows_of(*gold), baseline=Answering(*old), **options)


def with_intents(*names):
    return [(f"text {number}", name) for number, name in enumerate(names)]


def worse(result):
    return [(shift.kind, shift.name) for shift in result.regression.worse]


def test_a_new_intent_that_takes_an_old_ones_rows_is_worse_at_the_same_score():
    gold = with_intents(*["inform"] * 10, *["track"] * 10)
    result = compared(gold, with_intents(*["inform"] * 20), with_intents(*["track"] * 20))
    assert result.metrics["exact_match"] == result.regression.metrics["exact_match"]
    assert worse(result) == [("overall", "intents that the baseline knew"), ("intent", "inform")]
    assert [change.text for change in result.broken] == [text for text, _ in gold[:10]]
    assert (result.fixed[0].before["intent"], result.fixed[0].after["intent"]) == (
        "inform",
        "track",
    )
    assert result.regression.worse[1][2:5] == (10, 0, pytest.approx(2 / 2**10))
    assert result.regression.taken_by == {"track": 10}
    for shown in (result.text(), result.html()):
        assert "50.0% (was 50.0%)" in shown and "intent inform." in shown


def test_a_lost_slot_label_is_worse_and_a_found_one_is_not():
    gold, plain = [f"to [{n}](city)" for n in range(8)], [f"to {n}" for n in range(8)]
    assert ("slot label", "city") in worse(compared(gold, gold, plain))
    better = compared(gold, plain, gold)
    assert not better.is_worse and len(better.fixed) == 8 and not better.broken


def test_one_small_intent_is_not_hidden_by_many_that_barely_change():
    names = [name for name in range(60) for _ in range(8)]
    gold = with_intents(*map(str, names))
    old = with_intents(*("0" if at % 8 == 0 else str(name) for at, name in enumerate(names)))
    new = with_intents(*("1" if name == 0 else str(name) for name in names))
    assert worse(compared(gold, old, new)) == [("intent", "0")]


def test_equally_good_models_are_seldom_called_worse():
    rng, names = random.Random(0), [str(name) for name in range(10) for _ in range(30)]

    def noisy():
        return with_intents(*(name if rng.random() < 0.7 else "other" for name in names))

    assert sum(compared(with_intents(*names), noisy(), noisy()).is_worse for _ in range(10)) <= 1


@pytest.mark.parametrize("gold", [("[a](town)", "hi"), ("[a](city)", "greet")])
def test_renamed_labels_are_no_change_whichever_names_the_data_has(gold):
    old, new = [("[a](town)", "hi")], [("[a](city)", "greet")]
    result = compared([gold], old, new, renamed={"hi": "greet", "town": "city"})
    assert result.metrics["exact_match"] == 1 and not result.fixed
    with pytest.raises(nlu.UsageError, match="Did you mean 'town'"):
        compared([gold], old, new, renamed={"twon": "city"})


def test_each_language_is_scored_and_compared_apart():
    gold = with_intents(*["on"] * 16)
    rows = rows_of(*gold).map(lambda _, at: {"language": ("de", "it")[at % 2]}, with_indices=True)
    model = Answering(*with_intents(*["off", "on"] * 8))
    model.spec.languages = ["de", "it", "ja"]
    result = nlu.evaluate(model, rows, baseline=Answering(*gold))
    found = {
        name: (each["rows"], each["exact_match"])
        for name, each in result.metrics["per_language"].items()
    }
    assert found == {"de": (8, 0), "it": (8, 1)} and ("language", "de") in worse(result)
    shown = nlu.evaluate(model, rows).text()
    assert "\nde" in shown and "also learnt ja, which none" in shown


def test_the_command_fails_on_a_worse_model_or_a_low_score(
    trained, quick, tmp_path, capsys, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    good = str(trained[0])
    nlu.train("demo", output_dir="poor", augmentation=None, linear_head=False, **quick)

    def run(*words):
        capsys.readouterr()
        return main(["evaluate", *words]), *capsys.readouterr()

    status, printed, _ = run("poor", "demo", "--baseline", good, "--json")
    figures = json.loads(printed)
    assert status == 1 and figures["is_worse"] and len(figures["broken"]) > len(figures["fixed"])
    assert not list(tmp_path.glob("evaluation*"))
    assert run(good, "demo", "--baseline", good, "--fail-under", "intent_accuracy=0.2")[0] == 0
    status, _, said = run("poor", "demo", "--fail-under", "0.99")
    assert status == 1 and "exact_match does not reach 0.99" in said
    assert "0.1 is 10%" in run("none", "demo", "--fail-under", "80")[2]
