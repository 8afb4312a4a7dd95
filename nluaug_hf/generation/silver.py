"""Which gold rows a language model may see, and the record of that in the rows that it writes.

Data with no validation split is later scored on rows that are held out of it. So a tenth of such
data is kept back from every model. A row's own words decide whether it is in that tenth, which
makes the choice the same for any seed, and after any edit to the other rows.

A written row's id is `MODEL:DIGEST`, followed by the exceptions among the gold rows of its intent:
`:all` if nothing was kept back, or else the marks of those in the tenth that it had to see.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ..core.files import digest, shareable
from ..core.rows import Row, corpora_in, corpus_with_lenders, is_gold, wording
from ..core.tags import spans_of

EXTRA, GENERATE, LABEL = "extra", "generate", "label"
_ALL = "all"
# A reader adds `~1` to an id that occurs twice.
_ID = re.compile(r"(?P<model>.+):[0-9a-f]{12}(?::(?P<seen>all|[0-9a-f+]+))?(?:~\d+)*")


def _mark(row: Row) -> str:
    return digest("kept back", wording(row))[:6]


def _is_in_the_tenth(row: Row) -> bool:
    return int(_mark(row), 16) % 10 == 0


def _labels(row: Row) -> set[object]:
    return {(row["intent"],), *(span.label for span in spans_of(tuple(row["slots"])))}


def _parts_of_id(row: Mapping[str, Any]) -> re.Match[str] | None:
    return _ID.fullmatch(str(row["id"])) if row.get("augmentation") in (GENERATE, LABEL) else None


def writer_of(row: Mapping[str, Any]) -> str | None:
    """The name of the language model that wrote or labelled this row, if one did."""
    parts = _parts_of_id(row)
    return parts["model"] if parts else None


class Showing:
    """The `gold` rows that a model gets to see: all, or with `keep_back` all but the tenth."""

    def __init__(self, gold: Sequence[Row], keep_back: bool) -> None:
        self.keep_back = keep_back
        self.rows = [row for row in gold if not (keep_back and _is_in_the_tenth(row))]
        self._exceptions: dict[str | None, list[str]] = defaultdict(list)
        known = {label for row in self.rows for label in _labels(row)}
        for row in sorted(filter(_is_in_the_tenth, gold), key=_mark):
            # No intent or label goes untaught.
            if not known >= _labels(row):
                known |= _labels(row)
                self.rows.append(row)
                self._exceptions[row["intent"]].append(_mark(row))
        cells = Counter(row["corpus"] for row in self.rows)
        self.corpora = corpora_in(cells)
        commonest = min(corpora_in([cells.most_common(1)[0][0]]), default=None)
        # What a model writes after these rows answers to all their licences.
        self._corpus = corpus_with_lenders(commonest, self.corpora)

    def signed(self, row: Row, kind: str, model: str) -> Row:
        """The model's row, with its provenance."""
        seen = "+".join(self._exceptions[row["intent"]]) if self.keep_back else _ALL
        name = digest(row["language"], row["text"])[:12]
        id = ":".join(filter(None, [shareable(model), name, seen]))
        return row | {"id": id, "source_id": id, "augmentation": kind, "corpus": self._corpus}


def never_shown(rows: Sequence[Row], silver: Iterable[Row]) -> set[int]:
    """The positions of the gold `rows` that no writer of the `silver` rows saw, or will see."""
    shown = set(map(_mark, Showing(list(filter(is_gold, rows)), keep_back=True).rows))
    for row in silver:
        if (parts := _parts_of_id(row)) and parts["seen"]:
            shown.update(parts["seen"].split("+"))
    if _ALL in shown:
        return set()
    return {
        position
        for position, row in enumerate(rows)
        if is_gold(row) and _is_in_the_tenth(row) and _mark(row) not in shown
    }
