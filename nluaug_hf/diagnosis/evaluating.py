"""A model's scores on labelled rows, broken down until each error can be read."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from ..training.metrics import labelled, rates, score
from .errors import KINDS, Error, errors_in
from .examples import Example

Pairs = Counter[tuple[str, str]]


@dataclass(frozen=True, repr=False)
class Scores:
    # What was scored, such as `test.yml (test)`.
    title: str
    rows: int
    # As `score` gives them.
    metrics: dict[str, Any]
    # By kind, and within a kind the model's most confident errors first.
    errors: list[Error]
    # How often each gold intent was predicted as each intent, the right one included.
    confusion: Pairs
    # The number of rows that the model flagged as out of scope.
    out_of_scope: int

    @classmethod
    def of(
        cls,
        title: str,
        examples: Sequence[Example],
        predictions: Sequence[Mapping[str, Any]],
        **fields: Any,
    ) -> Self:
        rows = [example.row for example in examples]
        # As in `score`, rows that were never labelled are left out.
        pairs = [(examples[at], predictions[at]) for at in labelled(rows)]
        errors = [error for pair in pairs for error in errors_in(*pair)]
        errors.sort(key=lambda error: (KINDS.index(error.kind), -(error.confidence or 0)))
        return cls(
            title,
            len(pairs),
            score(predictions, rows),
            errors,
            Counter((e.intent, p["intent"]) for e, p in pairs if e.intent and p["intent"]),
            sum(bool(prediction.get("out_of_scope")) for _, prediction in pairs),
            **fields,
        )

    @property
    def per_intent(self) -> dict[str, dict[str, Any]]:
        """Each intent's `precision`, `recall`, `f1` and `support`, as `per_label` has them."""
        in_gold: Counter[str] = Counter()
        predicted: Counter[str] = Counter()
        for (gold, guess), count in self.confusion.items():
            in_gold[gold] += count
            predicted[guess] += count
        return {
            intent: rates(self.confusion[intent, intent], predicted[intent], in_gold[intent])
            | {"support": in_gold[intent]}
            for intent in sorted(in_gold | predicted)
        }

    @property
    def confused_intents(self) -> Pairs:
        """How often each gold intent was taken for each other one."""
        return Counter({pair: n for pair, n in self.confusion.items() if pair[0] != pair[1]})

    @property
    def confused_labels(self) -> Pairs:
        """How often a slot of each gold label was given each other label."""
        return Counter(
            (gold.label, guess.label)
            for error in self.errors
            for gold in error.expected_spans
            for guess in error.predicted_spans
            if gold.label != guess.label and gold.start < guess.end and guess.start < gold.end
        )

    @property
    def errors_by_kind(self) -> dict[str, list[Error]]:
        return {kind: [error for error in self.errors if error.kind == kind] for kind in KINDS}
