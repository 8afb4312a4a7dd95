import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from language_model import completion

from nluaug_hf.generation.replies import Reply, reason_in
from nluaug_hf.generation.requests import Lines, Writing

WEATHER = Writing("", "", "weather", 5)
ROWS, DRAFT = '{"weather": ["piove", "nevica"]}', '{"weather": ["a draft"]}'


@pytest.mark.parametrize(
    "text",
    [
        f"<think>{DRAFT}</think>{ROWS}",
        f"<thinking>\n- a draft\n{DRAFT}\n</thinking>\n{ROWS}",
        f"<thought>{DRAFT}</thought>{ROWS}",
        f"[THINK]{DRAFT}[/THINK]{ROWS}",
        f"The template opened these thoughts. {DRAFT}</think>{ROWS}",
        f"<|channel|>analysis {DRAFT} <|channel|>final {ROWS}",
        f"Here you are:\r\n```json\r\n{ROWS}\r\n```\r\nNotes:\r\n- they are short",
        '{"Weather": ["piove", "nevica",], "play_music": ["suona"]}',
        '{"weather": ["piove", "nevica", "c',
        '{"weather": ["piove", "nevica", "dice "forse" oggi"]}',
    ],
)
def test_only_whole_rows_of_the_intent_are_read(text):
    assert Reply(text).answers(WEATHER) == {"weather": ["piove", "nevica"]}


@pytest.mark.parametrize(
    "text", [f"<think>{DRAFT}", "Intent: play_music\n- suona", '{"play_music": ["suona"]}', ""]
)
def test_unfinished_thoughts_and_other_intents_give_nothing(text):
    assert Reply(text).answers(WEATHER) == {}


TEXTS = st.sampled_from(["<think>", "</think>", '{"1": ["x"]}', "\\", '"']) | st.text(max_size=9)


@given(st.lists(TEXTS, min_size=1, max_size=5), st.integers(0, 120), st.booleans())
def test_any_line_comes_back_and_a_cut_loses_only_what_follows_it(lines, cut, is_ascii):
    request = Lines("", "", {str(at): line for at, line in enumerate(lines)}, strings=2)
    whole = {key: ["intent", line] for key, line in request.lines.items()}
    text = json.dumps(whole, ensure_ascii=is_ascii)
    assert Reply(text).answers(request) == whole
    part = Reply(text[:cut]).answers(request)
    assert part == dict(list(whole.items())[: len(part)])


def test_content_may_be_a_list_of_parts():
    thought = {"type": "thinking", "thinking": [{"type": "text", "text": DRAFT}]}
    assert Reply.joined([completion([{"type": "text", "text": ROWS}, thought])]).text == ROWS


@pytest.mark.parametrize(
    "body", [{"error": "why"}, [{"error": {"message": "why"}}], {"detail": "why"}, "why"]
)
def test_a_servers_reason_is_found_however_it_is_nested(body):
    assert reason_in(body) == "why"
