import asyncio
import http.client
import json
import shlex
import shutil
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests
from support import NLUAUG, python
from wyoming.asr import Transcript
from wyoming.client import AsyncTcpClient
from wyoming.info import Describe, Info
from wyoming.intent import Intent, Recognize

import nluaug_hf as nlu
from nluaug_hf.cli import main

TOKEN = {"Authorization": "Bearer sesame"}
TEXT = "che tempo fa a Roma"
# Its model answers only once the file that is its argument exists.
GATED = """
import logging, os, sys, time, types
from nluaug_hf.serving.server import ServerOptions, serve

def model(texts):
    while isinstance(texts, list) and not os.path.exists(sys.argv[1]):
        time.sleep(0.01)
    return [{"intent": "wait", "slots": []} for _ in texts]

logging.basicConfig(level=logging.INFO)
serve(model, ServerOptions(port=0, wyoming_port=0, max_queue=3))
"""


def post(server, route="/parse", **body):
    return requests.post(server.url + route, json=body, headers=TOKEN, timeout=60)


def ask_wyoming(server, *requests):
    async def ask():
        async with AsyncTcpClient("127.0.0.1", int(server.wyoming)) as client:
            for request in requests:
                await client.write_event(request.event())
            return [await client.read_event() for _ in requests]

    return asyncio.run(ask())


