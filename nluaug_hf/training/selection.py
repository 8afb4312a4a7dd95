"""Early stopping that keeps the best weights in memory, not in checkpoints."""

from pathlib import Path
from typing import Any

import torch
from transformers import TrainerCallback

_FILE = "best.pt"


class KeepBest(TrainerCallback):
    """Best by `metric`, or else by slot F1 plus intent accuracy. A tie goes to the later."""

    def __init__(self, validation: Any, metric: str | None, patience: int | None) -> None:
        self.validation, self.patience = validation, patience
        self.metric = metric and metric.removeprefix("eval_")
        self.scores: dict[str, Any] | None = None
        self.step = 0
        self.misses = 0
        self.weights: dict[str, torch.Tensor] = {}

    def _value(self, scores: dict[str, Any]) -> float:
        if self.metric is None:
            return scores["slot_f1"] + scores.get("intent_accuracy", 0.0)
        return scores.get(self.metric, 0.0)

    def on_evaluate(self, args: Any, state: Any, control: Any, model: Any, **kwargs: Any) -> None:
        scores = self.validation.scores
        if self.scores is not None and self._value(scores) < self._value(self.scores):
            self.misses += 1
            if self.patience and self.misses >= self.patience:
                control.should_training_stop = True
            return
        self.scores, self.step, self.misses = scores, state.global_step, 0
        # Freed first, so that there are never two copies. The last step needs none.
        self.weights = {}
        if state.global_step < state.max_steps:
            self.weights = {k: v.to("cpu", copy=True) for k, v in model.state_dict().items()}

    def on_train_end(self, args: Any, state: Any, control: Any, model: Any, **kwargs: Any) -> None:
        if self.weights:
            model.load_state_dict(self.weights)
            self.weights = {}

    def save(self, checkpoint: Path) -> None:
        names = ("scores", "step", "misses", "weights")
        torch.save({name: getattr(self, name) for name in names}, checkpoint / _FILE)

    def load(self, checkpoint: Path) -> None:
        self.__dict__.update(torch.load(checkpoint / _FILE, weights_only=True))
