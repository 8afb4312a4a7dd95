"""The ways in which real servers differ, each on a stand-in."""

import json
import signal
import subprocess
import sys
import threading
import time
from itertools import repeat
from pathlib import Path

import pytest
from language_model import chunks_of, completion, lines_in, made_up_word, obliging
from support import rows_of

import nluaug_hf as nlu
from nluaug_hf.generation import server
from nluaug_hf.generation.server import WAITS

ASK = "generate bot.tsv --model m --base-url URL --output new.tsv --overwrite --off-topic 0"
ALL_ROWS = "60 rows of 60 asked for"


@pytest.fixture(autouse=True)
def bot(llm, monkeypatch):
    monkeypatch.setattr(server, "WAITS", (0, 0))
    nlu.save(rows_of(*((made_up_word(n), f"intent{n}") for n in range(4))), "bot.tsv")


def test_requests_that_queue_never_time_out_while_another_makes_progress(nluaug, llm, monkeypatch):
    monkeypatch.setattr(server, "MAX_SILENCE", 1.5)
    slot = threading.Lock()

    def slowly(prompt):
        with slot:
            for _ in range(8):
                time.sleep(0.1)
                yield {"choices": [{"delta": {"reasoning": "hm"}}]}
            yield from chunks_of(obliging(prompt))

    llm.answer = slowly
    assert ALL_ROWS in nluaug(ASK) and len(llm.bodies) == 4


def test_a_silent_server_is_given_up(nluaug, llm, monkeypatch):
    monkeypatch.setattr(server, "MAX_SILENCE", 0.1)
    ended = threading.Event()
    llm.answer = lambda prompt: ended.wait(60) and ""
    assert "has sent nothing" in nluaug(ASK, 1)
    ended.set()


def test_ctrl_c_stops_a_run_while_replies_are_awaited(llm, tmp_path):
    asked, ended = threading.Event(), threading.Event()
    llm.answer = lambda prompt: asked.set() or (ended.wait(300) and "")
    program = "import signal, sys, nluaug_hf.cli as cli\n"
    program += "signal.signal(signal.SIGINT, signal.default_int_handler); sys.exit(cli.main())"
    words = [*ASK.replace("URL", llm.url).split(), "--cache-dir", tmp_path]
    with subprocess.Popen([sys.executable, "-c", program, *words]) as process:
        try:
            assert asked.wait(120)
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 130
        finally:
            ended.set()


def test_what_a_length_limit_cut_off_is_asked_for_again_and_cached(nluaug, llm):
    llm.answer = lambda prompt: chunks_of(obliging(prompt)[:130], "length")
    assert ALL_ROWS in nluaug(ASK)
    asked = len(llm.bodies)
    assert ALL_ROWS in nluaug(ASK) and len(llm.bodies) == asked > 4


def test_a_reply_that_never_ends_or_breaks_off_keeps_its_whole_rows(nluaug, llm):
    endings = iter([repeat({"choices": [{"delta": {"content": " " * 999}}]}), [{"error": "oops"}]])

    def answer(prompt):
        yield {"choices": [{"delta": {"content": obliging(prompt)[:-2]}}]}
        yield from next(endings, [])

    llm.answer = answer
    assert ALL_ROWS in nluaug(ASK)


def test_a_truncated_prompt_is_noticed_and_its_reply_not_kept(nluaug, llm):
    llm.answer = lambda prompt: chunks_of(obliging(prompt), prompt_tokens=100)
    assert "OLLAMA_CONTEXT_LENGTH" in nluaug(ASK, 1) and not list(Path("cache").glob("*.txt"))


