import csv
import json

import pytest
from datasets import Dataset
from hypothesis import given
from hypothesis import strategies as st
from support import rows_of

import nluaug_hf as nlu
from nluaug_hf.api.diagnosing import VALIDATION_PAGE, keep_validation_errors
from nluaug_hf.diagnosis.examples import Example
from nluaug_hf.display.evaluation import Evaluation


def predictions_of(rows):
    return [
        {
            "text": row["text"],
            "intent": row["intent"],
            "confidence": 0.5,
            "slots": [
                {"start": start, "end": end, "label": label, "confidence": 0.25}
                for start, end, label in nlu.Utterance.from_row(row).character_spans
            ],
        }
        for row in rows
    ]


def compared(gold, predicted):
    examples = [Example(row, "test") for row in rows_of(*gold)]
    return Evaluation.of("mine", examples, predictions_of(rows_of(*predicted)))


@pytest.mark.parametrize(
    ("predicted", "errors"),
    [
        ("to [New York](city) now", []),
        (("to [New York](city) now", "go"), [("wrong_intent", "ask", "go")]),
        ("to New York now", [("missed_slot", "[New York](city)", "")]),
        ("to [New York](city) [now](time)", [("extra_slot", "", "[now](time)")]),
        ("to [New York](name) now", [("wrong_label", "[New York](city)", "[New York](name)")]),
        ("to New [York now](time)", [("wrong_label", "[New York](city)", "[York now](time)")]),
        ("[to New York](city) now", [("wrong_edge", "[New York](city)", "[to New York](city)")]),
        ("to [New](city) [York](city) now", [("wrong_edge", "[New York](city)", "[New](city) [York](city)")]),
    ],
)  # fmt: skip
def test_each_kind_of_error(predicted, errors):
    result = compared(["to [New York](city) now"], [predicted])
    assert [(error.kind, error.expected, error.predicted) for error in result.errors] == errors


TAGS = st.lists(st.sampled_from(["O", "B-a", "I-a", "B-b", "I-b"]), min_size=4, max_size=4)


@given(TAGS, TAGS)
def test_a_row_has_errors_exactly_when_it_is_no_exact_match(gold, predicted):
    row = {"id": "1", "language": "en", "text": "a b c d", "tokens": list("abcd"), "intent": "x"}
    predictions = predictions_of([row | {"slots": predicted}])
    result = Evaluation.of("", [Example(row | {"slots": gold}, "test")], predictions)
    assert bool(result.errors) == (result.metrics["exact_match"] == 0)


def test_scores_by_intent_and_confused_pairs():
    result = compared(
        [("[a](x)", "on"), ("b", "on"), ("c", "on"), ("d", "off")],
        [("[a](y)", "off"), ("b", "off"), ("c", "on"), ("d", "off")],
    )
    assert result.per_intent == {
        "off": {"precision": 1 / 3, "recall": 1, "f1": 0.5, "support": 1},
        "on": {"precision": 1, "recall": 1 / 3, "f1": 0.5, "support": 3},
    }
    assert result.confused_intents == {("on", "off"): 2}
    assert result.confused_labels == {("x", "y"): 1}


