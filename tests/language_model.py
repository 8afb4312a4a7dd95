"""An OpenAI-compatible server on loopback, whose replies and faults a test scripts."""

import json
import re
import threading
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def completion(text, finish_reason="stop"):
    return {"choices": [{"finish_reason": finish_reason, "message": {"content": text}}]}


def made_up_word(*seeds):
    return "".join(chr(97 + byte % 26) for byte in sha256(repr(seeds).encode()).digest()[:6])


def obliging(prompt):
    """As many rows as are asked for: the prompt's examples, each after a made-up word."""
    examples = prompt.partition("# Examples\n")[2].partition("\n\n# ")[0]
    lines = []
    for count, intent in re.findall(r"(?m)^Write (\d+) new utterances of (.*)\.$", prompt):
        own = examples.partition(f"## {intent}\n")[2].partition("\n## ")[0].split("\n")
        lines.append(f"## {intent}")
        for number in range(int(count)):
            word = made_up_word(prompt, intent, number)
            lines.append(f"- {word} {own[number % len(own)][2:]}")
    return "\n".join(lines)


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
    """`answer` turns a prompt into a text, or into a status, a JSON body and headers."""

    def __init__(self):
        self.answer, self.bodies, self.keys = obliging, [], []
        model = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                model.bodies.append(body)
                model.keys.append(self.headers["Authorization"])
                answer = model.answer(body["messages"][-1]["content"])
                is_text = isinstance(answer, str)
                status, payload, headers = (200, completion(answer), {}) if is_text else answer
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
