"""What a trained model's folder keeps of the user's rows. None of it is pushed.

Real texts let an export check itself. Digests say which rows the model has trained on, so that
`evaluate`, a further run and a student of its labels do not take those for unseen.
"""

import json
from collections.abc import Callable, Collection, Iterable, Sequence
from pathlib import Path
from random import Random

from ..core.digests import digest_of
from ..core.rows import Role, Row, is_gold, role_of
from ..generation.silver import ALL, KEPT_BACK, lot_of, model_id

SAMPLE_FILE = "sample_texts.json"
DIGESTS_FILE = "training_digests.txt"
_MOST_TEXTS = 300
# The file's first line starts with this, and has the rows that a later run might hold out.
_KEPT_BACK = "kept-back:"
_MOST_IN_AN_ID = 16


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


def write_digests(folder: Path, train: Sequence[Row], inherited: Collection[str] = ()) -> None:
    """`inherited` are those of the model that this one started from."""
    rows = [row for row in train if role_of(row) is not Role.VARIANT]
    digests = set(map(digest_of, rows))
    # Of an inherited digest it is not known whether its row is one of those kept back.
    kept_back = {digest_of(row) for row in rows if lot_of(row) < KEPT_BACK}
    kept_back |= set(inherited) - digests
    lines = [" ".join([_KEPT_BACK, *sorted(kept_back)]), *sorted(digests - kept_back)]
    (folder / DIGESTS_FILE).write_text("\n".join(lines) + "\n", "ascii")


def read_digests(folder: Path) -> set[str] | None:
    """Those of the rows that trained the model in this folder, if it has a record of them."""
    path = folder / DIGESTS_FILE
    return set(path.read_text("ascii").split()) - {_KEPT_BACK} if path.is_file() else None


def signature_of(model: str) -> Callable[[Row], str]:
    """What gives a row that this trained model labels an id that says what the model has seen."""
    path = Path(model).expanduser() / DIGESTS_FILE
    lines = path.read_text("ascii").splitlines() if path.is_file() else []
    seen = lines.pop(0).split()[1:] if lines and lines[0].startswith(_KEPT_BACK) else [ALL]
    seen = seen if len(seen) <= _MOST_IN_AN_ID else [ALL]
    return lambda row: model_id(model, row, seen, lines)
