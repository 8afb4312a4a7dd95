"""The quick ways through plain texts give what the general ones give."""

import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from nluaug_hf.core.errors import DataError
from nluaug_hf.core.segmentation import icu_words
from nluaug_hf.formats import markup
from nluaug_hf.formats.tagging import spanned, tagged

WORDS = ["a", "é", "1", ",", ".", "'", ":", " ", " ", "\t", "\xa0", "\u202f", "\u0301", "\u200d"]
SCRIPTS = ["ตีห้า", "明日の", "कल", "🙂", "🇮🇹"]
words = st.lists(st.sampled_from(WORDS + SCRIPTS), max_size=6).map("".join)


@settings(max_examples=400)
@given(words, words.filter(lambda text: text.strip() and ":" not in text), words)
def test_words_are_those_of_icu_on_the_whole_text(before, value, after):
    text, spans, _ = markup.unmarked(f"{before} [{value}](x) {after}", markup.RASA)
    assert spanned(text, spans) == spanned(text, spans, cut=lambda text: icu_words(text))


PIECES = ["[a](x)", "[x : a b]", "[ a](x)", "(x)", "[", "]", "\\", " ", "a", ":", "{", "[a:b](c)"]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=5).map("".join))
@example("[x : a b](x)")
def test_plain_markup_is_read_as_any_other(marked):
    def results():
        for notation in (markup.RASA, markup.MASSIVE, markup.EITHER):
            try:
                yield markup.unmarked(marked, notation)[:2]
            except DataError as error:
                yield str(error)

    quick = list(results())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(markup, "_MAY_BE_MARKUP", re.compile(""))
        assert list(results()) == quick


@pytest.mark.parametrize(
    ("text", "spelt"),
    [(" dell'Emilia  ora ", "dell'Emilia  ora"), ("de ll'Emilia ora", "dell ' Emilia ora")],
)
def test_a_text_keeps_its_spacing_only_if_it_spells_the_tokens(text, spelt):
    assert tagged(["dell", "'", "Emilia", "ora"], ["O"] * 4, text)["text"] == spelt