@pytest.mark.parametrize(
    ("failure", "reason"),
    [
        ((200, completion(None), {}), "the reply is empty"),
        ((200, completion("I cannot help."), {}), "I cannot help"),
        ((200, {"choices": [{"message": {"refusal": "Not that."}}]}, {}), "Not that."),
        ((200, {"choices": [{"message": {}, "finish_reason": "content_filter"}]}, {}), "filter"),
        ((413, {"detail": "too large"}, {}), "413: too large"),
        ((400, [{"error": {"message": "blocked"}}], {}), "400: blocked"),
        ((500, {"error": "crashed"}, {}), "500: crashed"),
    ],
)
def test_one_failure_costs_no_other_and_a_rerun_sends_it_alone(nluaug, llm, failure, reason):
    llm.answer = lambda prompt: failure if "of intent2" in prompt else obliging(prompt)
    said = nluaug(f"{ASK} --concurrency 1")
    assert reason in said and "45 rows of 60 asked for" in said and "/v1?" not in said
    llm.answer, asked = obliging, len(llm.bodies)
    assert ALL_ROWS in nluaug(ASK) and len(llm.bodies) == asked + 1


def test_a_log_line_that_is_filtered_costs_no_other(llm):
    def answer(prompt):
        labelled = {key: ["intent0", line] for key, line in lines_in(prompt).items()}
        return (400, {"error": "filtered"}, {}) if "vietato" in prompt else json.dumps(labelled)

    llm.answer = answer
    logs = [f"<think> {made_up_word(number, 1)}" for number in range(20)]
    rows = nlu.label([*logs, "vietato"], "bot.tsv", model="m", base_url=llm.url)
    assert sorted(rows["text"]) == sorted(logs)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ((200, {"hello": "world"}, {}), "no chat completion"),
        ((400, {"error": {"message": "context too small"}}, {}), "context too small"),
        ((404, {"error": "no such model"}, {}), "no such model"),
        ((429, {"error": {"message": "pay", "code": "insufficient_quota"}}, {}), "429: pay"),
        ((500, {}, {}), "500"),
        ((307, {}, {"Location": "/elsewhere"}), "307"),
    ],
)
def test_a_server_that_answers_nothing_gives_its_reason(nluaug, llm, answer, message):
    llm.answer = lambda prompt: answer
    assert message in nluaug(ASK, 1) and not Path("new.tsv").exists()


@pytest.mark.parametrize(
    ("field", "reason"),
    [("response_format", "no"), ("stream_options", "no stream_options"), ("stream", "no stream")],
)
def test_a_field_that_the_server_lacks_is_left_out_from_then_on(nluaug, llm, field, reason):
    refusal = 422, {"detail": reason}, {}
    llm.answer = lambda prompt: refusal if field in llm.bodies[-1] else obliging(prompt)
    assert ALL_ROWS in nluaug(f"{ASK} --concurrency 1")
    assert [field in body for body in llm.bodies] == [True, False, False, False, False]


def test_the_retries_outlast_a_quota_of_a_minute(nluaug, llm, monkeypatch):
    monkeypatch.setattr(server, "WAITS", [wait / 100 for wait in WAITS])
    started = []

    def answer(prompt):
        started.append(time.monotonic())
        is_over = started[-1] - started[0] > 60 / 100
        return obliging(prompt) if is_over else (429, {"error": "quota"}, {"Retry-After": "0"})

    llm.answer = answer
    assert ALL_ROWS in nluaug(ASK)


def test_requests_run_side_by_side_and_wait_as_a_429_asks(nluaug, llm):
    together, times = threading.Barrier(2, timeout=20), {}

    def answer(prompt):
        times.setdefault(prompt, []).append(time.monotonic())
        if len(times) <= 2 and len(times[prompt]) == 1:
            together.wait()
            return 429, {"error": {"message": "slow down"}}, {"Retry-After": "1"}
        return obliging(prompt)

    llm.answer = answer
    nluaug(f"{ASK} --concurrency 2 --options '{{temperature: 0.5}}'")
    waits = [tries[1] - tries[0] for tries in times.values() if len(tries) > 1]
    assert len(waits) == 2 and min(waits) >= 1
    assert {body["temperature"] for body in llm.bodies} == {0.5}
