from importlib.resources import files

import pytest
from datasets import ClassLabel, List
from hypothesis import assume, given
from hypothesis import strategies as st
from support import python

import nluaug_hf as nlu

TAGS = st.sampled_from(["O", "O", "o", "B-x", "I-x", "E-x", "U-x", "B-from-city", "L-from-city"])
INTENTS = st.sampled_from(["a", "b", None])
KINDS = st.sampled_from(["original", None, "auto", "generate"])
PAIRS = st.tuples(st.lists(st.tuples(TAGS, TAGS), max_size=5), INTENTS, INTENTS, KINDS)


def flat(scores):
    by_label = scores.pop("per_label")
    return scores | {(label, k): v for label, rates in by_label.items() for k, v in rates.items()}


@given(st.lists(PAIRS, min_size=1, max_size=6))
def test_it_gives_the_scores_of_score(pairs):
    predicted = [{"slots": [t for t, _ in tags], "intent": intent} for tags, intent, _, _ in pairs]
    gold = [
        {"slots": [t for _, t in tags], "intent": intent, "augmentation": kind, "text": "unused"}
        for tags, _, intent, kind in pairs
    ]
    try:
        expected = nlu.score(predicted, gold)
    except nlu.DataError:
        assume(False)
    scores = nlu.metric(keep_in_memory=True).compute(predictions=predicted, references=gold)
    assert flat(scores) == pytest.approx(flat(expected))


def test_batches_single_rows_and_class_labels_add_up():
    test = nlu.load_dataset("demo", split="test")
    predicted = [row | {"intent": "x"} if n % 3 else row for n, row in enumerate(test)]
    tags = ClassLabel(names=sorted({tag for tags in test["slots"] for tag in tags}))
    numbered = test.class_encode_column("intent").cast_column("slots", List(tags))
    metric = nlu.metric()
    metric.add(prediction=predicted[0], reference=test[0])
    metric.add_batch(predictions=predicted[1:], references=numbered.skip(1))
    assert flat(metric.compute()) == pytest.approx(flat(nlu.score(predicted, test)))


@pytest.mark.parametrize(
    ("slots", "message"),
    [
        (["O"], "row 0: 1 predicted tags for 2 words"),
        (["O", "NoLabel"], "'NoLabel' is not a slot tag"),
        ([0, 1], "takes tags such as B-city"),
        ([{"label": "x", "start": 0, "end": 1}], "use score"),
    ],
)
def test_bad_predictions(slots, message):
    with pytest.raises(nlu.DataError, match=message):
        nlu.metric().compute(predictions=[{"slots": slots}], references=[{"slots": ["O", "B-x"]}])


def test_its_folder_loads_offline_and_no_library_is_imported_before(tmp_path):
    script = f"""
import sys, nluaug_hf as nlu
nlu.metric, nlu.score
assert not {{"evaluate", "seqeval"}} & set(sys.modules)
import evaluate
metric = evaluate.load({str(files("nluaug_hf.training.joint_metric"))!r})
rows = [{{"slots": ["B-x", "O"], "intent": 0}}, {{"slots": ["B-x"], "intent": 1}}]
print(metric.compute(predictions=[rows[0], rows[1] | {{"intent": 0}}], references=rows)["exact_match"])
"""
    offline = {"HF_HUB_OFFLINE": "1", "HF_EVALUATE_OFFLINE": "1", "HF_HOME": str(tmp_path)}
    assert python("-c", script, **offline).strip() == "0.5"
