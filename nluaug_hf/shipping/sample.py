"""What a trained model's folder keeps of the user's rows. None of it is pushed or exported.

Real texts let an export check itself. Digests let `evaluate` count rows that the model trained on.
"""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random

from ..core.files import digest
from ..core.rows import Role, Row, is_gold, role_of, wording
from ..generation.silver import LABEL

SAMPLE_FILE = "sample_texts.json"
DIGESTS_FILE = "training_digests.txt"
_MOST_TEXTS = 300


def sampled(texts: Iterable[str]) -> list[str]:
    distinct = list(dict.fromkeys(texts))
    return Random(0).sample(distinct, min(len(distinct), _MOST_TEXTS))


def write_sample(folder: Path, rows: Sequence[Row]) -> None:
    """Gold rows only, since a silver row may be a line of a log."""
    texts = (row["text"] for row in rows if is_gold(row))
    content = json.dumps(sampled(texts), indent=0, ensure_ascii=False)
    (folder / SAMPLE_FILE).write_text(content + "\n", encoding="utf-8")


def read_sample(folder: Path) -> list[str]:
    path = folder / SAMPLE_FILE
    return json.loads(path.read_bytes()) if path.is_file() else []


def digest_of(row: Row) -> str:
    return digest(wording(row))[:12]


def write_digests(folder: Path, train: Sequence[Row]) -> None:
    """Not of a log's lines, since a short text can be guessed from its digest."""
    rows = (r for r in train if role_of(r) is not Role.VARIANT and r["augmentation"] != LABEL)
    (folder / DIGESTS_FILE).write_text("\n".join(sorted(set(map(digest_of, rows)))), "ascii")


def read_digests(folder: Path) -> set[str] | None:
    path = folder / DIGESTS_FILE
    return set(path.read_text("ascii").split()) if path.is_file() else None
