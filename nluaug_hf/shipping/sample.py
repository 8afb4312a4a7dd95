"""Real texts that stay beside a trained model, so that an export of it can check itself.

They are the user's data, so they are not among the files that `push_to_hub` publishes.
"""

import json
from collections.abc import Iterable
from pathlib import Path
from random import Random

SAMPLE_FILE = "sample_texts.json"
_MOST_TEXTS = 300


def sampled(texts: Iterable[str]) -> list[str]:
    distinct = list(dict.fromkeys(texts))
    return Random(0).sample(distinct, min(len(distinct), _MOST_TEXTS))


def write_sample(folder: Path, texts: Iterable[str]) -> None:
    content = json.dumps(sampled(texts), indent=0, ensure_ascii=False)
    (folder / SAMPLE_FILE).write_text(content + "\n", encoding="utf-8")


def read_sample(folder: Path) -> list[str]:
    path = folder / SAMPLE_FILE
    return json.loads(path.read_bytes()) if path.is_file() else []
