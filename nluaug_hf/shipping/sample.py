"""What a trained model's folder keeps of the user's rows. None of it is pushed.

Real texts let an export check itself. Digests say which rows the model has trained on, so that
`evaluate`, a further run and a student of its labels do not take those for unseen.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import chain
from pathlib import Path
from random import Random

from ..core.digests import digest_of
from ..core.rows import Role, Row, is_gold, role_of
from ..generation.silver import ALL, KEPT_BACK, lot_of, model_id

SAMPLE_FILE = "sample_texts.json"
DIGESTS_FILE = "training_digests.txt"
_MOST_TEXTS = 300
# These start the lines of the rows that a later run might hold out. Format version 2 has neither.
_KEPT_BACK, _HEAD_ONLY = "kept-back:", "head-only:"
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


def write_digests(
    folder: Path,
    train: Sequence[Row],
    inherited: Collection[str] = (),
    head_only: Sequence[Row] = (),
) -> None:
    """Record what the model in this folder has learnt.

    Args:
        folder: The model's.
        train: Its training rows.
        inherited: The digests of the model that it started from.
        head_only: Held-out rows that its intent head learnt afterwards.
    """
    rows = [row for row in train if role_of(row) is not Role.VARIANT]
    ordinary = {digest_of(row) for row in rows if lot_of(row) >= KEPT_BACK}
    # Of an inherited digest it is not known whether its row is one of those kept back.
    kept_back = {*map(digest_of, rows), *inherited} - ordinary
    lines = [" ".join([_KEPT_BACK, *sorted(kept_back)])]
    lines += [" ".join([_HEAD_ONLY, *sorted(set(map(digest_of, head_only)))]), *sorted(ordinary)]
    (folder / DIGESTS_FILE).write_text("\n".join(lines) + "\n", "ascii")


def _record(folder: Path) -> dict[str, list[str]]:
    """The digests by their line's label, which is "" for the ordinary ones."""
    path, record = folder / DIGESTS_FILE, defaultdict[str, list[str]](list)
    for line in path.read_text("ascii").splitlines() if path.is_file() else ():
        label, *digests = line.split() if ":" in line else ("", line)
        record[label] += digests
    return dict(record)


def read_digests(folder: Path, encoder_only: bool = False) -> set[str] | None:
    """Those of the rows that trained the model, or its encoder, if the folder has a record."""
    record = _record(folder)
    if encoder_only:
        record.pop(_HEAD_ONLY, None)
    return set(chain(*record.values())) or None


def signature_of(model: str) -> Callable[[Row], str]:
    """What gives a row that this trained model labels an id that says what the model has seen."""
    record = _record(Path(model).expanduser())
    seen = record.get(_KEPT_BACK, []) + record.get(_HEAD_ONLY, [])
    if _KEPT_BACK not in record or len(seen) > _MOST_IN_AN_ID:
        seen = [ALL]
    return lambda row: model_id(model, row, seen, record.get("", []))
