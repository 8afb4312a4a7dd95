"""One run on rows that are ready: build the model, resume, train, score and save."""

import json
import logging
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from accelerate.utils import broadcast_object_list
from transformers import IntervalStrategy, TrainerCallback, TrainingArguments, set_seed

from ..core.errors import UsageError
from ..core.files import staged
from ..core.rows import Row, corpora_in, is_gold
from ..core.tags import tag_set
from ..core.utterance import Utterance
from ..inference.encoding import TextEncoder, reading_style
from ..inference.transitions import count_tag_pairs
from ..model import JointCollator, JointConfig, JointModel, pretrained
from . import METRICS_FILE, RUN_FILE
from .arguments import schedule, training_arguments
from .checkpoints import Checkpoints, RunFolder
from .examples import EvaluationSet, TrainingSet
from .progress import progress
from .recipe import Recipe
from .run_facts import identity_of, record_of
from .selection import KeepBest
from .trainer import JointTrainer
from .tuning import tuned

logger = logging.getLogger(__name__)

# Given the draft of a model's folder and the folder that it will become, adds a card to the draft.
AddCard = Callable[[Path, Path], None]


def fit(
    recipe: Recipe,
    rows: dict[str, list[Row]],
    source: str | None,
    *,
    keep_model: bool = True,
    callbacks: Sequence[TrainerCallback] = (),
    add_card: AddCard | None = None,
) -> dict[str, Any]:
    """Train and return the metrics. Without `keep_model`, the folder only holds checkpoints."""
    arguments, batch_size = training_arguments(recipe)
    folder = RunFolder(recipe.output_dir, identity_of(recipe, rows, batch_size))
    resume_point = on_main_process(arguments, folder.resume_point, recipe.running.overwrite)
    run = Run(recipe, rows)
    on_main_process(arguments, folder.begin, resume_point)
    checkpoints = Checkpoints(folder, run.best, recipe.running.checkpoint_minutes)
    metrics = run.train([checkpoints, *callbacks], resume_point)
    if keep_model:
        on_main_process(arguments, run.save, metrics, record_of(recipe, rows, source), add_card)
    on_main_process(arguments, folder.finish)
    return metrics


class Run:
    """A model with the rows that it trains on and is scored on. Only `save` writes it to disk."""

    def __init__(self, recipe: Recipe, rows: dict[str, list[Row]]) -> None:
        self.recipe, train = recipe, rows["train"]
        self.arguments, batch_size = training_arguments(recipe)
        self.model, self.tokenizer = build_model(recipe, train)
        encoder = TextEncoder(self.tokenizer, self.model.config)
        seed = recipe.seed if self.arguments.data_seed is None else self.arguments.data_seed
        balance = recipe.schedule.balance_variants
        self.train_set = TrainingSet(train, encoder, balance, batch_size, seed, recipe.mix)
        self.scored = {
            split: EvaluationSet(rows[split], encoder, train if split == "test" else None)
            for split in rows
            if split != "train"
        }
        patience = schedule(recipe, self.arguments, train, batch_size)
        metric = recipe.trainer.get("metric_for_best_model")
        self.best = KeepBest(self.scored.get("validation"), metric, patience)
        if "validation" not in rows:
            self.arguments.eval_strategy = IntervalStrategy.NO

    def train(
        self, callbacks: Sequence[TrainerCallback] = (), resume_point: Path | None = None
    ) -> dict[str, Any]:
        """Train, leave the model with its best weights, and return their metrics."""
        if resume_point:
            logger.warning("Resuming from %s.", resume_point)
            self.best.load(resume_point)
        is_tuned = self.recipe.running.tuned
        with tuned(self.model, self.train_set.token_ids) if is_tuned else nullcontext():
            trainer = JointTrainer(
                self.recipe.schedule,
                model=self.model,
                args=self.arguments,
                train_dataset=self.train_set,
                eval_dataset=self.best.validation,
                compute_metrics=self.best.validation and self.best.validation.score,
                data_collator=JointCollator(self.tokenizer.pad_token_id),
                callbacks=[self.best, *callbacks],
            )
            with progress(trainer):
                result = trainer.train(resume_from_checkpoint=resume_point and str(resume_point))
            return {
                "steps": result.global_step,
                "best_step": self.best.step or result.global_step,
                "train_runtime": result.metrics["train_runtime"],
                "train_loss": result.training_loss,
            } | self._scores(trainer)

    def _scores(self, trainer: JointTrainer) -> dict[str, Any]:
        metrics: dict[str, Any] = {}
        for split, rows in self.scored.items():
            scores = (split == "validation" and self.best.scores) or trainer.scores(rows)
            metrics |= {f"{split}_{name}": value for name, value in scores.items()}
        has_gold = any(row["support"] for row in metrics.get("validation_per_label", {}).values())
        if has_gold and not metrics["validation_slot_recall"] and trainer.is_world_process_zero():
            logger.warning("The model found none of the validation slots, so it failed to learn.")
        return metrics

    def save(self, metrics: dict, record: dict, add_card: AddCard | None) -> None:
        with staged(self.recipe.output_dir, last="config.json") as draft:
            self.model.save_pretrained(draft)
            self.tokenizer.save_pretrained(draft)
            files = sorted([METRICS_FILE, RUN_FILE, *(path.name for path in draft.iterdir())])
            for name, content in ((METRICS_FILE, metrics), (RUN_FILE, record | {"files": files})):
                text = json.dumps(content, indent=2, ensure_ascii=False, default=str)
                (draft / name).write_text(text + "\n", encoding="utf-8")
            if add_card:
                add_card(draft, self.recipe.output_dir)


def build_model(recipe: Recipe, rows: list[Row]) -> tuple[JointModel, Any]:
    """The encoder with new heads for the labels of these rows, and its tokenizer."""
    settings = recipe.model
    encoder, tokenizer = pretrained.load(settings.model_name_or_path)
    inherited = []
    if isinstance(encoder, JointModel):
        inherited, encoder = encoder.config.corpora, encoder.encoder
    utterances = [Utterance.from_row(row) for row in rows]
    gold = [utterance for utterance, row in zip(utterances, rows, strict=True) if is_gold(row)]
    counts_pairs = settings.constrained_decoding and settings.count_transitions
    config = JointConfig(
        encoder.config,
        slot_labels=tag_set(span.label for utterance in utterances for span in utterance.spans),
        intent_labels=sorted({row["intent"] for row in rows} - {None}),
        tag_pairs=count_tag_pairs(rows) if counts_pairs else None,
        corpora=sorted(corpora_in([*inherited, *(row["corpus"] for row in rows)])),
        **settings.model_dump(exclude={"model_name_or_path", "count_transitions"}),
        **reading_style(gold or utterances),
    )
    set_seed(recipe.seed)
    return JointModel(config, encoder), tokenizer


def on_main_process(arguments: TrainingArguments, action: Callable, *given: Any) -> Any:
    """Call `action` once. Every process waits, and gets its result or its error."""
    outcome = None
    if arguments.process_index == 0:
        try:
            outcome = action(*given)
        except UsageError as error:
            outcome = error
    (outcome,) = broadcast_object_list([outcome])
    if isinstance(outcome, UsageError):
        raise outcome
    return outcome
