"""Trainer, with a rate for the heads, BertAdam's schedule, and a loss over the total batch."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import torch
from accelerate.utils import gather_object
from torch.optim.lr_scheduler import LambdaLR
from transformers import Trainer

from ..core.errors import UsageError
from ..core.rows import Row
from ..inference.interpreter import Interpreter
from ..model.modeling import IGNORED
from .recipe import ScheduleSettings
from .regularizing import rate_factor


class JointTrainer(Trainer):
    def __init__(self, settings: ScheduleSettings, interpreter: Interpreter, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.settings, self.interpreter = settings, interpreter

    def get_optimizer_cls_and_kwargs(self, args: Any, model: Any) -> tuple[Any, dict[str, Any]]:
        decayed = set(self.get_decay_parameter_names(model))
        head_rate = self.settings.head_learning_rate or args.learning_rate
        by_rate: dict[tuple[float, float], list[torch.nn.Parameter]] = {}
        for name, parameter in model.named_parameters():
            rate = args.learning_rate if name.startswith("encoder.") else head_rate
            if self.settings.regularize:
                rate *= rate_factor(name, model.encoder.config.num_hidden_layers)
            by_rate.setdefault((rate, args.weight_decay * (name in decayed)), []).append(parameter)
        groups = [{"params": p, "lr": lr, "weight_decay": wd} for (lr, wd), p in by_rate.items()]
        optimizer, options = super().get_optimizer_cls_and_kwargs(args, model)
        return optimizer, options | {"params": groups}

    def create_scheduler(self, num_training_steps: int, optimizer: Any = None) -> Any:
        is_new = self.lr_scheduler is None
        scheduler = super().create_scheduler(num_training_steps, optimizer)
        if is_new and not self.settings.bias_correction:
            if not isinstance(scheduler, LambdaLR):
                raise UsageError(
                    "bias_correction=False needs a schedule that depends on the step alone."
                )
            betas = self.args.adam_beta1, self.args.adam_beta2
            factors = [without_bias_correction(factor, *betas) for factor in scheduler.lr_lambdas]
            self.lr_scheduler: Any = LambdaLR(scheduler.optimizer, factors)
        return self.lr_scheduler

    def get_batch_samples(
        self, iterator: Iterator[Any], count: int, device: Any
    ) -> tuple[Any, None]:
        """Tell each part of a step how many labels the whole step has, so that they add up."""
        batches, _ = super().get_batch_samples(iterator, count, device)
        parts = len(batches) * self.args.world_size
        if parts > 1:
            counts = [
                torch.stack([(batch[name] != IGNORED).sum() for batch in batches]).sum()
                for name in ("slot_labels", "intent_labels")
            ]
            totals = self.accelerator.reduce(torch.stack(counts).to(device), "sum").tolist()
            for batch in batches:
                batch["label_counts"] = tuple(total / parts for total in totals)
        return batches, None

    def evaluate(self, *args: Any, **kwargs: Any) -> dict[str, Any]:
        """Trainer's own loop would hold every logit, which is gigabytes with many labels."""
        with self.accelerator.autocast():
            scores = self.eval_dataset.score(self.predict_rows(self.eval_dataset.rows))
        metrics = {f"eval_{name}": value for name, value in scores.items()}
        self.log({name: value for name, value in metrics.items() if "_per_" not in name})
        self.control: Any = self.callback_handler.on_evaluate(
            self.args, self.state, self.control, metrics
        )
        return metrics

    def predict_rows(self, rows: Sequence[Row]) -> list[Row]:
        """The processes share out the distinct texts, and each gets all the predictions."""
        texts = sorted({row["text"] for row in rows})
        share = texts[self.args.process_index :: self.args.world_size]
        readings = self.interpreter.read(share, batch_size=self.args.per_device_eval_batch_size)
        found = [reading.prediction for reading in readings]
        by_text = {prediction["text"]: prediction for prediction in gather_object(found)}
        return [by_text[row["text"]] for row in rows]


def without_bias_correction(
    factor: Callable[[int], float], beta1: float, beta2: float
) -> Callable[[int], float]:
    """Undo AdamW's bias correction in its rate, which makes it BertAdam."""
    return lambda step: (
        factor(step) * (1 - beta1 ** (step + 1)) / math.sqrt(1 - beta2 ** (step + 1))
    )
