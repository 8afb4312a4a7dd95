"""Early stopping that keeps the best weights in memory, not in checkpoints."""

from pathlib import Path
from typing import Any

import torch
from transformers import TrainerCallback

_FILE = "best.pt"
# Two sums of fractions that differ by less than this differ only by rounding.
_TIE = 1e-9


class KeepBest(TrainerCallback):
    """Best by `metric`, or else by slot F1 plus intent accuracy.

    A tie keeps the later weights, which have trained longer, but is no gain: it uses up patience.
    """

    def __init__(self, validation: Any, metric: str | None, patience: int | None) -> None:
        self.validation, self.patience = validation, patience
        self.metric = metric and metric.removeprefix("eval_")
        self.scores: dict[str, Any] | None = None
        self.predictions: list[dict[str, Any]] = []
        self.step = 0
        self.misses = 0
        self.weights: dict[str, torch.Tensor] = {}

    def value(self, scores: dict[str, Any]) -> float:
        """A metric that the rows cannot give, such as slot F1 with no slots, would never move."""
        has_slots = any(row["support"] for row in scores["per_label"].values())
        if self.metric and self.metric in scores and (has_slots or "slot" not in self.metric):
            return scores[self.metric]
        return scores["slot_f1"] + scores.get("intent_accuracy", 0.0)

    def on_evaluate(self, args: Any, state: Any, control: Any, model: Any, **kwargs: Any) -> None:
        scores = self.validation.scores
        gain = 1.0 if self.scores is None else self.value(scores) - self.value(self.scores)
        # While the rate is still rising from zero, no change is no sign of a plateau.
        is_warming_up = state.global_step <= args.get_warmup_steps(state.max_steps)
        if gain > _TIE:
            self.misses = 0
        elif gain < -_TIE or not is_warming_up:
            self.misses += 1
        if self.patience and self.misses >= self.patience:
            control.should_training_stop = True
        if gain < -_TIE:
            return
        self.scores, self.step = scores, state.global_step
        self.predictions = self.validation.predictions
        # Freed first, so that there are never two copies. The last step needs none.
        self.weights = {}
        if not control.should_training_stop:
            self.weights = {k: v.to("cpu", copy=True) for k, v in model.state_dict().items()}

    def on_train_end(self, args: Any, state: Any, control: Any, model: Any, **kwargs: Any) -> None:
        if self.weights:
            model.load_state_dict(self.weights)
            self.weights = {}

    def save(self, checkpoint: Path) -> None:
        names = ("scores", "predictions", "step", "misses", "weights")
        torch.save({name: getattr(self, name) for name in names}, checkpoint / _FILE)

    def load(self, checkpoint: Path) -> None:
        self.__dict__.update(torch.load(checkpoint / _FILE, weights_only=True))
