"""The model's scores are given here, so that each test shows what one rule does to them."""

import json

import numpy as np
import pytest
from support import rows_of

import nluaug_hf as nlu
from nluaug_hf.core.segmentation import icu_words
from nluaug_hf.core.tags import project, tag_set, tags_of
from nluaug_hf.data.bot import Bot
from nluaug_hf.inference.decoding import Decoder
from nluaug_hf.inference.encoding import Encoded, Window
from nluaug_hf.inference.spec import ModelSpec
from nluaug_hf.operations.listed import Lookups
from nluaug_hf.training.rules import rule_fields

ROWS = ["order [AB-1234](order_id) from [Acme](company)", "in [June](month) on [dialog flow](api)"]
COMMON = {"may", "apple"}


def decoded(believed, sureness, rows=ROWS, lookups=(), synonyms=(), regexes=()):
    """The slots, when the model prefers those that `believed` marks by this much for each word."""
    bot = Bot(lookups=[Lookups([], list(lookups), list(synonyms))], regexes=list(regexes))
    labels = tag_set(["api", "company", "month", "order_id"])
    spec = ModelSpec(slot_labels=labels, **rule_fields(rows_of(*rows).to_list(), bot, {}))
    utterance = nlu.Utterance.from_row(rows_of(believed)[0])
    text, words = utterance.text, icu_words(utterance.text)
    logits = np.zeros((len(words), len(labels)))
    for word, tag in enumerate(tags_of(project(utterance.character_spans, words), len(words))):
        logits[word, labels.index(tag)] = sureness
    *starts, end = np.cumsum([1, *(1 if text[a:b] in COMMON else 2 for a, b in words)])
    encoded = Encoded(text, words, [Window((0,) * (end + 1), tuple(starts))])
    return [(slot["label"], slot["text"]) for slot in Decoder(spec).slots(encoded, logits)[0]]


@pytest.mark.parametrize(
    "typed", ["blue fox café", "BLUE FOX CAFE", "Blue-Fox Cafe", "bluefox café"]
)
def test_a_listed_value_is_found_however_it_is_typed(typed):
    lookups = [("Company", ["Blue Fox Café"])]
    assert decoded(f"ask {typed} now", 9, lookups=lookups) == [("company", typed)]


def test_a_common_word_needs_a_context_that_fits():
    lookups = [("month", ["may"])]
    assert decoded("may I ask", 9, lookups=lookups) == []
    assert decoded("due in may", 4, lookups=lookups) == [("month", "may")]
    assert decoded("due in may", 4, [*ROWS, "may I", "I may"], lookups) == []


def test_a_listed_value_does_not_cut_a_longer_slot_that_the_model_is_sure_of():
    found = decoded("ask [Acme Rockets](company)", 9, lookups=[("company", ["Acme"])])
    assert found == [("company", "Acme Rockets")]


def test_the_model_helps_to_choose_between_listed_values_that_overlap():
    lookups = [("company", ["Zenith", "by Zenith"])]
    assert decoded("made by [Zenith](company)", 9, lookups=lookups) == [("company", "Zenith")]
    assert decoded("made by [Zenith](company)", 3, lookups=lookups) == [("company", "by Zenith")]


def test_a_known_value_is_not_cut_in_two():
    assert decoded("use [dialog](api) [flow](company)", 9) == [("api", "dialog flow")]
    synonyms = [("dialogflow", ["api ai"])]
    assert decoded("use [api](api) ai", 9, synonyms=synonyms) == [("api", "api ai")]
    assert len(decoded("use [one](api) [two](api)", 9)) == 2


@pytest.mark.parametrize("source", [r"[A-Z]{2}-\d{4}", r"^[A-Z]{2}-\d{4}$"])
def test_a_regex_finds_a_slot_and_drops_one_that_does_not_fit(source):
    regexes = [("order_id", [source])]
    assert decoded("is xy-9876 here", 5, regexes=regexes) == [("order_id", "xy-9876")]
    assert decoded("is xy-98765 here", 5, regexes=regexes) == []
    assert decoded("is xy-9876 here", 9, regexes=regexes) == []
    assert decoded("pay [240k/](order_id)", 9, regexes=regexes) == []
    assert decoded("[no xy-9876](order_id)", 9, regexes=regexes) == [("order_id", "xy-9876")]
    # These rows show that not every order's id fits the regex.
    assert decoded("pay [240k](order_id)", 9, [*ROWS, "[77](order_id)"], regexes=regexes)


def test_a_regex_that_would_hang_is_given_up(caplog):
    regexes = [("company", [r"(a|aa)+z"])]
    assert decoded(f"{'a' * 200} z [Acme](company)", 9, regexes=regexes) == [("company", "Acme")]
    assert "took too long" in caplog.text


def test_a_model_keeps_no_listed_text_and_nothing_of_a_label_that_no_row_has(caplog):
    tables = [("company", ["Blue Fox"]), ("contact", ["ann@example.com"])]
    bot = Bot(lookups=[Lookups([], tables, [])], regexes=[("zip", [r"\d{5}"])])
    fields = rule_fields(rows_of(*ROWS).to_list(), bot, {})
    assert list(fields["slot_lookups"]) == ["company"] and "'zip' is not used" in caplog.text
    assert not any(word in json.dumps(fields).lower() for word in ("blue", "dialog", "zip"))
    with pytest.raises(nlu.DataError, match="'company' has a bad pattern"):
        rule_fields(rows_of(*ROWS).to_list(), Bot(regexes=[("company", ["("])]), {})
