"""One run on rows that are ready: build the model, resume, train, score and save."""

import json
import logging
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Any

from accelerate.utils import broadcast_object_list
from transformers import IntervalStrategy, TrainerCallback, TrainingArguments, set_seed

from ..core.errors import UsageError
from ..core.files import staged
from ..core.rows import Row, corpora_in, is_gold
from ..core.tags import spans_of, tag_set
from ..core.utterance import Utterance
from ..inference.encoding import reading_style
from ..inference.transitions import count_tag_pairs
from ..model import JointCollator, JointConfig, JointModel, pretrained
from ..model.pipeline import TorchInterpreter
from ..model.scripts import scripts_of
from ..shipping.sample import write_digests, write_sample
from . import METRICS_FILE, RUN_FILE
from .arguments import precision_of, schedule, training_arguments
from .attributes import attribute_fields
from .calibration import calibrate
from .checkpoints import Checkpoints
from .contention import ShareCores
from .data import trained_before
from .evaluation import ScoredSplit
from .examples import TrainingSet
from .folder import RunFolder
from .learning import LearningCheck, check_can_read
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
    synonyms: Sequence[Any] = (),
    keep_model: bool = True,
    allow_failure: bool = False,
    callbacks: Sequence[TrainerCallback] = (),
    add_card: AddCard | None = None,
    on_saved: Callable[["Run"], None] | None = None,
) -> dict[str, Any]:
    """Train in the recipe's folder, and return the metrics.

    Args:
        recipe: The settings.
        rows: `train`, and `validation` and `test` if there are any.
        source: The name of the data, for the record.
        synonyms: A bot's synonym blocks, which give slots their values.
        keep_model: If false, the folder only holds checkpoints while the run lasts.
        allow_failure: If true, a run that learnt nothing returns its scores, with
            `learnt_nothing`, in place of an error. Its model is never saved.
        callbacks: For the Trainer.
        add_card: Writes the saved model's card.
        on_saved: Called on the main process, while the folder is still the run's.
    """
    run = Run(recipe, rows, synonyms)
    on_main = partial(on_main_process, run.arguments)
    folder = RunFolder(recipe.output_dir, identity_of(recipe, rows))
    checkpoints = Checkpoints(folder, run.best, recipe.running.checkpoint_minutes)
    with folder.released():
        size = run.model.get_memory_footprint() if keep_model else 0
        resume_point = on_main(folder.claim, recipe.running.overwrite, size)
        metrics = run.train([checkpoints, *callbacks], resume_point)
        if keep_model and not run.failure:
            on_main(run.save, metrics, record_of(recipe, rows, source), add_card)
            if on_saved:
                on_main(on_saved, run)
        # After a failure too, since resuming would only end in the same way.
        on_main(folder.finish)
    if run.failure and not allow_failure:
        raise UsageError(run.failure)
    return metrics


