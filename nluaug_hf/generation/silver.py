"""Which gold rows a model may see, and the record of that in the rows that it makes.

A tenth of the gold rows is kept back from every language model, and validation rows are held out
of that tenth. A row's own words decide whether it is in it, which makes the choice the same for any
seed, and after any edit to the other rows.

The id of a model's row is `MODEL:DIGEST:SEEN`. `SEEN` has the digests of gold rows that the model
saw: any from the tenth, or `all` for too many of those, and one other as a witness. Each row has
another witness, so a test set that is cut from those gold rows later cannot miss them all.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ..core.digests import digest_of, stamp_in
from ..core.files import digest, shareable
from ..core.rows import LOGS, Row, corpora_in, corpus_with_lenders, labels_of, wording

EXTRA, GENERATE, LABEL, TRANSLATE = "extra", "generate", "label", "translate"
KEPT_BACK = 0.1
ALL = "all"
# A reader adds `~1` to an id that occurs twice.
_ID = re.compile(r"(?P<model>.+?):[0-9a-f]{12}(?::(?P<seen>(?:all|[0-9a-f+])+))?(?:~\d+)*")


def mark_of(row: Row) -> str:
    """It decides the row's lot. The ids of format version 2 name the rows seen by their marks."""
    return digest("kept back", wording(row))[:6]


def lot_of(row: Row) -> float:
    """A number from 0 to 1. A row is kept back if this is below `KEPT_BACK`."""
    number = int(mark_of(row), 16)
    return (number % 10 + number / 16**6) / 10


def needed(candidates: Iterable[Row], others: Iterable[Row]) -> list[Row]:
    """The candidates without which an intent or a slot label would have no row."""
    known, found = {label for row in others for label in labels_of(row)}, []
    for row in sorted(candidates, key=mark_of):
        if not known >= labels_of(row):
            known |= labels_of(row)
            found.append(row)
    return found


def model_id(model: str, row: Mapping[str, Any], seen: Sequence[str], others: Sequence[str]) -> str:
    """The id of a `model`'s row, given the digests of the kept back rows and the others it saw."""
    name = digest(row["language"], row["text"])[:12]
    witness = [others[int(name, 16) % len(others)]] if others else []
    return ":".join(filter(None, [shareable(model), name, "+".join([*seen, *witness])]))


def _parts_of_id(row: Mapping[str, Any]) -> re.Match[str] | None:
    is_a_models = row.get("augmentation") in (GENERATE, LABEL, TRANSLATE)
    return _ID.fullmatch(str(row["id"])) if is_a_models else None


def writer_of(row: Mapping[str, Any]) -> str | None:
    """The name of the model that wrote, labelled or translated this row, if one did."""
    parts = _parts_of_id(row)
    return parts["model"] if parts else None


def source_of(row: Row) -> str | None:
    """The digest of the gold row that this one translates. It answers for that row alone."""
    return stamp_in(row["source_id"]) if row["augmentation"] == TRANSLATE else None


def seen_by(rows: Iterable[Row]) -> dict[str, set[str]]:
    """For each model that made some of these rows after seeing gold ones, what their ids say."""
    seen: dict[str, set[str]] = defaultdict(set)
    for row in rows:
        if (parts := _parts_of_id(row)) and not source_of(row):
            seen[parts["model"]].update(filter(None, (parts["seen"] or "").split("+")))
    return dict(seen)


class Showing:
    """The `gold` rows that a language model gets to see as examples."""

    def __init__(self, gold: Sequence[Row]) -> None:
        self.rows = [row for row in gold if lot_of(row) >= KEPT_BACK]
        self._witnesses = list(map(digest_of, self.rows))
        self._exceptions: dict[str | None, list[str]] = defaultdict(list)
        for row in needed((row for row in gold if lot_of(row) < KEPT_BACK), self.rows):
            self.rows.append(row)
            self._exceptions[row["intent"]].append(digest_of(row))
        cells = Counter(row["corpus"] for row in self.rows)
        self.corpora = corpora_in(cells)
        self._commonest = min(corpora_in([cells.most_common(1)[0][0]]) - {LOGS}, default=None)

    def signed(self, row: Row, kind: str, model: str, source: Row | None = None) -> Row:
        """The model's row, with its provenance. `source` is the gold row of a translation."""
        if source:
            id = model_id(model, row, (), ())
            source_id = f"{source['id']}@{digest_of(source)}"
        else:
            id = source_id = model_id(model, row, self._exceptions[row["intent"]], self._witnesses)
        # What a model writes after these rows answers to all their licences.
        lenders = self.corpora | corpora_in(
            [source["corpus"] if source else None, LOGS * (kind == LABEL)]
        )
        corpus = corpus_with_lenders(self._commonest or min(lenders, default=None), lenders)
        return row | {"id": id, "source_id": source_id, "augmentation": kind, "corpus": corpus}
