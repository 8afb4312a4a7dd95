import json
from datetime import datetime
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib.util import find_spec
from threading import Thread
from urllib.parse import parse_qsl
from zoneinfo import ZoneInfo

import pytest
from support import free_port, rows_of

import nluaug_hf as nlu
from nluaug_hf.data.bot import Bot
from nluaug_hf.inference.duckling import URL_VARIABLE, server_url
from nluaug_hf.inference.spec import ModelSpec
from nluaug_hf.inference.typed_values import Resolver, reference_time
from nluaug_hf.training.rules import rule_fields

needs_duckling = pytest.mark.skipif(not find_spec("duckling"), reason="Duckling is not installed")
NOW = "2027-01-31T09:00", "Europe/Rome"


def resolved(marked, slot_types, language="en", **duckling):
    (row,) = rows_of(marked).to_list()
    spec = ModelSpec(
        languages=language.split(), **rule_fields([row], Bot(duckling=duckling), slot_types)
    )
    spans = nlu.Utterance.from_row(row).character_spans
    slots = [span._asdict() | {"text": row["text"][span.start : span.end]} for span in spans]
    Resolver(spec).resolve([prediction := {"text": row["text"], "slots": slots}], *NOW)
    return prediction


@needs_duckling
@pytest.mark.parametrize(
    ("words", "kind", "language", "expected"),
    [
        ("tomorrow", "date", "en", {"value": "2027-02-01T00:00:00.000+01:00", "grain": "day"}),
        ("domani alle 7", "time", "it", {"value": "2027-02-01T07:00:00.000+01:00"}),
        ("domani alle 7", "time", "en it", {"value": "2027-02-01T07:00:00.000+01:00"}),
        ("1 05 afternoon", "time", "en", {"value": "2027-01-31T13:05:00.000+01:00"}),
        ("two at night", "time", "en", {"value": "2027-02-01T02:00:00.000+01:00"}),
        ("11 at night", "time", "en", {"value": "2027-01-31T23:00:00.000+01:00"}),
        ("march 3 night", "time", "en", {"type": "interval"}),
        ("£5", "amount", "en", {"value": 5, "unit": "£"}),
        ("twenty two", "number", "en", {"value": 22}),
        ("half an hour", "duration", "en", {"value": 30, "unit": "minute"}),
    ],
)
def test_a_typed_slot_is_resolved(words, kind, language, expected):
    typed, other = resolved(f"[{words}](x) [7](y)", {"x": kind}, language)["slots"]
    assert expected.items() <= typed["resolved"].items() and "resolved" not in other


@needs_duckling
def test_a_text_that_would_take_minutes_is_given_up_and_the_next_is_answered(caplog):
    assert resolved(f"[{'monday may 1st ' * 9}9](x)", {"x": "time"})["slots"][0]["resolved"] is None
    assert "too long" in caplog.text and "monday" not in caplog.text
    assert resolved("[soonish](x)", {"x": "time"})["slots"][0]["resolved"] is None
    assert resolved("[5](x)", {"x": "number"})["slots"][0]["resolved"]["value"] == 5


@needs_duckling
def test_a_rasa_bot_gets_its_dimensions_once_each():
    found = resolved("🙂 pay [$5](amount-of-money) please on 3/4", {}, dimensions=["amount-of-money", "time"], locale="en_GB")  # fmt: skip
    assert found["slots"][0]["resolved"]["value"] == 5
    (entity,) = found["entities"]
    assert entity["text"] == "on 3/4" and entity["resolved"]["value"].startswith("2027-04-03")


def test_the_bots_server_is_asked_as_duckling_expects(caplog):
    forms = []

    class Duckling(BaseHTTPRequestHandler):
        def do_POST(self):
            forms.append(
                dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
            )
            self.send_response(200 if self.path == "/parse" else 404)
            self.end_headers()
            match = {"dim": "number", "start": 0, "end": 3, "value": {"value": 2}}
            self.wfile.write(json.dumps([match]).encode())

    with HTTPServer(("127.0.0.1", 0), Duckling) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        found = resolved("[due](number)", {}, "it", url=url, dimensions=["number"])
        server.shutdown()
    assert found["slots"][0]["resolved"] == {"value": 2} and found["entities"] == []
    asked = {"text": "due", "dims": '["number"]', "locale": "it_XX", "tz": "Europe/Rome"}
    assert forms[-1] == asked | {"reftime": "1801382400000", "latent": "True"}

    found = resolved("[due](number)", {}, url=f"http://127.0.0.1:{free_port()}")
    assert found["slots"][0]["resolved"] is None and "did not answer" in caplog.text


def test_a_model_cannot_choose_a_distant_server(monkeypatch):
    for url in ("http://localhost:8000", "http://duckling:8000/"):
        assert server_url(url) == url
    for url in (
        "http://duckling.example",
        "http://localhost@a.example",
        "http://1234",
        "file:///a",
    ):
        assert server_url(url) is None
    monkeypatch.setenv(URL_VARIABLE, "http://duckling.example")
    assert server_url("http://localhost:8000") == "http://duckling.example"


@pytest.mark.parametrize(
    ("now", "timezone", "usual", "expected"),
    [
        ("2027-07-01T09:00", None, None, "09:00+00:00"),
        ("2027-07-01T09:00-05:00", None, None, "09:00-05:00"),
        ("2027-07-01T09:00Z", None, "Europe/Rome", "11:00+02:00"),
        ("2027-07-01T09:00", "Asia/Kolkata", "Europe/Rome", "09:00+05:30"),
        (
            datetime(2027, 7, 1, 9, tzinfo=ZoneInfo("Asia/Tokyo")),
            None,
            "Europe/Rome",
            "09:00+09:00",
        ),
    ],
)
def test_the_requests_time_and_zone(now, timezone, usual, expected):
    assert reference_time(now, timezone, usual).isoformat(timespec="minutes").endswith(expected)


def test_mistakes_are_named():
    for now, zone, cause in [("soon", None, "now must"), (5, None, "now must"), (None, "../Rome", "timezone must")]:  # fmt: skip
        with pytest.raises(nlu.UsageError, match=cause):
            reference_time(now, zone, None)
    for types, cause in [({"wen": "time"}, "Did you mean 'when'"), ({"when": "tim"}, "'time'")]:
        with pytest.raises(nlu.UsageError, match=cause):
            resolved("[now](when)", types)
