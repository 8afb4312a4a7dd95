"""Teach a student, write it, calibrate it, and find what it has lost."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ..core.rows import Role, Row, role_of
from ..data.bot import Loaded
from ..data.training_rows import unscored
from ..inference.interpreter import Reading
from ..inference.predictor import Predictor
from ..inference.scope import Scope
from ..model import JointPipeline
from ..shipping.checking import CHECKED_TEXTS, agreement, costs
from ..shipping.exporting import ExportFolder
from ..shipping.lessons import made_up_texts
from ..shipping.student import taught
from ..shipping.vocabulary import likeliest_first, pieces_in, vectors_of
from .calibration import calibrate, scope_of, seen_in
from .data import scored_rows
from .metrics import score


def write_student(
    path: Path, teacher: JointPipeline, ready: Loaded, log: Sequence[str], made_up: int
) -> ExportFolder:
    """Fill an empty folder with a student of the training rows, `log` and `made_up` more texts."""
    train = [row for row in ready.splits["train"] if role_of(row) is not Role.VARIANT]
    variants = [row["text"] for row in ready.splits["train"] if role_of(row) is Role.VARIANT]
    encode, vectors = teacher.interpreter.encoder, vectors_of(teacher.model)
    real = encode([*(row["text"] for row in train), *log])
    order = likeliest_first(teacher.tokenizer, vectors, pieces_in(real))
    made = made_up_texts(encode, real, variants, vectors, order, made_up + CHECKED_TEXTS)
    unseen, made = made[-CHECKED_TEXTS:], made[:-CHECKED_TEXTS]
    made = unscored(made, ready.scored, teacher.spec.language)
    student = taught(teacher.interpreter, real + encode(made), vectors, order)
    folder = ExportFolder(path, teacher, student, int8=True)
    folder.set_calibration(teacher.spec, None)

    predictor = Predictor(path)
    validation = scored_rows("validation", ready.splits.get("validation", []))
    scope = calibrate(predictor, train, validation) or _scope_like(
        teacher, predictor, train, unseen
    )
    folder.set_calibration(predictor.spec, scope)

    predictor = Predictor(path)
    split = "validation" if validation else "test"
    rows = validation or scored_rows(split, ready.splits.get(split, []))
    texts = [row["text"] for row in rows] or unseen
    theirs, ours = teacher.read(texts), predictor.read(texts)
    folder.add_facts(distilled=True, texts=len(texts), texts_are_real=True, real_texts=len(rows))
    folder.add_facts(**agreement(theirs, ours), **costs(teacher, predictor, texts))
    if rows:
        folder.add_facts(
            split=split, scores=_scores(ours, rows), original_scores=_scores(theirs, rows)
        )
    return folder


def _scope_like(
    teacher: JointPipeline, student: Predictor, train: Sequence[Row], unseen: Sequence[str]
) -> Scope | None:
    """For want of validation rows, it turns away as many `unseen` texts as the teacher's does."""
    limit, scope = teacher.spec.strangeness_limit, scope_of(seen_in(student, train))
    if limit is None or not scope:
        return None
    kept = np.mean([each.strangeness <= limit for each in teacher.read(unseen)])
    found = [scope.strangeness(each.vector) for each in student.read(unseen)]
    student.spec.strangeness_limit = float(np.quantile(found, kept))
    return scope


def _scores(readings: Sequence[Reading], rows: Sequence[Row]) -> dict[str, float]:
    found = score([reading.prediction for reading in readings], rows)
    names = ["slot_f1"] * bool(found["per_label"]) + ["intent_accuracy", "exact_match"]
    return {name: found[name] for name in names if name in found}
