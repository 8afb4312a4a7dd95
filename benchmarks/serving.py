"""A served export beside Rasa's own server, under a long load, and as the NLU of a Rasa bot.

Rasa 3.6.21 needs Python 3.10, so RASA is the path of its command in an environment of its own.
Everything listens on loopback. Linux only.
"""

import asyncio
import http.client
import json
import os
import shutil
import socket
import subprocess
import sys
import time
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from itertools import count, cycle, product
from pathlib import Path

import aiohttp
import psutil

import nluaug_hf as nlu

from .corpora import load
from .harness import DATA, WORK, Results

ENVIRONMENT = os.environ | {"RASA_TELEMETRY_ENABLED": "false", "OMP_NUM_THREADS": "1"}
# Each message, with what the bot must answer.
CONVERSATION = {
    "hello there": "Hello!",
    "how much money do I have": "You have 100.",
    "I want to transfer money": "To whom?",
    "to Marta": "How much?",
    "twenty five dollars": "Send 25 to Marta?",
    '/affirm{"number": 2}': "Sent 2 times.",
    "how much did I spend at amazon in March 2020": "Nothing at amazon since 2020-03-01",
    "when do your branches open": "At nine.",
    "the mitochondria of sea urchins": "Sorry?",
}


@contextmanager
def listening(*command, **options):
    """The process and its connection, once it answers. `command` ends with its flag for a port."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options |= {"env": ENVIRONMENT | options.get("env", {}), "stdout": subprocess.DEVNULL}
    with psutil.Popen([*command, str(port)], **options) as process:
        try:
            while process.poll() is None:
                with suppress(OSError):
                    process.connection = http.client.HTTPConnection("127.0.0.1", port)
                    post(process, "/model/parse", text="a")
                    break
                time.sleep(1)
            process.url = f"http://127.0.0.1:{port}"
            yield process
        finally:
            process.terminate()


def ours(export, **options):
    return listening(sys.executable, export / "serve.py", "--port", **options)


def theirs(rasa, model, *flags, **options):
    return listening(rasa, "run", "-m", model, *flags, "-i", "127.0.0.1", "--port", **options)


def post(server, route, **body):
    server.connection.request("POST", route, json.dumps(body), {"Content-Type": "application/json"})
    return server.connection.getresponse().read()


def cpu_seconds(server):
    return sum(sum(each.cpu_times()[:2]) for each in (server, *server.children(recursive=True)))


async def under_load(server, texts, callers, seconds):
    """How often each status came."""
    statuses, end = Counter(), time.monotonic() + seconds

    async def call(session):
        while time.monotonic() < end:
            async with session.post("/model/parse", json={"text": next(texts)}) as answer:
                await answer.read()
                statuses[answer.status] += 1

    async with aiohttp.ClientSession(server.url) as session:
        await asyncio.gather(*(call(session) for _ in range(callers)))
    return statuses


def speed(rasa: Path, rasa_model: Path, exports: list[Path], corpus: str = "massive-it"):
    """All were trained on the corpus. They take turns on one core, with eight callers."""
    texts = load(corpus)["validation"]["text"][:]
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    with ExitStack() as stack:
        servers = {"rasa": stack.enter_context(theirs(rasa, rasa_model, "--enable-api"))}
        servers |= {export.name: stack.enter_context(ours(export)) for export in exports}
        found = {name: Counter() for name in servers}
        for is_warm, (name, server) in product((False, True, True, True), servers.items()):
            cpu, clock = cpu_seconds(server), time.monotonic()
            answers = asyncio.run(under_load(server, cycle(texts), 8, 5))[200]
            used = {"cpu_seconds": cpu_seconds(server) - cpu, "seconds": time.monotonic() - clock}
            found[name].update(used | {"answers": answers} if is_warm else {})
            found[name]["mb"] = server.memory_info().rss >> 20
        for export in exports:
            found[export.name].update(one_caller(servers[export.name], export, texts[-400:]))
    Results("serving").add({"run": "speed"}, found)


def one_caller(server, export, texts):
    """The CPU time of an answer, from a Predictor and from the server."""
    predictor, alone, before = nlu.Predictor(export, threads=1), 0, cpu_seconds(server)
    server.connection.close()
    for text in texts:
        start = time.thread_time()
        predictor(text)
        alone += time.thread_time() - start
        post(server, "/parse", text=text)
    seconds = {"predictor_ms": alone, "server_ms": cpu_seconds(server) - before}
    return {name: 1000 * each / len(texts) for name, each in seconds.items()}


def soak(export: Path, minutes: int = 10, warm_words: int = 70_000):
    """64 callers, and a new word in each text. `warm_words` first fill the caches of words."""
    texts = (f"{t} w{n}" for t, n in zip(cycle(load("massive-it")["validation"]["text"]), count()))
    statuses, megabytes = Counter(), []
    with ours(export) as served:
        for first in range(0, warm_words, 20):
            post(served, "/parse", text=" ".join(f"v{first + n}" for n in range(20)))
        for _ in range(minutes):
            statuses += asyncio.run(under_load(served, texts, 64, 60))
            megabytes.append(round(served.memory_info().rss / 2**20, 1))
    found = {"statuses": statuses, "mb_by_minute": megabytes}
    Results("serving").add({"run": "soak", "warm_words": warm_words}, found)


def conversation(rasa: Path):
    """Rasa runs the rules of rasa_bot/. Its NLU is ours, trained on financial-demo's rows."""
    bot = WORK / "rasa_bot"
    shutil.copytree(Path(__file__).with_name("rasa_bot"), bot, dirs_exist_ok=True)
    shutil.copy(DATA / "rasa/financial-demo/nlu.yml", bot / "data")
    model, export = WORK / "rasa_bot_model", WORK / "rasa_bot_export"
    if not (bot / "models").exists():
        nlu.train(bot, language="en", output_dir=model, overwrite=True)
        nlu.export(model, export, overwrite=True)
        subprocess.run([rasa, "train", "core"], cwd=bot, env=ENVIRONMENT, check=True)
    with ours(export, env={"NLUAUG_TOKEN": "sesame"}) as served:
        (bot / "endpoints.yml").write_text(f"nlu: {{url: '{served.url}', token: sesame}}")
        with theirs(rasa, "models", "--connector", "rest", cwd=bot) as peer:
            said = {
                text: post(peer, "/webhooks/rest/webhook", sender="a", message=text).decode()
                for text in CONVERSATION
            }
    wrong = {text: said[text] for text, due in CONVERSATION.items() if due not in said[text]}
    Results("serving").add({"run": "conversation"}, {"turns": len(said), "wrong": wrong})


COMMANDS = [speed, soak, conversation]
