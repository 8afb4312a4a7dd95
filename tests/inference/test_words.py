import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import rows_of
from tiny import save_encoder
from transformers import AutoTokenizer

import nluaug_hf as nlu
from nluaug_hf.inference.composing import spelling
from nluaug_hf.inference.decoding import Decoder
from nluaug_hf.inference.encoding import Encoded, TextEncoder
from nluaug_hf.inference.spec import ModelSpec
from nluaug_hf.inference.words import plain_words
from nluaug_hf.training.style import reading_style


def words(text, marks=()):
    return " ".join(plain_words(text, marks)[0])


def style(*marked, language="it"):
    return reading_style(rows_of(*marked, language=language).to_list(), True)


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("alle 7:30.", "alle 7 : 30"),
        ("meteo:Roma?!", "meteo Roma"),
        ("¿hoy, o mañana…", "hoy o mañana"),
        ("vai 👍🏽 a «Bari» :) 🇮🇹", "vai a Bari"),
        ("l’e-mail di \u200ePi\u200bno", "l ' e - mail di Pino"),
        ("-5 % di $1,5 + #12", "- 5 % di $ 1,5 + # 12"),
        ("मौसम बताओ।", "मौसम बताओ"),
        ("👍🏿!", "👍"),
        ("?", "?"),
    ],
)
def test_only_what_carries_meaning_is_read(text, read):
    assert words(text) == read


def test_styled_letters_are_read_as_plain_ones_in_their_own_places():
    found = plain_words("𝓘 𝔀𝓪𝓷𝓽 ＡＢ１２！ m² ½", ())
    assert found == (
        ["I", "want", "AB12", "m", "²", "½"],
        [(0, 1), (2, 6), (7, 11), (13, 14), (14, 15), (16, 17)],
    )


def test_marks_are_read_where_the_rows_show_that_they_matter():
    lists = [f"compra [{item}](item), [sale](item)." for item in ("pane", "uova", "riso")]
    marks = style(*lists, "alle [7 p.m.](time)", "reagisci con [🎉](emoji)", "ciao; ehi 😊")[
        "marks"
    ]
    assert marks == [",", "p.m.", "🎉"]
    assert words("a, b; 🎉 😊 8 P.M.!", marks) == "a , b 🎉 8 P.M ."
    assert words("a b,", marks) == "a b"


@given(st.text("aè𝓐 İ'’.,:-7한\u1161\u0301\u200b\u200d\ufe0f🏽😀\n", min_size=1).filter(str.strip))
def test_any_text_has_words_in_order_inside_it(text):
    found, offsets = plain_words(text, [","])
    edges = [edge for span in offsets for edge in span]
    assert found and len(found) == len(offsets)
    assert edges == sorted(edges) and edges[-1] <= len(text)


@pytest.mark.parametrize(
    "typed",
    [
        "Che tempo fa a Roma domani?",
        "CHE TEMPO FA A ROMA DOMANI...",
        "che tempo fa a Ro\u200bma domani 🙏🏽",
        "che tempo fa a «Roma» domani!",
    ],
)
def test_typing_habits_change_no_prediction(typed, trained):
    expected, found = nlu.pipeline(trained[0])(["che tempo fa a roma domani", typed])
    assert found["confidence"] == pytest.approx(expected["confidence"]) and found["slots"]
    assert [(s["label"], spelling(typed[s["start"] : s["end"]])) for s in found["slots"]] == [
        (s["label"], s["text"]) for s in expected["slots"]
    ]


def test_spellings_ignore_habits_but_not_numbers_or_vowel_signs():
    assert len(set(map(spelling, ["Sant'Agata à", "SANT’AGATA A!", "sant'a\u200bgata  a"]))) == 1
    assert spelling("IŞIK") == spelling("ışık")
    assert len(set(map(spelling, ["1.5", "1,5", "15", "-15", "कल", "काल", "ปา", "ป่า"]))) == 8


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("CARTA D’ORO", "Gold"),
        ("gold", "Gold"),
        ("pèsca", "fruit"),
        ("pésca", "sport"),
        ("CITTA", "town"),
    ],
)
def test_values_match_through_habits_and_by_their_own_names(typed, value):
    values = {"x": {"carta d'oro": "Gold", "pèsca": "fruit", "pésca": "sport", "città": "town"}}
    decoder = Decoder(ModelSpec(slot_labels=["O", "B-x", "I-x"], slot_values=values))
    (slot,), _ = decoder.slots(Encoded(typed, [(0, len(typed))], []), np.array([[0.0, 9, 0]]))
    assert slot["value"] == value


@pytest.mark.parametrize(
    ("frames", "cities"),
    [
        (
            ["[{}](city)에서 출발", "[{}](city)까지 가요", "[{}](city) 날씨"],
            ["서울", "부산", "대구"],
        ),
        (["رحلة ل[{}](city)", "طقس [{}](city)"], ["دبي", "لندن", "مسقط"]),
        (["טיסה ל[{}](city)", "מזג אוויר ב[{}](city)"], ["חיפה", "אילת", "לוד"]),
    ],
)
def test_a_slot_can_leave_out_part_of_a_word(frames, cities, quick, tmp_path):
    rows = rows_of(*[frame.format(city) for frame in frames for city in cities], language="und")
    pieces = sorted({token for tokens in rows["tokens"] for token in tokens})
    settings = quick | {"max_steps": 80, "learning_rate": 5e-3, "validation_fraction": 0}
    settings["model_name_or_path"] = save_encoder("xlm-roberta", pieces, tmp_path / "encoder")
    nlu.train(rows, output_dir=tmp_path / "model", augmentation=None, **settings)
    found = nlu.pipeline(tmp_path / "model")([f"\u200f{text}." for text in rows["text"]])
    assert [[slot["text"] for slot in each["slots"]] for each in found] == [
        [city] for _ in frames for city in cities
    ]


def test_a_full_stop_is_not_read_however_many_rows_have_one():
    assert style(*[f"sì. vai a [{city}](city)" for city in ("Roma", "Bari", "Pisa")])["marks"] == []


def test_where_most_words_have_accents_a_text_with_none_gets_them_back(tmp_path):
    rows = ["[şarkı](x) çal", "ışık aç"] * 5
    folder = save_encoder("xlm-roberta", ["şarkı", "çal", "cal", "kedi", "ışık"], tmp_path)
    tokenizer = AutoTokenizer.from_pretrained(folder)
    trained = tokenizer.convert_tokens_to_ids(["▁çal"])
    encode = TextEncoder(
        tokenizer, ModelSpec(trained_pieces=trained, **style(*rows, language="tr"))
    )
    found = encode(["Sarki cal kedi", "ışık cal"])
    assert [each.spellings for each in found] == [["şarkı", "çal", "kedi"], ["ışık", "cal"]]
    assert style(*["vai a [Forlì](city) da qui e poi torna"] * 9)["accents"] == {}


def test_a_few_slips_make_no_affix():
    assert style("a [Rom](city)a", "a [Bar](city)i", *["a [Pisa](city)"] * 60)["suffixes"] == []
