"""For any Python: open a model, answer the texts on standard input, and say at what cost."""

import asyncio
import json
import sys
from pathlib import Path
from statistics import median
from time import process_time


def nluaug(path):
    from nluaug_hf.shipping.opening import open_model

    return open_model(path)


def fasttext(path):
    from fasttext import load_model

    model = load_model(path)
    return lambda text: {"intent": model.predict(text)[0][0][len("__label__") :], "slots": []}


def rasa(path):
    from rasa.core.agent import Agent

    agent, loop = Agent.load(path), asyncio.new_event_loop()

    def predict(text):
        parsed = loop.run_until_complete(agent.parse_message(text))
        # Its fallback is no intent of the corpus, so the best real one counts.
        names = [
            each["name"] for each in parsed["intent_ranking"] if each["name"] != "nlu_fallback"
        ]
        slots = [
            {"label": e["entity"], "start": e["start"], "end": e["end"]} for e in parsed["entities"]
        ]
        return {"intent": names[0], "slots": slots}

    return predict


def train_fasttext(folder):
    """Quantised, with the best on the validation rows of a few settings."""
    from fasttext import train_supervised

    fixed = {"input": f"{folder}/train", "minn": 2, "maxn": 5, "bucket": 50_000, "dim": 50}
    start = process_time()
    grid = [{"lr": lr, "wordNgrams": n} for lr in (1, 2) for n in (1, 2)]
    models = [train_supervised(**fixed, **each, epoch=100, thread=1, verbose=0) for each in grid]
    best = max(models, key=lambda model: model.test(f"{folder}/validation")[1])
    best.quantize(input=fixed["input"], cutoff=20_000)
    best.save_model(f"{folder}/model.ftz")
    return {"cpu_seconds": process_time() - start}


def answer(kind, path):
    predict, predictions, times = globals()[kind](path), [], []
    for text in json.load(sys.stdin):
        start = process_time()
        predictions.append(predict(text))
        times.append(process_time() - start)
    files = [each for each in [Path(path), *Path(path).rglob("*")] if each.is_file()]
    peak = Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]
    return {
        "predictions": predictions,
        "megabytes": sum(each.stat().st_size for each in files) / 1e6,
        "peak_mb": round(int(peak) * 1024 / 1e6),
        "milliseconds": 1000 * median(times),
    }


if __name__ == "__main__":
    kind, path = sys.argv[1:]
    print(json.dumps(train_fasttext(path) if kind == "train-fasttext" else answer(kind, path)))
