from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from language_model import made_up_word
from support import marked, rows_of

from nluaug_hf.core.utterance import check_row
from nluaug_hf.generation.conventions import Conventions
from nluaug_hf.generation.doubts import doubts
from nluaug_hf.generation.planning import plan
from nluaug_hf.generation.requests import Reply
from nluaug_hf.generation.writing import Sieve

GOLD = [
    ("che tempo fa a [roma](city)", "weather"),
    ("com'è il meteo a [milano](city)", "weather"),
    ("metti una sveglia", "alarm"),
]
GOOD = "## weather\n- piove a [bari](city)\n- nevica a [aosta](city)\n"


def sift(text, gold=GOLD, cut_off=False, language="it"):
    rows = rows_of(*gold, language=language).to_list()
    conventions = Conventions(rows)
    sieve = Sieve(conventions, rows)
    orders = [order for orders in plan(conventions, 3, 100) for order in orders]
    return sieve.rows(orders, Reply(text, cut_off)), dict(sieve.dropped)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("- sole a [como(city)", "broken markup"),
        ("- sole a [como]", "broken markup"),
        ("- sole a como(city)", "broken markup"),
        ("- sole a **como**", "broken markup"),
        ('- sole a [como]["city"]', "broken markup"),
        ("- sole a [como](town)", "unknown label"),
        ('- sole a [como]{"entity": "city", "role": "to"}', "unknown label"),
        ("- sole a [com](city)o", "slot edge inside a word"),
        ("- погода a [como](city)", "wrong script"),
        ("- Che tempo fa a [Roma](city)?", "duplicate"),
        ("- piove a bari", "duplicate"),
        ("- metti una sveglia", "row of another intent"),
        ("- " + "sole " * 40, "too long"),
        ("## greet\n- ciao", "intent not asked for"),
        ("Hope this helps!", "not a row"),
    ],
)
def test_a_bad_line_is_dropped_and_counted(line, cause):
    rows, dropped = sift(GOOD + line)
    assert marked(rows) == ["piove a [bari](city)", "nevica a [aosta](city)"]
    assert dropped == {cause: 1}


def test_the_last_line_of_a_cut_off_reply_is_dropped():
    rows, dropped = sift(GOOD + "- sole a co", cut_off=True)
    assert len(rows) == 2 and dropped == {"cut off": 1}


def test_a_reply_in_a_models_own_style_is_brought_into_line():
    reply = '<think>\n- no\n</think>\n```\n**Weather**\r\n1. "Ehi, C’è  sole a [Como](City)?"\n```'
    rows, dropped = sift(reply)
    assert marked(rows) == ["ehi c'è sole a [como](city)"] and not dropped


def test_case_and_punctuation_stay_where_the_gold_rows_have_them():
    rows, _ = sift("- Piove a [Bari](city)?", [("Che tempo fa a [Roma](city)?", "weather")])
    assert marked(rows) == ["Piove a [Bari](city)?"]


def test_thai_loses_the_spaces_that_the_gold_rows_lack():
    gold = [f"ตั้งนาฬิกาปลุกสำหรับ[{day}](date)" for day in ("วันนี้", "พรุ่งนี้", "วันจันทร์", "วันพุธ")]
    rows, dropped = sift("- ปลุก ฉัน [วันศุกร์](date)\n- wake me [today](date)", gold, language="th")
    assert marked(rows) == ["ปลุกฉัน[วันศุกร์](date)"] and dropped == {"wrong script": 1}


def test_a_model_that_marks_no_slots_or_mostly_fails_is_not_believed():
    unmarked = "".join(f"- piove a {made_up_word(number)}\n" for number in range(6))
    assert sift("## weather\n" + unmarked) == ([], {"in an unreliable reply": 6})
    assert sift(GOOD + "- [a\n- [b\n- [c")[0] == []


def test_no_more_rows_than_were_asked_for():
    rows, dropped = sift("## alarm\n" + "".join(f"- {made_up_word(n)}\n" for n in range(20)))
    assert len(rows) == 15 and dropped == {"more than asked for": 5}


PIECES = ["[", "]", "(", ")", "{", "}", "city", "(city)", " ", "a", "?", ",", "'", "\\", '"', ":"]


@given(st.lists(st.lists(st.sampled_from(PIECES) | st.text(max_size=2)), max_size=4))
def test_no_reply_can_crash_the_checks_or_give_a_malformed_row(lines):
    for line in lines:
        for row in sift(GOOD + "- " + "".join(line))[0]:
            check_row(row["tokens"], row["slots"])
            assert {tag[2:] for tag in row["slots"]} <= {"", "city"}


def test_labels_that_the_other_rows_contradict_are_doubted(demo):
    gold, silver = demo["train"].to_list(), demo["validation"].to_list()
    assert len(doubts(gold, silver)) <= 2
    intents = sorted({row["intent"] for row in gold})
    for row in silver[::3]:
        row["intent"] = intents[intents.index(row["intent"]) - 1]
    caught = Counter(position % 3 == 0 for position in doubts(gold, silver))
    assert caught[True] >= 12 and caught[False] <= 2
