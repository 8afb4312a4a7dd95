"""A small recurrent network over a trained model's pieces, and how it learns from that model."""

from collections.abc import Iterator, Sequence
from itertools import chain
from random import Random

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cosine_similarity, cross_entropy, dropout, normalize
from tqdm import tqdm

from ..core.grouping import grouped
from ..inference.encoding import Encoded, Window
from ..inference.interpreter import Interpreter
from .table import PieceTable, Tier

# These were chosen on validation rows.
_WIDTH, _HIDDEN, _LAYERS, _SUMMARY, _MEANING = 128, 96, 2, 256, 256
_EPOCHS, _BATCH, _LEARNING_RATE, _DROPOUT = 3, 32, 4e-3, 0.1
_SLOT_TEMPERATURE, _BEST_TAG_WEIGHT, _INTENT_WEIGHT, _VECTOR_WEIGHT = 2.0, 2.0, 2.0, 4.0
_TIERS = [Tier(4_000, 1), Tier(30_000, 4), Tier(None, 16)]
# The teacher is asked what it makes of this many of the likeliest pieces, each on its own.
_ASKED_PIECES = 14_000

# The ids of some texts of one length, the teacher's three outputs, and its n-gram head's logits.
Lesson = list[Tensor]


class Student(nn.Module):
    """From a batch of ids with no padding to the three arrays that Outputs names."""

    def __init__(self, table: nn.Module, width: int, tags: int, intents: int) -> None:
        super().__init__()
        self.table = table
        self.gru: nn.Module = nn.GRU(width, _HIDDEN, _LAYERS, bidirectional=True)
        self.norm = nn.LayerNorm(2 * _HIDDEN)
        self.slot_head = nn.Linear(2 * _HIDDEN, tags)
        self.attention = nn.Linear(2 * _HIDDEN, width)
        self.summary = nn.Linear(4 * _HIDDEN + width, _SUMMARY)
        self.intent_head = nn.Linear(_SUMMARY, intents)

    def forward(self, input_ids: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        pieces = dropout(self.table(input_ids), _DROPOUT, self.training)
        states = self.norm(self.gru(pieces.transpose(0, 1))[0].transpose(0, 1))
        attended = (pieces * self.attention(states).softmax(1)).sum(1)
        vectors = self.summary(torch.cat([states.mean(1), states.amax(1), attended], 1))
        return self.slot_head(states), self.intent_head(vectors), vectors


def taught(
    teacher: Interpreter, texts: Sequence[Encoded], vectors: np.ndarray, order: np.ndarray
) -> Student:
    """A student that imitates `teacher` on `texts`, in the form in which it is exported.

    It reads fixed features of each piece through one learnt projection, so what it learns of the
    words that it sees also holds for those like them. `order` has the likeliest pieces first.
    """
    lessons = list(_lessons(teacher, texts))
    own = _standard(torch.from_numpy(vectors))
    likely = torch.from_numpy(order[:_ASKED_PIECES])
    features = torch.cat([own, _meanings(teacher, own, likely)], 1)
    axes = _main_axes(own[likely])[:_WIDTH]
    with torch.random.fork_rng([]):
        torch.manual_seed(0)
        projection = nn.Linear(features.shape[1], len(axes), bias=False)
        projection.weight.data[:, : own.shape[1]] = 0.7 * axes
        table = nn.Sequential(nn.Embedding.from_pretrained(features), projection)
        student = Student(table, len(axes), *(logits.shape[-1] for logits in lessons[0][1:3]))
        _train(student, lessons)
    with torch.no_grad():
        student.table = PieceTable(projection(features).numpy(), order, _TIERS)
        student.gru = GraphGRU(student.gru)
    return student


def _meanings(teacher: Interpreter, own: Tensor, likely: Tensor) -> Tensor:
    """The teacher's vector and intents for each `likely` piece alone; a linear guess for others."""
    first, last = teacher.encoder.first, teacher.encoder.last
    alone = [Window((first, id, last), (1,)) for id in likely.tolist()]
    intents, said = (each.float() for each in _answers(teacher, alone)[1:])
    said = _standard(said)
    said = said @ _main_axes(said)[:_MEANING].T
    said /= (said.std(0) + 1e-6).sqrt()
    intents -= intents.mean(0)
    said = torch.cat([1.5 * said / said.std(), 2 * intents / (intents.std() + 1e-6)], 1)
    known = own[likely]
    ridge = known.T @ known + 100 * torch.eye(known.shape[1])
    return (own @ torch.linalg.solve(ridge, known.T @ said)).index_copy(0, likely, said)


def _standard(rows: Tensor) -> Tensor:
    return normalize(rows - rows.mean(0)) * rows.shape[1] ** 0.5


def _main_axes(rows: Tensor) -> Tensor:
    return torch.linalg.svd(rows, full_matrices=False).Vh


def _lessons(teacher: Interpreter, texts: Sequence[Encoded]) -> Iterator[Lesson]:
    """One for each length of a text's first window."""
    ngrams, texts = teacher.ngram_head, [text for text in texts if text.words]
    with tqdm(desc="Asking the model", total=len(texts), unit=" texts", disable=None) as bar:
        for same in grouped(texts, lambda text: len(text.windows[0].input_ids)).values():
            windows = [text.windows[0] for text in same]
            spelt = [ngrams.logits(text.spellings) if ngrams else [0.0] for text in same]
            ids = torch.tensor([window.input_ids for window in windows])
            yield [ids, *_answers(teacher, windows), torch.tensor(np.array(spelt, np.float16))]
            bar.update(len(same))


def _answers(teacher: Interpreter, windows: list[Window]) -> list[Tensor]:
    """The three outputs, for windows of one length."""
    batches = (windows[start : start + _BATCH] for start in range(0, len(windows), _BATCH))
    outputs = chain.from_iterable(map(teacher.run_batch, batches))
    return [torch.from_numpy(np.array(each, np.float16)) for each in zip(*outputs, strict=True)]


def _train(student: Student, lessons: list[Lesson]) -> None:
    usual = torch.cat([lesson[3] for lesson in lessons]).float().mean(0)
    # Guessing the teacher's whole vector teaches more about meaning than its intents do.
    to_teachers = nn.Linear(_SUMMARY, len(usual))
    batches = []
    for epoch in range(_EPOCHS):
        parts = [
            (each, at) for each in lessons for at in torch.randperm(len(each[0])).split(_BATCH)
        ]
        batches += Random(epoch).sample(parts, len(parts))
    weights = [
        each for each in [*student.parameters(), *to_teachers.parameters()] if each.requires_grad
    ]
    optimizer = torch.optim.AdamW(
        weights, _LEARNING_RATE, (0.9, 0.98), weight_decay=0.05, fused=True
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / 50, 1 - step / len(batches))
    )
    for (ids, *outputs), at in tqdm(batches, "Teaching", unit=" steps", disable=None):
        slots, intents, vectors = student(ids[at])
        their_slots, their_intents, their_vectors, spelt = (each[at].float() for each in outputs)
        # The first and the last piece are in no word.
        slots, their_slots = (each[:, 1:-1].flatten(0, 1) for each in (slots, their_slots))
        loss = _imitation(slots, their_slots, _SLOT_TEMPERATURE)
        # The student keeps the teacher's n-gram head, so it is the two sums that must agree.
        loss += _INTENT_WEIGHT * _imitation(intents + spelt, their_intents + spelt, 1)
        loss += _BEST_TAG_WEIGHT * cross_entropy(slots, their_slots.argmax(1))
        loss -= (
            _VECTOR_WEIGHT * cosine_similarity(to_teachers(vectors), their_vectors - usual).mean()
        )
        (loss * len(at) / _BATCH).backward()
        nn.utils.clip_grad_norm_(weights, 5.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()


def _imitation(logits: Tensor, teachers: Tensor, temperature: float) -> Tensor:
    chances = (teachers / temperature).softmax(1)
    return temperature**2 * cross_entropy(logits / temperature, chances)


class GraphGRU(nn.Module):
    """ONNX's own GRU, for one window. torch would export one that takes a single length."""

    def __init__(self, gru: nn.Module) -> None:
        super().__init__()

        def both_ways(kind: str, layer: int) -> Tensor:
            each = tuple(gru.get_parameter(f"{kind}_l{layer}{way}") for way in ("", "_reverse"))
            # ONNX has the update gate first, where torch has the reset gate.
            return torch.stack(each).unflatten(1, (3, -1))[:, [1, 0, 2]].flatten(1, 2)

        self.layers = nn.ModuleList()
        for n in range(_LAYERS):
            biases = torch.cat([both_ways("bias_ih", n), both_ways("bias_hh", n)], 1)
            weights = [both_ways("weight_ih", n), both_ways("weight_hh", n), biases]
            self.layers.append(nn.ParameterList(weights))

    def forward(self, states: Tensor) -> tuple[Tensor]:
        length = states.shape[0]
        for weights in self.layers:
            states = torch.onnx.ops.symbolic(
                "GRU",
                (states, *weights.parameters()),
                {"direction": "bidirectional", "hidden_size": _HIDDEN, "linear_before_reset": 1},
                dtype=states.dtype,
                shape=(length, 2, 1, _HIDDEN),
                version=20,
            ).reshape(length, 1, -1)
        return (states,)
