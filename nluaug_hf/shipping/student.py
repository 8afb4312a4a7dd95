"""A small recurrent network over a trained model's pieces, and how it learns from that model."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from random import Random

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cosine_similarity, cross_entropy, dropout
from tqdm import tqdm

from ..inference.encoding import Window
from ..inference.interpreter import Interpreter
from .table import PieceTable, Tier

# These were chosen on validation rows.
_WIDTH, _HIDDEN, _LAYERS, _SUMMARY = 128, 96, 2, 256
_EPOCHS, _BATCH, _LEARNING_RATE, _DROPOUT = 3, 32, 4e-3, 0.1
_TEMPERATURE, _VECTOR_WEIGHT = 2.0, 4.0
_TIERS = [Tier(4_000, 1), Tier(30_000, 4), Tier(None, 16)]
# The projection starts as the main axes of this many likely pieces.
_AXES_FROM = 8_000

# The ids of a batch, which has no padding, and the teacher's three outputs for it.
Lesson = list[Tensor]


class Student(nn.Module):
    """From a batch of ids with no padding to the three arrays that Outputs names."""

    def __init__(self, table: nn.Module, width: int, tags: int, intents: int) -> None:
        super().__init__()
        self.table = table
        self.lstm: nn.Module = nn.LSTM(width, _HIDDEN, _LAYERS, bidirectional=True)
        self.norm = nn.LayerNorm(2 * _HIDDEN)
        self.slot_head = nn.Linear(2 * _HIDDEN, tags)
        self.summary = nn.Linear(4 * _HIDDEN + width, _SUMMARY)
        self.intent_head = nn.Linear(_SUMMARY, intents)

    def forward(self, input_ids: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        pieces = dropout(self.table(input_ids), _DROPOUT, self.training)
        states = self.norm(self.lstm(pieces.transpose(0, 1))[0].transpose(0, 1))
        vectors = self.summary(torch.cat([states.mean(1), states.amax(1), pieces.mean(1)], 1))
        return self.slot_head(states), self.intent_head(vectors), vectors


def taught(
    teacher: Interpreter, windows: Iterable[Window], vectors: np.ndarray, order: np.ndarray
) -> Student:
    """A student that imitates `teacher` on `windows`, in the form in which it is exported.

    It reads the teacher's piece `vectors` through one learnt projection, so what it learns of the
    words that it sees also holds for those like them. `order` has the likeliest pieces first.
    """
    lessons = list(_lessons(teacher, windows))
    frozen = torch.from_numpy(vectors - vectors.mean(0))
    frozen = nn.functional.normalize(frozen) * frozen.shape[1] ** 0.5
    axes = torch.linalg.svd(frozen[order[:_AXES_FROM]], full_matrices=False).Vh[:_WIDTH]
    with torch.random.fork_rng([]):
        torch.manual_seed(0)
        projection = nn.Linear(frozen.shape[1], len(axes), bias=False)
        projection.weight.data = 0.7 * axes.contiguous()
        table = nn.Sequential(nn.Embedding.from_pretrained(frozen), projection)
        student = Student(table, len(axes), *(logits.shape[-1] for logits in lessons[0][1:3]))
        _train(student, lessons)
    with torch.no_grad():
        student.table = PieceTable(projection(frozen).numpy(), order, _TIERS)
        student.lstm = GraphLSTM(student.lstm)
    return student


def _lessons(teacher: Interpreter, windows: Iterable[Window]) -> Iterator[Lesson]:
    """One for each length of window."""
    by_length = defaultdict(list)
    for window in windows:
        if window.word_starts:
            by_length[len(window.input_ids)].append(window)
    total = sum(map(len, by_length.values()))
    with tqdm(desc="Asking the model", total=total, unit=" texts", disable=None) as bar:
        for same in by_length.values():
            outputs = []
            for start in range(0, len(same), _BATCH):
                outputs += teacher.run_batch(same[start : start + _BATCH])
                bar.update(len(outputs) - start)
            arrays = [np.array(each, np.float16) for each in zip(*outputs, strict=True)]
            yield [torch.tensor([each.input_ids for each in same]), *map(torch.from_numpy, arrays)]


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
        their_slots, their_intents, their_vectors = (each[at].float() for each in outputs)
        # The first and the last piece are in no word.
        loss = _imitation(slots[:, 1:-1], their_slots[:, 1:-1]) + _imitation(intents, their_intents)
        loss -= (
            _VECTOR_WEIGHT * cosine_similarity(to_teachers(vectors), their_vectors - usual).mean()
        )
        (loss * len(at) / _BATCH).backward()
        nn.utils.clip_grad_norm_(weights, 5.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()


def _imitation(logits: Tensor, teachers: Tensor) -> Tensor:
    ours, theirs = (each.flatten(0, -2) / _TEMPERATURE for each in (logits, teachers))
    return _TEMPERATURE**2 * cross_entropy(ours, theirs.softmax(-1))


class GraphLSTM(nn.Module):
    """ONNX's own LSTM, for one window. torch would export one that takes a single length."""

    def __init__(self, lstm: nn.Module) -> None:
        super().__init__()

        def both_ways(kind: str, layer: int) -> Tensor:
            each = [lstm.get_parameter(f"{kind}_l{layer}{way}") for way in ("", "_reverse")]
            # ONNX has the output gate second, where torch has it last.
            return torch.stack(each).unflatten(1, (4, -1))[:, [0, 3, 1, 2]].flatten(1, 2)

        self.layers = nn.ModuleList()
        for n in range(_LAYERS):
            biases = torch.cat([both_ways("bias_ih", n), both_ways("bias_hh", n)], 1)
            weights = [both_ways("weight_ih", n), both_ways("weight_hh", n), biases]
            self.layers.append(nn.ParameterList(weights))

    def forward(self, states: Tensor) -> tuple[Tensor]:
        length, options = states.shape[0], {"direction": "bidirectional", "hidden_size": _HIDDEN}
        for weights in self.layers:
            states = torch.onnx.ops.symbolic(
                "LSTM",
                (states, *weights),
                options,
                dtype=states.dtype,
                shape=(length, 2, 1, _HIDDEN),
                version=20,
            ).reshape(length, 1, -1)
        return (states,)
