"""An OpenAI-compatible server on loopback, whose replies and faults a test scripts."""

import json
import re
import threading
from contextlib import suppress
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle


def completion(text, finish_reason="stop"):
    return {"choices": [{"finish_reason": finish_reason, "message": {"content": text}}]}


def made_up_word(*seeds):
    return "".join(chr(97 + byte % 26) for byte in sha256(repr(seeds).encode()).digest()[:6])


def lines_in(prompt):
    """The lines of a `Lines` request, by their keys."""
    lines = prompt.partition("# Lines\n")[2].partition("\n\n")[0]
    return json.loads("{" + lines.replace("\n", ",") + "}")


def new_rows(prompt):
    """The intent that is asked for, and its rows: the examples, each after a made-up word."""
    [(count, intent)] = re.findall(r"(?m)^Write (\d+) new utterances of (.*)\.$", prompt)
    examples = re.findall(r"(?m)^- (.*)", prompt.partition("# Already")[0]) or ["boh"]
    words = (made_up_word(prompt, number) for number in range(int(count)))
    return intent, [f"{word} {example}" for word, example in zip(words, cycle(examples))]


def obliging(prompt):
    intent, rows = new_rows(prompt)
    return json.dumps({intent: rows}, ensure_ascii=False)


def chunks_of(text, finish_reason="stop", prompt_tokens=None):
    """A completion as the chunks of a stream."""
    for start in range(0, len(text), 500):
        yield {"choices": [{"delta": {"content": text[start : start + 500]}}]}
    yield {"choices": [{"delta": {}, "finish_reason": finish_reason}]}
    yield {"choices": [], "usage": {"prompt_tokens": prompt_tokens}}


def answer_batch(requests, replies, answer=obliging):
    """Write the output of a batch, in another order than its input, as the Batch API may."""
    records = [json.loads(line) for line in requests.read_text("utf-8").splitlines()]
    with replies.open("w") as file:
        for record in reversed(records):
            body = completion(answer(record["body"]["messages"][-1]["content"]))
            response = {"status_code": 200, "body": body}
            print(json.dumps({"custom_id": record["custom_id"], "response": response}), file=file)
    return records


class LanguageModel:
    """`answer` turns a prompt into a text, into chunks, or into a status, a body and headers."""

    def __init__(self):
        self.answer, self.bodies, self.keys = obliging, [], []
        model = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                model.bodies.append(body)
                model.keys.append(self.headers["Authorization"])
                answer = model.answer(body["messages"][-1]["content"])
                if isinstance(answer, str):
                    is_streamed = body.get("stream")
                    answer = chunks_of(answer) if is_streamed else (200, completion(answer), {})
                with suppress(ConnectionError):
                    self.send_whole(*answer) if isinstance(answer, tuple) else self.stream(answer)

            def stream(self, chunks):
                self.send_response(200)
                self.send_header("Content-Type", "text/event-stream")
                self.end_headers()
                for chunk in chunks:
                    self.wfile.write(f"data: {json.dumps(chunk)}\n\n".encode())
                self.wfile.write(b"data: [DONE]\n\n")

            def send_whole(self, status, payload, headers):
                content = json.dumps(payload).encode()
                self.send_response(status)
                for name, value in {"Content-Type": "application/json", **headers}.items():
                    self.send_header(name, value)
                self.send_header("Content-Length", str(len(content)))
                self.end_headers()
                self.wfile.write(content)

            def log_message(self, *arguments):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server.server_port}/v1"
        threading.Thread(target=self.server.serve_forever, args=(0.01,), daemon=True).start()

    @property
    def prompts(self):
        return ["\n".join(message["content"] for message in b["messages"]) for b in self.bodies]

    def close(self):
        self.server.shutdown()
        self.server.server_close()