def test_it_answers_as_the_predictor_does_to_many_callers_at_once(served, bot, demo):
    texts, predictor = demo["test"]["text"][:], nlu.Predictor(bot)
    bodies = [{"text": text, "top_k": 2 if n % 5 == 0 else None} for n, text in enumerate(texts)]
    with ThreadPoolExecutor(16) as pool:
        answers = pool.map(lambda body: post(served, **body).json(), bodies)
    assert list(answers) == [predictor(body["text"], top_k=body["top_k"]) for body in bodies]
    assert post(served, texts=texts * 3, top_k=2).json() == predictor(texts * 3, top_k=2)
    assert post(served, texts=[]).json() == []


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ("text=ciao", 400, "Invalid JSON"),
        (b'{"text": "\xff"}', 400, "Invalid JSON"),
        (r'{"text": "\ud800"}', 400, "Invalid JSON"),
        ("[]", 400, "should be an object"),
        ("{}", 400, "Send either"),
        ('{"text": 7}', 400, "text: Input should be a valid string"),
        ('{"text": " "}', 400, "the text is empty"),
        ('{"txet": "a"}', 400, "txet"),
        ('{"text": "a", "top_k": 0}', 400, "top_k must be"),
        (json.dumps({"texts": ["a"] * 70 + [""]}), 400, "texts[70]: the text is empty"),
        (json.dumps({"texts": ["a"] * 3000}), 413, "--max-queue"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_is_told_its_cause(served, body, status, cause):
    answer = requests.post(f"{served.url}/parse", data=body, headers=TOKEN, timeout=60)
    assert answer.status_code == status and cause in answer.json()["detail"]


def test_an_oversized_body_is_refused_before_it_is_sent(served):
    connection = http.client.HTTPConnection(served.url.removeprefix("http://"), timeout=60)
    connection.request("POST", "/parse", headers=TOKEN | {"Content-Length": "2000000"})
    assert connection.getresponse().status == 413


def test_the_token_is_needed_for_predictions_alone(served):
    def status(route, **body):
        return requests.post(served.url + route, json={"text": TEXT} | body, timeout=60).status_code

    assert status("/parse") == status("/model/parse") == status("/model/parse", token="è") == 401
    assert status("/model/parse", token="sesame", message_id="1") == 200
    assert status("/model/parse?token=sesame") == 200
    assert requests.get(f"{served.url}/health", timeout=60).json()["status"] == "ok"


def test_rasa_and_wyoming_get_the_prediction_in_their_own_shapes(served, demo):
    predictions = post(served, texts=demo["train"]["text"][:20]).json()
    ours = next(each for each in predictions if each["slots"] and not each["out_of_scope"])
    slots = [(slot["label"], slot["text"]) for slot in ours["slots"]]
    rasa = post(served, "/model/parse", text=ours["text"]).json()
    assert rasa["intent"] == {"name": ours["intent"], "confidence": ours["confidence"]}
    assert [(each["entity"], each["value"]) for each in rasa["entities"]] == slots

    info, *intents, unknown, empty = ask_wyoming(
        served,
        Describe(),
        Recognize(ours["text"], {"id": 1}),
        Transcript(ours["text"], {"id": 1}),
        Transcript("ᚠᚢᚦ ᚨᚱᚲ"),
        Transcript(""),
    )
    (program,) = Info.from_event(info).intent
    assert program.installed and program.models[0].languages == ["it"]
    for intent in map(Intent.from_event, intents):
        assert (intent.name, intent.context) == (ours["intent"], {"id": 1})
        assert [(each.name, each.value) for each in intent.entities] == slots
    assert (unknown.type, empty.type) == ("not-recognized", "error")


@pytest.mark.parametrize("sent", ["hello", "[]", '{"type": "recognize", "data_length": 2000000}'])
def test_wyoming_hangs_up_on_what_is_no_event(served, sent):
    with socket.create_connection(("127.0.0.1", int(served.wyoming)), timeout=60) as connection:
        connection.sendall(f"{sent}\n".encode())
        assert connection.recv(1) == b""


def test_a_full_queue_refuses_at_once_and_sigterm_finishes_it(start, tmp_path):
    server = start("-c", GATED, tmp_path / "gate")
    idle = socket.create_connection(("127.0.0.1", int(server.wyoming)))
    with ThreadPoolExecutor(2) as pool:
        over_http = pool.submit(post, server, texts=["a", "b"])
        over_wyoming = pool.submit(ask_wyoming, server, Recognize("c"))
        while requests.get(f"{server.url}/health", timeout=60).json()["waiting"] < 3:
            time.sleep(0.01)
        refused = post(server, text="d")
        server.process.terminate()
        time.sleep(0.5)
        (tmp_path / "gate").touch()
    assert (refused.status_code, refused.headers["Retry-After"]) == (503, "1")
    assert len(over_http.result().json()) == 2 and over_wyoming.result()[0].type == "intent"
    assert server.process.wait(60) == 0 and "Traceback" not in server.log()
    idle.close()


def test_the_command_serves_a_trained_model_and_logs_text_only_if_asked(start, trained, bot):
    quiet = start(*NLUAUG, "serve", trained[0], "--port", 0)
    assert post(quiet, text=TEXT).json()["intent"] == nlu.pipeline(trained[0])(TEXT)["intent"]
    post(quiet, "/parse?token=sesame", text=[TEXT])
    assert quiet.log() == ""
    asked = start(*NLUAUG, "serve", bot, "--port", 0, "--log-text", "--threshold", 1)
    answer = post(asked, text=TEXT).json()
    assert answer["out_of_scope"] and answer == json.loads(asked.log())


def test_a_port_in_use_is_named(bot, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", str(bot), "--port", str(taken.getsockname()[1])]) == 1
    assert "Cannot listen at --host 127.0.0.1 --port" in capsys.readouterr().err


def test_the_files_that_the_dockerfile_copies_serve_without_this_package(start, bot, tmp_path):
    for line in (bot / "Dockerfile").read_text().splitlines():
        for pattern in shlex.split(line)[1:-1] if line.startswith("COPY") else ():
            for path in bot.glob(pattern):
                (shutil.copytree if path.is_dir() else shutil.copy)(path, tmp_path / path.name)
    absent = ["nluaug_hf", "torch", "transformers", "datasets", "scipy", "typer"]
    script = f"""
import runpy, sys
sys.modules |= dict.fromkeys({absent})
sys.path.insert(0, {str(tmp_path)!r})
runpy.run_path({str(tmp_path / "serve.py")!r}, run_name="__main__")
"""
    server = start("-c", script, "--port", 0)
    assert post(server, text=TEXT).json() == nlu.Predictor(bot)(TEXT)
    assert "Try the model" in requests.get(server.url, timeout=60).text


def test_the_handler_of_inference_endpoints(bot):
    script = f"""
import json, runpy
handler = runpy.run_path({str(bot / "handler.py")!r})["EndpointHandler"]({str(bot)!r})
print(json.dumps([handler({{"inputs": "ciao"}}), *handler({{"inputs": ["sì"], "parameters": {{"top_k": 2}}}})]))
"""
    predictor = nlu.Predictor(bot)
    assert json.loads(python("-c", script)) == [predictor("ciao"), predictor("sì", top_k=2)]