class Run:
    """A model with the rows that it trains on and is scored on. Only `save` writes it to disk.

    `Run(recipe, {"train": rows})`, then `train()`, then `interpreter(texts)` predicts in memory.
    """

    def __init__(
        self, recipe: Recipe, rows: dict[str, list[Row]], synonyms: Sequence[Any] = ()
    ) -> None:
        self.recipe, self.rows, train = recipe, rows, rows["train"]
        # Set by `train`: why the model is of no use, if it is of none.
        self.failure: str | None = None
        self.arguments, batch_size = training_arguments(recipe)
        self.model, self.tokenizer = build_model(recipe, train, synonyms)
        self.interpreter = TorchInterpreter(self.model, self.tokenizer)
        encoder = self.interpreter.encoder
        check_can_read(encoder, _gold(train), recipe.model.model_name_or_path)
        seed = recipe.seed if self.arguments.data_seed is None else self.arguments.data_seed
        balance = recipe.schedule.balance_variants
        self.train_set = TrainingSet(train, encoder, balance, batch_size, seed, recipe.mix)
        self.inherited = trained_before(recipe)
        self.scored = {
            s: ScoredSplit(rows[s], encoder, train, self.inherited) for s in rows if s != "train"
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
        collator = JointCollator(self.tokenizer.pad_token_id)
        check = LearningCheck(self.model, collator(self.train_set[:16]))
        is_tuned = self.recipe.running.tuned
        path = tuned(self.model, self.train_set.token_ids) if is_tuned else nullcontext()
        with path, ShareCores() as share_cores:
            trainer = JointTrainer(
                self.recipe.schedule,
                self.interpreter,
                model=self.model,
                args=self.arguments,
                train_dataset=self.train_set,
                eval_dataset=self.best.validation,
                data_collator=collator,
                callbacks=[self.best, share_cores, *callbacks],
            )
            with progress(trainer):
                result = trainer.train(resume_from_checkpoint=resume_point and str(resume_point))
            if self.best.validation and self.best.scores is None:
                trainer.evaluate()
            validation = self.rows.get("validation", [])
            self.failure = check(
                trainer, _gold(self.rows["train"]), validation, self.best.predictions
            )
            return {
                "steps": result.global_step,
                "best_step": self.best.step or result.global_step,
                "train_runtime": result.metrics["train_runtime"],
                "train_loss": result.training_loss,
                "precision": precision_of(self.arguments),
            } | self._scores(trainer)

    def _scores(self, trainer: JointTrainer) -> dict[str, Any]:
        metrics: dict[str, Any] = {"learnt_nothing": True} if self.failure else {}
        for name, split in self.scored.items():
            if name == "validation":
                scores = self.best.scores or {}
            else:
                predictions = trainer.predict_rows(split.rows)
                scores = split.score(predictions) | split.score_novel(predictions)
            metrics |= {f"{name}_{key}": value for key, value in scores.items()}
        return metrics

    def save(self, metrics: dict, record: dict, add_card: AddCard | None) -> None:
        train, validation = self.rows["train"], self.rows.get("validation", [])
        calibrate(self.model, self.tokenizer, train, validation)
        with staged(self.recipe.output_dir, last="config.json") as draft:
            pretrained.save(self.model, self.tokenizer, draft)
            files = sorted([METRICS_FILE, RUN_FILE, *(path.name for path in draft.iterdir())])
            for name, content in ((METRICS_FILE, metrics), (RUN_FILE, record | {"files": files})):
                text = json.dumps(content, indent=2, ensure_ascii=False, default=str)
                (draft / name).write_text(text + "\n", encoding="utf-8")
            # After `files` is listed, since these tell of the user's rows and are never pushed.
            write_sample(draft, validation or train)
            write_digests(draft, train, self.inherited)
            if add_card:
                add_card(draft, self.recipe.output_dir)


def _gold(rows: list[Row]) -> list[Row]:
    """The gold rows, or all if there are none."""
    return list(filter(is_gold, rows)) or rows


def build_model(recipe: Recipe, rows: list[Row], synonyms: Sequence[Any]) -> tuple[JointModel, Any]:
    """The encoder with new heads for the labels of these rows, and its tokenizer."""
    settings = recipe.model
    encoder, tokenizer = pretrained.load(settings.model_name_or_path)
    inherited = []
    if isinstance(encoder, JointModel):
        inherited, encoder = encoder.config.corpora, encoder.encoder
        if not trained_before(recipe):
            logger.warning(
                "%s has no record of its training rows. If it saw rows that are scored now, the "
                "scores are too high.",
                settings.model_name_or_path,
            )
    if settings.encoder_layers:
        pretrained.keep_lower_layers(encoder, settings.encoder_layers)
    counts_pairs = settings.constrained_decoding and settings.count_transitions
    config = JointConfig(
        encoder.config,
        slot_labels=tag_set(span.label for row in rows for span in spans_of(tuple(row["slots"]))),
        intent_labels=sorted({row["intent"] for row in rows} - {None}),
        tag_pairs=count_tag_pairs(rows) if counts_pairs else None,
        corpora=sorted(corpora_in([*inherited, *(row["corpus"] for row in rows)])),
        **settings.model_dump(include={"dropout", "mean_pooling", "constrained_decoding"}),
        **reading_style([Utterance.from_row(row) for row in _gold(rows)]),
        scripts=scripts_of(row["text"] for row in rows),
        **attribute_fields(rows, synonyms),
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