def test_users_text_stays_text(tmp_path):
    text = "=cmd() <script>\x1b"
    result = compared([(text, "<i>"), ("[<b>](<u>)", "@a")], [(text, '"><img\x1b'), ("<b>", "@a")])
    result.save(tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text()
    assert "&lt;script&gt;" in page
    assert not any(tag in page for tag in ("<script", "<i>", "<u>", "<img"))
    assert "\x1b" not in result.text()
    with (tmp_path / "page.csv").open(encoding="utf-8-sig") as file:
        assert [row["text"] for row in csv.DictReader(file)] == [f"'{text}", "<b>"]


def test_a_saved_model_scores_as_in_training(trained, demo):
    folder, metrics = trained
    result = nlu.evaluate(folder, "demo")
    assert result.metrics == nlu.score(nlu.pipeline(folder)(demo["test"]["text"][:]), demo["test"])
    assert result.metrics["slot_f1"] == pytest.approx(metrics["test_slot_f1"])
    wrong = {error.id for error in result.errors}
    assert len(wrong) == round((1 - result.metrics["exact_match"]) * len(demo["test"]))


def test_only_gold_rows_are_scored(trained, demo):
    model = nlu.pipeline(trained[0])
    few = demo["train"].select(range(20))
    assert nlu.evaluate(model, nlu.augment(few, "slot_sub")).rows == 20
    silver = Dataset.from_list([row | {"augmentation": "label"} for row in few])
    with pytest.raises(nlu.DataError, match="no gold rows"):
        nlu.evaluate(model, silver)
    with pytest.raises(nlu.UsageError, match="Unknown split 'test'"):
        nlu.evaluate(model, few, split="test")


def test_rows_that_may_have_trained_are_pointed_out(trained):
    model, train = nlu.pipeline(trained[0]), rows_of("uno", "due")
    assert "a train split" in nlu.evaluate(model, train).text()
    assert (
        "the scores: 1."
        in nlu.evaluate(model, {"train": train, "test": rows_of("Uno!", "tre")}).html()
    )
    assert not nlu.evaluate(model, {"train": train, "test": rows_of("tre")}).caution


def test_a_row_that_was_never_labelled_has_no_error():
    result = compared(["a", ("b", None)], ["a", "[b](x)"])
    assert (result.rows, result.errors, result.metrics["exact_match"]) == (1, [], 1)


def test_the_table_of_errors_never_replaces_the_data(trained, tmp_path):
    (tmp_path / "test.csv").write_text("text,intent\nciao,new\n")
    result = nlu.evaluate(trained[0], tmp_path / "test.csv")
    assert result.errors[0].place == f"{tmp_path / 'test.csv'}:2"
    with pytest.raises(nlu.UsageError, match="holds the source"):
        result.save(tmp_path / "test.html", overwrite=True)
    assert [path.name for path in tmp_path.iterdir()] == ["test.csv"]


def test_a_run_without_validation_removes_the_earlier_errors(tmp_path):
    page = keep_validation_errors(
        tmp_path, rows_of("[a](x)").to_list(), predictions_of(rows_of("a"))
    )
    assert "Missed slot (1)" in page.read_text()
    assert keep_validation_errors(tmp_path, [], []) is None
    assert not list(tmp_path.iterdir())


def test_a_run_keeps_its_validation_errors_and_never_pushes_them(trained):
    folder, metrics = trained
    with (folder / "validation_errors.csv").open(encoding="utf-8-sig") as file:
        wrong = {row["id"] for row in csv.DictReader(file)}
    assert wrong == {error.id for error in nlu.evaluate(folder, "demo", split="dev").errors}
    assert f"{metrics['validation_exact_match']:.1%}" in (folder / VALIDATION_PAGE).read_text()
    assert not any(
        "validation" in name for name in json.loads((folder / "run.json").read_text())["files"]
    )


def test_the_table_of_thresholds_is_what_a_model_with_each_does(trained, demo):
    real, strange = demo["test"].to_list(), ["quanto dista la luna", "zqx wvk jjh", "ᚠᚢᚦ"]
    data = rows_of(*((row["text"], row["intent"]) for row in real), *((t, "oos") for t in strange))
    table = nlu.evaluate(trained[0], data).thresholds
    for threshold, *shares in (table[0], table[1], table[-1]):
        found = nlu.pipeline(trained[0], threshold=threshold)(data["text"])
        answered = [(p, row) for p, row in zip(found, real, strict=False) if not p["out_of_scope"]]
        right = sum(prediction["intent"] == row["intent"] for prediction, row in answered)
        caught = sum(prediction["out_of_scope"] for prediction in found[-3:])
        assert shares == [len(answered) / len(real), right / len(answered), caught / 3]
    assert table[1].answered > table[-1].answered
    with pytest.raises(nlu.UsageError, match="from 0 to 1"):
        nlu.pipeline(trained[0], threshold=70)
