from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from language_model import made_up_word
from support import marked, rows_of

from nluaug_hf.core.utterance import check_row
from nluaug_hf.generation.conventions import Conventions
from nluaug_hf.generation.doubts import doubts
from nluaug_hf.generation.harvest import Harvest
from nluaug_hf.generation.requests import Writing
from nluaug_hf.generation.writing import Sieve

GOLD = [
    ("che tempo fa a [roma](city)", "weather"),
    ("com'è il meteo a [milano](city)", "weather"),
    ("metti una sveglia", "alarm"),
]
GOOD = ["piove a [bari](city)", "nevica a [aosta](city)"]


def sift(lines, gold=GOLD, intent="weather", language="it"):
    rows = rows_of(*gold, language=language).to_list()
    sieve = Sieve(Conventions(rows), rows)
    return sieve.sift(Writing("", "", intent, 15), lines), dict(sieve.harvest.causes)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("sole a [como(city)", "broken markup"),
        ("sole a [como]", "broken markup"),
        ("sole a como(city)", "broken markup"),
        ("sole a **como**", "broken markup"),
        ('sole a [como]["city"]', "broken markup"),
        ("sole a [como](town)", "unknown label"),
        ('sole a [como]{"entity": "city", "role": "to"}', "unknown label"),
        ("sole a [com](city)o", "slot edge inside a word"),
        ("погода a [como](city)", "wrong script"),
        ("Che tempo fa a [Roma](city)?", "duplicate"),
        ("piove a bari", "duplicate"),
        ("metti una sveglia", "row of another intent"),
        ("sole " * 40, "too long"),
        ("...", "no words"),
        ("sole a [como](city role=to)", "unknown label"),
    ],
)
def test_a_bad_line_is_dropped_and_counted(line, cause):
    rows, dropped = sift([*GOOD, line])
    assert marked(rows) == GOOD
    assert dropped == {cause: 1}


def test_a_line_in_a_models_own_style_is_brought_into_line():
    rows, dropped = sift(['"Ehi, C’è  sole a [Como](City)?"'])
    assert marked(rows) == ["ehi c'è sole a [como](city)"] and not dropped


def test_case_and_punctuation_stay_where_the_gold_rows_have_them():
    rows, _ = sift(["Piove a [Bari](city)?"], [("Che tempo fa a [Roma](city)?", "weather")])
    assert marked(rows) == ["Piove a [Bari](city)?"]


def test_a_role_is_read_as_a_request_shows_it():
    gold = rows_of(("parto da [roma](city)", "book")).to_list()
    gold[0]["slot_attributes"] = [{"role": "from"}]
    sieve = Sieve(Conventions(gold), gold)
    [row] = sieve.sift(Writing("", "", "book", 1), ["volo da [bari](city role=from)"])
    assert row["slots"][-1] == "B-city" and row["slot_attributes"][0]["role"] == "from"


def test_thai_loses_the_spaces_that_the_gold_rows_lack():
    days = ("วันนี้", "พรุ่งนี้", "วันจันทร์", "วันพุธ")
    gold = [(f"ตั้งนาฬิกาปลุกสำหรับ[{day}](date)", "alarm") for day in days]
    rows, dropped = sift(["ปลุก ฉัน [วันศุกร์](date)", "wake me [today](date)"], gold, "alarm", "th")
    assert marked(rows) == ["ปลุกฉัน[วันศุกร์](date)"] and dropped == {"wrong script": 1}


def test_an_intent_keeps_the_other_scripts_that_its_own_rows_have():
    gold = [*((f"будильник на {hour}", "alarm") for hour in range(40)), ("ok", "affirm")]
    assert len(sift(["okay"], gold, "affirm", "ru")[0]) == 1
    assert sift(["wake me"], gold, "alarm", "ru") == ([], {"wrong script": 1})


def test_a_model_that_marks_no_slots_or_mostly_fails_is_not_believed():
    unmarked = [f"piove a {made_up_word(number)}" for number in range(6)]
    assert sift(unmarked) == ([], {"in an unreliable reply": 6})
    assert sift([*GOOD, "[a", "[b", "[c"])[0] == []
    assert sift(GOOD * 3)[0] == []


def test_no_more_rows_than_were_asked_for():
    rows, dropped = sift(list(map(made_up_word, range(20))), intent="alarm")
    assert len(rows) == 15 and dropped == {"more than asked for": 5}


PIECES = ["[", "]", "(", ")", "{", "}", "city", "(city)", " ", "a", "?", ",", "'", "\\", '"', ":"]


@given(st.lists(st.lists(st.sampled_from(PIECES) | st.text(max_size=2)), max_size=4))
def test_no_reply_can_crash_the_checks_or_give_a_malformed_row(lines):
    for line in lines:
        for row in sift([*GOOD, "".join(line)])[0]:
            check_row(row["tokens"], row["slots"])
            assert {tag[2:] for tag in row["slots"]} <= {"", "city"}


def test_contradicted_rows_go_and_the_most_doubtful_of_the_rest_come_first(demo):
    gold, silver = demo["train"].to_list(), demo["validation"].to_list()
    assert sum(bool(doubt.cause) for doubt in doubts(gold, silver)) <= 2
    intents = sorted({row["intent"] for row in gold})
    for row in silver[::3]:
        row["intent"] = intents[intents.index(row["intent"]) - 1]
    harvest = Harvest(rows=silver)
    harvest.review(gold)
    gone = Counter(at % 3 == 0 for at, row in enumerate(silver) if row not in harvest.rows)
    assert gone[True] >= 12 and gone[False] <= 2 and len(harvest.dropped) == gone.total()
    before = doubts(gold, silver)
    levels = [before[silver.index(row)].level for row in harvest.rows]
    assert levels == sorted(levels, reverse=True) and levels[0] > levels[-1]
