"""Teach a model its intents by a linear head, and try that head on rows that it has not learnt."""

from collections import defaultdict
from collections.abc import Container, Sequence
from random import Random

import numpy as np
import regex

from ..core.rows import Role, Row, family_of, role_of, without_variants, wording
from ..data.drawing import cut_folds
from ..data.training_rows import scorable, trainable
from ..inference.decoding import Prediction
from ..inference.interpreter import Interpreter
from ..inference.scope import Scope
from .calibration import UNTUNED_SHRINKAGE, Seen, calibrate_intents, scope_of, seen_in
from .linear_head import Evidence, LinearHead, fit_head, kinship_of

FOLDS = 5
# A Scope that lacks a fifth of the rows would find every text stranger than the saved one does.
_SCOPE_FOLDS = 20
# More rows than these would cost time and change little.
_MOST_ROWS = 20_000
# Enough to show the head that greetings and thanks say nothing of the intent.
_VARIANTS = 300
_WEIGHTS = {Role.GOLD: 1.0, Role.SILVER: 0.5, Role.VARIANT: 0.2}
_BETWEEN_WORDS = regex.compile(r"[\W_]+|(?<=\p{Ll})(?=\p{Lu})")


class IntentLesson:
    """Training rows and the intents' names, each of which the encoder has read once.

    Args:
        interpreter: Of a model whose encoder will change no more.
        rows: The training rows.
        is_tuned: Whether the encoder was fine-tuned on them.
        seed: Chooses the variants to learn from.
    """

    def __init__(
        self, interpreter: Interpreter, rows: Sequence[Row], is_tuned: bool, seed: int
    ) -> None:
        self.is_tuned = is_tuned
        self.interpreter, self.labels = interpreter, interpreter.spec.intent_labels
        # A name is one more example, and keeps its intent known when a fold takes all its rows.
        names = [_BETWEEN_WORDS.sub(" ", str(name)).strip() or str(name) for name in self.labels]
        self.seen = seen_in(interpreter, _rows_of(names, self.labels))
        self._kinship = kinship_of(names)
        self.add(_chosen(rows, Random(seed)))

    def add(self, rows: Sequence[Row]) -> None:
        known = set(self.labels)
        self.seen += seen_in(self.interpreter, [row for row in rows if row["intent"] in known])
        vectors = [each.outputs.vectors for each in self.seen]
        self._evidence = Evidence.of(vectors, [each.encoded.spellings for each in self.seen])

    @property
    def examples(self) -> list[Seen]:
        """All but the names."""
        return self.seen[len(self.labels) :]

    def head(self, positions: Sequence[int] | None = None) -> LinearHead:
        """Fitted to the names and these `examples`, or all. Each intent weighs the same."""
        first = len(self.labels)
        positions = range(len(self.examples)) if positions is None else positions
        used = [*range(first), *(first + at for at in positions)]
        numbers = {name: number for number, name in enumerate(self.labels)}
        rows = [self.seen[at].row for at in used]
        intents = np.array([numbers[row["intent"]] for row in rows])
        weights = np.array([_WEIGHTS[role_of(row)] for row in rows])
        weights = weights / np.bincount(intents, weights)[intents] * weights.sum() / first
        return fit_head(self._evidence.rows(used), intents, weights, self._kinship)

    def scope(self, without: Container[int] = ()) -> Scope | None:
        """Of the `examples`, but for those at these positions."""
        kept = [each for at, each in enumerate(self.examples) if at not in without]
        return scope_of(kept) if self.is_tuned else scope_of(kept, UNTUNED_SHRINKAGE)

    def cross_validate(self, trained: set[str]) -> tuple[list[Row], list[Prediction]]:
        """Calibrate the model on heads and Scopes that each lack a fold of the rows.

        Returns the rows that may be scored, given the digests of those `trained` on before, and
        for each the prediction of a head that never saw it.
        """
        examples, interpreter = self.examples, self.interpreter
        rows = [each.row for each in examples]
        positions, unseen = scorable(rows, trained), {}
        strangeness: dict[int, float] = {}

        def folds(count: int) -> list[list[int]]:
            scored = [rows[at] for at in positions]
            parts = cut_folds(scored, min(count, len(set(map(wording, scored)))), seed=0)
            return [[positions[at] for at in part] for part in parts]

        for fold in folds(FOLDS):
            evidence = self._evidence.rows([len(self.labels) + at for at in fold])
            logits = self.head(trainable(rows, leaving=fold)).logits(evidence)
            for at, own in zip(fold, logits, strict=True):
                outputs = examples[at].outputs._replace(intent_logits=own)
                unseen[at] = examples[at]._replace(outputs=outputs)
        for fold in folds(_SCOPE_FOLDS):
            if scope := self.scope(without=set(fold)):
                strangeness |= {at: scope.strangeness(examples[at].outputs.vectors) for at in fold}
        seen = [unseen[at] for at in positions]
        found = [strangeness[at] for at in positions] if len(strangeness) == len(seen) else []
        calibrate_intents(interpreter.spec, seen, found)
        readings = (interpreter.reading(None, None, *each[1:]) for each in seen)
        return [each.row for each in seen], [reading.prediction for reading in readings]


def _rows_of(texts: Sequence[str], intents: Sequence[str]) -> list[Row]:
    return [{"text": text, "intent": intent} for text, intent in zip(texts, intents, strict=True)]


def _chosen(rows: Sequence[Row], rng: Random) -> list[Row]:
    """The rows that are no variants, and one variant each of some of them."""
    originals = without_variants(rows)
    if len(originals) > _MOST_ROWS:
        return rng.sample(originals, _MOST_ROWS)
    if len(originals) == len(rows):
        return originals
    families = defaultdict(list)
    for row in rows:
        if role_of(row) is Role.VARIANT:
            families[family_of(row)].append(row)
    varied = rng.sample(list(families.values()), min(_VARIANTS, len(families)))
    return originals + [rng.choice(family) for family in varied]
