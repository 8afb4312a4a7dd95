import numpy as np
import pytest
from support import rows_of

import nluaug_hf as nlu
from nluaug_hf.core.rows import is_gold
from nluaug_hf.diagnosis.selection import choose, worth_of
from nluaug_hf.diagnosis.topics import topics_in

AXES = np.eye(3)


def test_uncertain_strange_and_frequent_texts_are_worth_more():
    certainty, strangeness, counts = np.array(
        [[0.9, 1, 1], [0.5, 1, 1], [0.5, 2, 1], [0.5, 2, 9]]
    ).T
    assert (np.diff(worth_of(certainty, strangeness, counts)) > 0).all()


def test_a_text_like_an_earlier_pick_waits():
    worth, units = np.array([0.8, 0.9, 0.5, 0.1]), AXES[[0, 0, 1, 2]]
    assert choose(worth, units, np.zeros(4, bool), 9) == [1, 2, 3, 0]


def test_out_of_scope_texts_take_a_third_unless_nothing_else_is_left():
    is_out = np.arange(12) < 8
    worth = np.where(is_out, 1, 0.1)
    assert is_out[choose(worth, np.eye(12), is_out, 6)].sum() == 2
    assert len(set(choose(worth, np.eye(12), is_out, 12))) == 12


def test_topics_are_named_and_the_most_frequent_is_first():
    texts = ["a pizza please", "a big pizza", "pizza now", "a taxi please", "taxi", "my taxi", "hm"]
    topics = topics_in(texts, [1, 1, 1, 5, 1, 1, 99], AXES[[0, 0, 0, 1, 1, 1, 2]])
    assert [(topic.words[0], topic.count) for topic in topics] == [("taxi", 7), ("pizza", 3)]
    assert sorted(topics[1].texts) == sorted(texts[:3])


@pytest.fixture(scope="module")
def model(trained):
    return nlu.pipeline(trained[0])


def test_picks_are_what_the_model_gets_wrong_and_does_not_know(model, demo):
    known, new = demo["train"]["text"][:100], demo["test"]["text"][:]
    picked = nlu.suggest(model, known + new, rows=15)
    assert len(set(picked["text"]) & set(new)) >= 12
    assert picked["intent"][:] == [each["intent"] for each in model(picked["text"][:])]
    assert all(map(is_gold, picked))
    assert nlu.suggest(model, known + new, rows=15).to_list() == picked.to_list()


def test_repeats_and_labelled_texts_are_never_picked(model):
    labelled = {"train": rows_of("uno"), "test": rows_of("due")}
    picked = nlu.suggest(model, ["Uno!", "due", "tre", "tre?", "", "TRE"], labelled=labelled)
    assert picked["text"][:] == ["tre"]
    with pytest.raises(nlu.DataError, match="labelled already"):
        nlu.suggest(model, ["uno"], labelled=labelled)
    with pytest.raises(nlu.UsageError, match="rows must be"):
        nlu.suggest(model, ["uno"], rows=0)


def test_corrected_rows_are_the_users_own_and_no_input_is_replaced(model, tmp_path):
    log = tmp_path / "logs.csv"
    log.write_text("text\nche bel sole\n")
    picked = nlu.suggest(model, log)
    nlu.save(picked, tmp_path / "next.tsv")
    text = (tmp_path / "next.tsv").read_text()
    (tmp_path / "next.tsv").write_text(text.replace(picked[0]["intent"], "praise"))
    (row,) = nlu.load_dataset(tmp_path / "next.tsv")["train"]
    assert is_gold(row)
    assert (row["intent"], row["language"]) == ("praise", "it")
    with pytest.raises(nlu.UsageError, match="holds the source"):
        nlu.save(picked, log, overwrite=True)
