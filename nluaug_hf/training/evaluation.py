"""The scores of a validation or a test split."""

from collections.abc import Collection
from typing import Any

from ..core.digests import digest_of
from ..core.rows import Role, Row, role_of
from ..core.utterance import Utterance
from ..inference.encoding import TextEncoder
from .metrics import labelled, score

_NOVEL_SCORES = ("slot_f1", "intent_accuracy", "exact_match")


class ScoredSplit:
    """Rows that are scored as raw text, exactly as the pipeline would read them.

    A row is repeated if a `train` row has its wording, variants aside, or its digest is among those
    `trained` on before. Otherwise it is novel.
    """

    def __init__(
        self, rows: list[Row], encoder: TextEncoder, train: list[Row], trained: Collection[str] = ()
    ) -> None:
        known = {*trained, *(digest_of(row) for row in train if role_of(row) is not Role.VARIANT)}
        self.rows = rows
        self.novel = [at for at, row in enumerate(rows) if digest_of(row) not in known]
        self.counts = {"rows": len(rows), "repeated_rows": len(rows) - len(self.novel)}
        self.counts |= _out_of_reach(rows, encoder)

    def score(self, predictions: list[Row]) -> dict[str, Any]:
        """The latest `predictions` and `scores` are kept, for the choice of the best weights."""
        self.predictions, self.scores = predictions, score(predictions, self.rows) | self.counts
        return self.scores

    def score_novel(self, predictions: list[Row]) -> dict[str, Any]:
        rows = [self.rows[at] for at in self.novel]
        scores = score([predictions[at] for at in self.novel], rows) if labelled(rows) else {}
        kept = {f"novel_{name}": scores[name] for name in _NOVEL_SCORES if name in scores}
        return {"novel_rows": len(rows)} | kept


def _out_of_reach(rows: list[Row], encoder: TextEncoder) -> dict[str, int]:
    """Gold that no model of this config can get right. It still counts against the score."""
    labels = {tag[2:] for tag in encoder.config.slot_labels}
    unseen = inside_word = 0
    for row, encoded in zip(rows, encoder([row["text"] for row in rows]), strict=True):
        starts, ends = map(set, zip(*encoded.words, strict=True))
        for start, end, label in Utterance.from_row(row).character_spans:
            unseen += label not in labels
            inside_word += start not in starts or end not in ends
    intents = {*encoder.config.intent_labels, None}
    return {
        "slots_with_unseen_label": unseen,
        "slots_inside_a_word": inside_word,
        "rows_with_unseen_intent": sum(row["intent"] not in intents for row in rows),
    }
