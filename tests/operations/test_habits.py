from random import Random

import pytest
from support import marked, rows_of, values, variants

import nluaug_hf as nlu
from nluaug_hf.core.segmentation import without_accents
from nluaug_hf.core.utterance import Utterance
from nluaug_hf.operations.habits import with_habits


def typed(text, language):
    utterance = Utterance.from_row(rows_of(text, language=language)[0])
    return [with_habits(utterance, Random(seed)) for seed in range(3000)]


def test_greetings_thanks_accents_and_commas():
    texts = {each.text for each in typed("sì, meteo a [Forlì](city)", "it")}
    assert texts >= {
        "ciao, sì, meteo a Forlì",
        "sì, meteo a Forlì, grazie",
        "sì, meteo a Forlì per favore",
        "si, meteo a Forli",
        "sì meteo a Forlì",
    }


@pytest.mark.parametrize(
    ("text", "language", "thanks"),
    [
        ("väder i [New York](city) idag", "sv", "thanks"),
        ("яка погода у [Новій Каховці](city)?", "uk", "спасибо"),
        ("อากาศที่[เชียงใหม่](city)วันนี้", None, "ขอบคุณ"),
    ],
)
def test_any_language_gets_them_and_no_slot_changes(text, language, thanks):
    made = typed(text, language)
    assert any(each.text.endswith(thanks) for each in made)
    value = text.partition("[")[2].partition("]")[0]
    found = {each.written(span) for each in made for span in each.spans}
    assert found == {value, without_accents(value)}
    assert all(len(each.tokens) == len(each.tags) == len(each.gaps) for each in made)


def test_a_row_that_may_be_a_greeting_gets_none():
    assert {each.text for each in typed("ciao", "it")} == {"ciao"}


def test_auto_teaches_them_unless_told_not_to():
    rows = rows_of("che tempo fa a [Roma](city)")
    made = variants(nlu.augment(rows, nlu.Auto(n=100)))
    assert any("grazie" in text for text in marked(made)) and all(map(values, made))
    made = variants(nlu.augment(rows, nlu.Auto(n=100, habits=False)))
    assert {len(row["tokens"]) for row in made} == {5}
