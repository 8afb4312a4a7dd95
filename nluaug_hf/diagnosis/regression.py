"""What a model broke and fixed of an earlier one's answers, and whether it is clearly worse."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple, Self

from scipy.stats import binom

from ..core.errors import unknown
from ..core.rows import Row
from ..inference.spec import ModelSpec
from ..training.metrics import labelled, score
from .errors import errors_in
from .examples import Example

ALPHA = 0.05
# A part of the job that a row can get wrong, as its kind and its name: `("intent", "greet")`.
Part = tuple[str, str]
EXACT_MATCH, INTENTS = ("overall", "exact match"), ("overall", "intents")
# Rows of a new intent are all gains, and could hide as many losses on the old intents.
OLD_INTENTS = ("overall", "intents that the baseline knew")


@dataclass(frozen=True)
class Change:
    """A row that one model gets wholly right, and the other does not."""

    id: str
    text: str
    # The baseline's prediction, and the model's.
    before: Mapping[str, Any]
    after: Mapping[str, Any]
    example: Example = field(repr=False)


class Shift(NamedTuple):
    """How many rows broke and were fixed in one part, with McNemar's exact two-sided test."""

    kind: str
    name: str
    broken: int
    fixed: int
    p: float
    is_worse: bool


class Regression(NamedTuple):
    broken: list[Change]
    fixed: list[Change]
    # Overall first, then by intent, slot label and language. Within each, the worst first.
    shifts: list[Shift]
    # For each intent, how many rows it took from an intent that the baseline had right.
    taken_by: Counter[str]
    # The baseline's scores on the same rows.
    metrics: dict[str, Any]

    @classmethod
    def of(
        cls,
        examples: Sequence[Example],
        after: Sequence[Mapping[str, Any]],
        baseline: Any,
        renamed: Mapping[str, str],
    ) -> Self:
        rows = [example.row for example in examples]
        readings = baseline.read([example.text for example in examples])
        before = [_renamed_prediction(each.prediction, renamed) for each in readings]
        known_intents = {renamed.get(name, name) for name in baseline.spec.intent_labels}
        broken, fixed, taken_by = list[Change](), list[Change](), Counter[str]()
        losses, gains = Counter[Part](), Counter[Part]()
        for at in labelled(rows):
            example, old, new = examples[at], before[at], after[at]
            was, now = (_wrong_parts(example, each, known_intents) for each in (old, new))
            losses.update(now - was)
            gains.update(was - now)
            if bool(was) != bool(now):
                change = Change(example.id, example.text, old, new, example)
                (broken if now else fixed).append(change)
            if INTENTS in now - was and new["intent"]:
                taken_by[new["intent"]] += 1
        parts = {EXACT_MATCH, *losses, *gains}
        if {example.intent for example in examples} <= {None, *known_intents}:
            parts.discard(OLD_INTENTS)
        kinds = ["overall", "intent", "slot label"]
        kinds += ["language"] * (len({example.language for example in examples}) > 1)
        families = ([part for part in sorted(parts) if part[0] == kind] for kind in kinds)
        shifts = [shift for family in families for shift in _tested(family, losses, gains)]
        return cls(broken, fixed, shifts, taken_by, score(before, rows))

    @property
    def worse(self) -> list[Shift]:
        return [shift for shift in self.shifts if shift.is_worse]


def _wrong_parts(
    example: Example, prediction: Mapping[str, Any], known: Collection[str]
) -> set[Part]:
    parts = set()
    for error in errors_in(example, prediction):
        parts |= {EXACT_MATCH, ("language", example.language)}
        spans = (*error.expected_spans, *error.predicted_spans)
        parts |= {("slot label", span.label) for span in spans}
        if error.kind == "wrong_intent":
            parts |= {INTENTS, ("intent", error.expected)}
            parts |= {OLD_INTENTS} if error.expected in known else set()
    return parts


def _tested(parts: list[Part], losses: Counter[Part], gains: Counter[Part]) -> list[Shift]:
    """Of sixty intents, some would look worse by chance, so the level is divided among them.

    As in Tarone's method, a part with too few changed rows to reach that level takes no share.
    """
    least = [_p_value(losses[part] + gains[part], 0) for part in parts]
    level = next(ALPHA / n for n in count(1) if sum(p < ALPHA / n for p in least) <= n)
    shifts = []
    for part in parts:
        lost, gained = losses[part], gains[part]
        p = _p_value(lost, gained)
        shifts.append(Shift(*part, lost, gained, p, lost > gained and p < level))
    return sorted(shifts, key=lambda shift: (not shift.is_worse, shift.fixed - shift.broken))


def _p_value(lost: int, gained: int) -> float:
    return min(1.0, 2 * float(binom.cdf(min(lost, gained), lost + gained, 0.5)))


def _renamed_prediction(prediction: Mapping[str, Any], names: Mapping[str, str]) -> dict[str, Any]:
    slots = [
        slot | {"label": names.get(slot["label"], slot["label"])} for slot in prediction["slots"]
    ]
    intent = names.get(prediction["intent"], prediction["intent"])
    return {**prediction, "intent": intent, "slots": slots}


def renamed_examples(
    examples: list[Example], renamed: Mapping[str, str], old: ModelSpec, new: ModelSpec
) -> list[Example]:
    """The data may have the old names too. Those that the new model still uses are left alone."""
    old_names, new_names = (
        {*spec.intent_labels, *(tag[2:] for tag in spec.slot_labels if tag[2:])}
        for spec in (old, new)
    )
    for before, after in renamed.items():
        if before not in old_names:
            raise unknown("name of the baseline", before, old_names)
        if after not in new_names:
            raise unknown("name of the model", after, new_names)
    names = {before: after for before, after in renamed.items() if before not in new_names}

    def with_new_names(row: Row) -> Row:
        tags = [tag[:2] + names.get(tag[2:], tag[2:]) for tag in row["slots"]]
        return row | {"intent": names.get(row["intent"], row["intent"]), "slots": tags}

    return [Example(with_new_names(each.row), each.split, each.place) for each in examples]
