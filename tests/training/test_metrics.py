import pytest
from hypothesis import given
from hypothesis import strategies as st
from seqeval.metrics import classification_report
from support import python, rows_of

import nluaug_hf as nlu


def row(tags, intent="a"):
    return {"slots": tags.split(), "intent": intent}


def test_scores():
    gold = [row("B-x I-x O B-y"), row("O B-x"), row("O", "a#b"), row("B-new")]
    predicted = [row("B-x O O B-y"), row("O I-x"), row("O", "a"), row("O")]
    scores = nlu.score(predicted, gold)
    assert (scores["slot_precision"], scores["slot_recall"]) == (2 / 3, 2 / 4)
    assert scores["slot_f1"] == pytest.approx(4 / 7)
    assert (scores["intent_accuracy"], scores["exact_match"]) == (3 / 4, 1 / 4)
    assert scores["per_label"]["x"] == {"precision": 0.5, "recall": 0.5, "f1": 0.5, "support": 2}
    assert scores["per_label"]["new"]["recall"] == 0


TAGS = st.sampled_from(["O", "B-x", "I-x", "B-y", "I-y"])


@given(st.lists(st.lists(st.tuples(TAGS, TAGS), min_size=1, max_size=8), max_size=6))
def test_slots_are_counted_as_seqeval_counts_them(sentences):
    sentences = [*sentences, [("O", "B-x")]]
    ours, gold = ([[pair[side] for pair in words] for words in sentences] for side in (0, 1))
    scores = nlu.score([{"slots": tags} for tags in ours], [{"slots": tags} for tags in gold])
    report = classification_report(gold, ours, output_dict=True, zero_division=0)
    for name, theirs in (("precision", "precision"), ("recall", "recall"), ("f1", "f1-score")):
        assert scores[f"slot_{name}"] == pytest.approx(report["micro avg"][theirs])
    assert {label: list(row.values()) for label, row in scores["per_label"].items()} == {
        label: pytest.approx(list(row.values()))
        for label, row in report.items()
        if " " not in label
    }


def test_scoring_loads_no_model_library():
    check = "assert not {'torch', 'transformers', 'evaluate', 'seqeval'} & set(sys.modules)"
    python(
        "-c",
        f"import sys, nluaug_hf as nlu; nlu.score([{{'slots': ['O']}}], [{{'slots': ['B-x']}}]); {check}",
    )


def test_no_slots_or_no_intents():
    assert nlu.score([row("O")], [row("O")])["exact_match"] == 1
    assert "intent_accuracy" not in nlu.score([{"slots": ["B-x"]}], [{"slots": ["B-x"]}])


def test_a_row_that_was_never_labelled_is_not_scored():
    gold = [row("O", "a"), row("O", None), row("O", None)]
    assert nlu.score([row("O", "b")] * 3, gold)["exact_match"] == 0
    with pytest.raises(nlu.DataError, match="nothing to score"):
        nlu.score(gold[1:], gold[1:])
    slots_only = [row("B-x", None), row("O", None)]
    assert nlu.score([row("O", None)] * 2, slots_only)["exact_match"] == 0.5


def test_spans_must_match_to_the_character():
    gold = rows_of("[Van](city)dan [Roma](city)")

    def f1(*spans):
        slots = [{"label": "city", "start": start, "end": end} for start, end in spans]
        return nlu.score([{"slots": slots, "intent": "ask"}], gold)["slot_f1"]

    assert (f1((0, 3), (7, 11)), f1((0, 6), (7, 11)), f1()) == (1, 0.5, 0)


@pytest.mark.parametrize(
    ("predicted", "message"),
    [
        ([], "0 predictions against 1"),
        ([row("O")], "row 0: 1 predicted tags for 2 words"),
        ([row("O NoLabel")], "row 0: 'NoLabel' is not a slot tag"),
        ([{"intent": "a"}], "row 0: no 'slots'"),
    ],
)
def test_bad_input(predicted, message):
    with pytest.raises(nlu.DataError, match=message):
        nlu.score(predicted, [row("O O")])


def test_only_gold_references_are_scored():
    gold = [row("B-x") | {"augmentation": kind} for kind in ("original", "auto", "generate")]
    predicted = [row("O", "b"), row("B-x"), row("B-x")]
    assert nlu.score(predicted, gold) == nlu.score(predicted[:1], gold[:1])
    with pytest.raises(nlu.DataError, match="never scored"):
        nlu.score(predicted[1:], gold[1:])


def test_each_language_is_scored_apart():
    gold = [row("B-x") | {"language": language} for language in ("it", "de", "it")]
    predicted = [row("B-x"), row("O", "b"), row("B-x", "b")]
    found = nlu.score(predicted, gold)["per_language"]
    assert {
        code: (own["rows"], own["slot_f1"], own["intent_accuracy"]) for code, own in found.items()
    } == {"de": (1, 0, 0), "it": (2, 1, 0.5)}
    assert "per_language" not in nlu.score(predicted[::2], gold[::2])
