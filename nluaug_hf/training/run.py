"""One run on rows that are ready: build the model, resume, train, score and save."""

import json
import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cached_property, partial
from pathlib import Path
from time import perf_counter
from typing import Any

from accelerate.utils import broadcast_object_list
from transformers import IntervalStrategy, TrainerCallback, TrainingArguments

from ..core.errors import UsageError
from ..core.files import staged
from ..core.rows import Row, is_gold
from ..data.bot import Bot
from ..model import JointCollator, pretrained
from ..model.pipeline import TorchInterpreter
from ..shipping.sample import write_digests, write_sample
from . import METRICS_FILE, RUN_FILE
from .arguments import precision_of, schedule, training_arguments, usual_learning_rate
from .calibration import calibrate, calibrate_on
from .checkpoints import Checkpoints
from .contention import ShareCores
from .data import trained_before
from .encoders import ENGLISH, MULTILINGUAL, with_encoder
from .evaluation import ScoredSplit
from .examples import TrainingSet
from .folder import RunFolder
from .intents import FOLDS, IntentLesson
from .learning import LearningCheck, check_can_read
from .new_model import build_model
from .progress import progress
from .recipe import Recipe
from .regularizing import regularized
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
    bot: Bot | None = None,
    learn_validation: bool = False,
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
        bot: What the data has besides rows, such as synonyms.
        learn_validation: Whether the intent head learns those rows too, once it has been scored.
        keep_model: If false, the folder only holds checkpoints while the run lasts.
        allow_failure: If true, a run that learnt nothing returns its scores, with
            `learnt_nothing`, in place of an error. Its model is never saved.
        callbacks: For the Trainer.
        add_card: Writes the saved model's card.
        on_saved: Called on the main process, while the folder is still the run's.
    """
    run = Run(recipe, rows, bot)
    if run.recipe.model.model_name_or_path == ENGLISH != recipe.model.model_name_or_path:
        logger.info(
            "The rows are English, so the model will read only English. For other languages too, "
            "pass model_name_or_path=%s.",
            MULTILINGUAL,
        )
    recipe = run.recipe
    on_main = partial(on_main_process, run.arguments)
    folder = RunFolder(recipe.output_dir, identity_of(recipe, rows))
    checkpoints = Checkpoints(folder, run.best, recipe.running.checkpoint_minutes)
    with folder.released():
        size = run.model.get_memory_footprint() if keep_model else 0
        resume_point = on_main(folder.claim, recipe.running.overwrite, size)
        metrics = run.train([checkpoints, *callbacks], resume_point, learn_validation)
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

    def __init__(self, recipe: Recipe, rows: dict[str, list[Row]], bot: Bot | None = None) -> None:
        train = rows["train"]
        self.rows, self.recipe = rows, (recipe := with_encoder(recipe, train))
        # Set by `train`: why the model is of no use, if it is of none.
        self.failure: str | None = None
        self.lesson: IntentLesson | None = None
        self.learnt_by_head: list[Row] = []
        self.arguments, self.batch_size = training_arguments(recipe)
        self.model, self.tokenizer = build_model(recipe, train, bot or Bot())
        if "learning_rate" not in recipe.trainer:
            self.arguments.learning_rate = usual_learning_rate(self.model.slot_head.in_features)
        self.interpreter = TorchInterpreter(self.model, self.tokenizer)
        encoder = self.interpreter.encoder
        check_can_read(encoder, _gold(train), recipe.model.model_name_or_path)
        self.inherited = trained_before(recipe)
        self.scored = {
            s: ScoredSplit(rows[s], encoder, train, self.inherited) for s in rows if s != "train"
        }
        patience = schedule(recipe, self.arguments, train, self.batch_size)
        metric = recipe.trainer.get("metric_for_best_model")
        self.best = KeepBest(self.scored.get("validation"), metric, patience)
        if "validation" not in rows:
            self.arguments.eval_strategy = IntervalStrategy.NO

    @cached_property
    def train_set(self) -> TrainingSet:
        recipe, given = self.recipe, self.arguments.data_seed
        balance, seed = recipe.schedule.balance_variants, recipe.seed if given is None else given
        rows, encoder = self.rows["train"], self.interpreter.encoder
        return TrainingSet(rows, encoder, balance, self.batch_size, seed, recipe.mix)

    def train(
        self,
        callbacks: Sequence[TrainerCallback] = (),
        resume_point: Path | None = None,
        learn_validation: bool = False,
    ) -> dict[str, Any]:
        """Train and calibrate, leave the model as it will be saved, and return its metrics."""
        fine_tunes, started = self.recipe.model.fine_tune, perf_counter()
        with self._in_training(), ShareCores() as share_cores:
            trainer = JointTrainer(
                self.recipe.schedule,
                self.interpreter,
                model=self.model,
                args=self.arguments,
                train_dataset=self.train_set if fine_tunes else None,
                eval_dataset=self.best.validation,
                data_collator=JointCollator(self.tokenizer.pad_token_id),
                callbacks=[self.best, share_cores, *callbacks],
            )
            metrics: dict[str, Any] = {"steps": 0, "best_step": 0}
            with progress(trainer):
                if fine_tunes:
                    metrics = self._fine_tune(trainer, resume_point)
            self._teach_intents()
            metrics["precision"] = precision_of(self.arguments, bool(fine_tunes))
            metrics["train_runtime"] = round(perf_counter() - started, 4)
            if self.best.validation and (self.lesson or self.best.scores is None):
                self.best.scores = None
                trainer.evaluate()
            elif self.lesson and not fine_tunes and self.recipe.validation.validation_fraction:
                self._cross_validate(self.lesson)
            if not self.failure:
                self._calibrate(learn_validation)
            return metrics | self._scores(trainer)

    @contextmanager
    def _in_training(self) -> Iterator[None]:
        fine_tunes, is_regularized = self.recipe.model.fine_tune, self.recipe.schedule.regularize
        with ExitStack() as stack:
            if self.recipe.running.tuned:
                learns_words = fine_tunes and not is_regularized
                ids = self.train_set.token_ids if learns_words else {self.interpreter.encoder.first}
                stack.enter_context(tuned(self.model, ids, self.arguments.device))
            if fine_tunes and is_regularized:
                stack.enter_context(regularized(self.model))
            yield

    def _fine_tune(self, trainer: JointTrainer, resume_point: Path | None) -> dict[str, Any]:
        if resume_point:
            logger.warning("Resuming from %s.", resume_point)
            self.best.load(resume_point)
        check = LearningCheck(self.model, trainer.data_collator(self.train_set[:16]))
        result = trainer.train(resume_from_checkpoint=resume_point and str(resume_point))
        validated = self.rows["validation"] if self.best.predictions else []
        self.failure = check(trainer, _gold(self.rows["train"]), validated, self.best.predictions)
        return {
            "steps": result.global_step,
            "best_step": self.best.step or result.global_step,
            "train_loss": result.training_loss,
        }

    def _teach_intents(self) -> None:
        settings = self.recipe.model
        if settings.linear_head and len(self.model.config.intent_labels) > 1 and not self.failure:
            rows, is_tuned = self.rows["train"], bool(settings.fine_tune)
            self.lesson = IntentLesson(self.interpreter, rows, is_tuned, self.recipe.seed)
            self.model.set_linear_head(*self.lesson.head())

    def _cross_validate(self, lesson: IntentLesson) -> None:
        rows, predictions = lesson.cross_validate(self.inherited)
        if rows:
            logger.info("No validation split: scoring %d rows in %d folds.", len(rows), FOLDS)
            self.scored["validation"] = ScoredSplit(rows, self.interpreter.encoder, [])
            self.scored["validation"].score(predictions)
            self.best.scores = self.scored["validation"].scores | {"folds": FOLDS}
            self.best.predictions = predictions

    def _scores(self, trainer: JointTrainer) -> dict[str, Any]:
        metrics: dict[str, Any] = {"learnt_nothing": True} if self.failure else {}
        for name, split in self.scored.items():
            if name == "validation":
                scores = self.best.scores or {}
            else:
                predictions = trainer.predict_rows(split.rows)
                scores = split.score(predictions) | split.score_novel(predictions)
            metrics |= {f"{name}_{key}": value for key, value in scores.items()}
        taught = {row["language"] for row in self.rows["train"]}
        if len(taught) > 1:
            scored = {row["language"] for split in self.scored.values() for row in split.rows}
            metrics["unscored_languages"] = sorted(taught - scored)
        return metrics

    def _calibrate(self, learn_validation: bool) -> None:
        """On the validation rows, which the intent head may then learn."""
        validation, lesson = self.rows.get("validation", []), self.lesson
        if not lesson:
            scope = calibrate(self.interpreter, self.rows["train"], validation)
        else:
            if validation:
                calibrate_on(self.interpreter, validation, lesson.scope())
            if validation and learn_validation:
                lesson.add(validation)
                self.model.set_linear_head(*lesson.head())
                self.learnt_by_head = validation
            scope = lesson.scope()
        if scope and self.model.config.strangeness_limit is not None:
            self.model.set_scope(scope)

    def save(self, metrics: dict, record: dict, add_card: AddCard | None) -> None:
        train, validation = self.rows["train"], self.rows.get("validation", [])
        with staged(self.recipe.output_dir, last="config.json") as draft:
            pretrained.save(self.model, self.tokenizer, draft)
            files = sorted([METRICS_FILE, RUN_FILE, *(path.name for path in draft.iterdir())])
            for name, content in ((METRICS_FILE, metrics), (RUN_FILE, record | {"files": files})):
                text = json.dumps(content, indent=2, ensure_ascii=False, default=str)
                (draft / name).write_text(text + "\n", encoding="utf-8")
            # After `files` is listed, since these tell of the user's rows and are never pushed.
            write_sample(draft, validation or train)
            write_digests(draft, train, self.inherited, head_only=self.learnt_by_head)
            if add_card:
                add_card(draft, self.recipe.output_dir)


def _gold(rows: list[Row]) -> list[Row]:
    """The gold rows, or all if there are none."""
    return list(filter(is_gold, rows)) or rows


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
