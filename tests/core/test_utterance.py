import pytest
from hypothesis import given
from hypothesis import strategies as st
from seqeval.metrics.sequence_labeling import get_entities

from nluaug_hf import DataError
from nluaug_hf.core.segmentation import SEGMENTERS, icu_words, lower, spaced_words
from nluaug_hf.core.tags import Span, movable, project, spans_of, tags_of
from nluaug_hf.core.utterance import check_tree


@pytest.mark.parametrize(
    ("tags", "spans"),
    [
        ("O I-x O", [(1, 2, "x")]),
        ("B-x B-x I-x", [(0, 1, "x"), (1, 3, "x")]),
        ("B-x I-y", [(0, 1, "x"), (1, 2, "y")]),
        ("S-x B-x E-x I-x", [(0, 1, "x"), (1, 3, "x"), (3, 4, "x")]),
        ("U-x B-x I-x L-x", [(0, 1, "x"), (1, 4, "x")]),
        ("o b-a-B i-a-B", [(1, 3, "a-B")]),
    ],
)
def test_spans(tags, spans):
    assert list(spans_of(tuple(tags.split()))) == spans


@pytest.mark.parametrize("tag", ["NoLabel", "city", "B-", "B_city", "0", None])
def test_a_tag_without_a_prefix_is_refused(tag):
    with pytest.raises(DataError, match="not a slot tag"):
        spans_of(("O", tag))


@given(st.lists(st.sampled_from(["O", "B-a", "I-a", "B-b", "I-b", "E-a", "S-b"]), min_size=1))
def test_spans_agree_with_seqeval_and_survive_rewriting(tags):
    spans = spans_of(tuple(tags))
    assert [(label, start, end - 1) for start, end, label in spans] == get_entities(tags)
    assert spans_of(tuple(tags_of(spans, len(tags)))) == spans == spans_of(movable(tuple(tags)))


def test_a_shared_word_goes_to_the_span_that_has_no_other():
    words = [(0, 4), (4, 10)]
    assert project([Span(0, 8, "a"), Span(8, 10, "b")], words) == [(0, 1, "a"), (1, 2, "b")]


@pytest.mark.parametrize("heads", [[2, 1], [0, 3], [1, 0], [0]])
def test_a_broken_tree_is_refused(heads):
    with pytest.raises(DataError):
        check_tree(heads, ["dep", "dep"], 2)


@pytest.mark.parametrize(
    ("cut", "text", "words"),
    [
        (icu_words, "dell'Emilia alle 5:30?", "dell ' Emilia alle 5 : 30 ?"),
        (icu_words, "Ankara’ya 👀 git", "Ankara ’ ya 👀 git"),
        (icu_words, "दिल्ली की उड़ानें", "दिल्ली की उड़ानें"),
        (icu_words, "ตั้งนาฬิกาปลุก", "ตั้ง นาฬิกา ปลุก"),
        (spaced_words, "¿dell'Emilia, st. louis 5:30?", "¿ dell'Emilia , st. louis 5:30 ?"),
        (spaced_words, "at six.", "at six ."),
        (spaced_words, "at 6 a.m.", "at 6 a.m."),
        (spaced_words, "ตั้งนาฬิกา 5", "ตั้ง นาฬิกา 5"),
    ],
)
def test_words(cut, text, words):
    assert [text[start:end] for start, end in cut(text)] == words.split()


@given(st.text(), st.sampled_from(list(SEGMENTERS.values())))
def test_words_cover_all_but_the_spaces(text, cut):
    assert "".join(text[start:end] for start, end in cut(text)) == "".join(text.split())


def test_turkish_has_its_own_lower_case():
    assert lower("IĞDIR İzmir", "tr") == "ığdır izmir"
    assert lower("Italia", "it") == "italia"
