"""`train`: one run, from data to a saved and scored model."""

import json
import logging
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from accelerate.utils import broadcast_object_list
from transformers import TrainerCallback, TrainingArguments, set_seed
from transformers.trainer_utils import IntervalStrategy

from ..core.errors import UsageError
from ..core.files import StrPath, code_digest, digest, staged
from ..core.rows import ORIGINAL, Row, corpora_in
from ..core.tags import tag_set
from ..core.utterance import Utterance
from ..formats.base import read_text
from ..inference.encoding import TextEncoder, reading_style
from ..inference.transitions import count_tag_pairs
from ..model import JointCollator, JointConfig, JointModel, pretrained
from ..publishing.model_card import METRICS_FILE, RUN_FILE, model_card
from .arguments import schedule, training_arguments
from .checkpoints import Checkpoints, RunFolder
from .data import prepare_rows
from .examples import EvaluationSet, TrainingSet
from .progress import report_progress
from .recipe import Recipe, load_recipe
from .run_facts import (
    describe_splits,
    encoder_digest,
    fingerprint,
    settings_of,
    source_of,
    versions,
)
from .selection import KeepBest
from .trainer import JointTrainer
from .tuning import keep_freed_memory, tuned

logger = logging.getLogger(__name__)

_NOT_SCORES = (
    "loss",
    "runtime",
    "samples_per_second",
    "steps_per_second",
    "epoch",
    "model_preparation_time",
)


def train(data: Any = None, *, recipe: StrPath | None = None, **settings: Any) -> dict[str, Any]:
    """Fine-tune a joint model, save it to `output_dir`, and return its metrics.

    `data` is a DatasetDict, a Dataset, a corpus name or a path. `recipe` is a YAML file or a
    shipped recipe's name; `settings` override it, and include every `TrainingArguments` field.
    Running a killed run's call again resumes it.
    """
    plan = load_recipe(recipe, settings)
    arguments, _ = training_arguments(plan)
    rows = _on_main_process(arguments, lambda: prepare_rows(data, plan))
    return fit(plan, rows, source_of(data, plan))


def fit(
    plan: Recipe,
    rows: dict[str, list[Row]],
    source: str | None,
    *,
    keep_model: bool = True,
    callbacks: Sequence[TrainerCallback] = (),
) -> dict[str, Any]:
    """Train on rows that are ready. Without `keep_model`, the folder serves checkpoints alone."""
    arguments, batch_size = training_arguments(plan)
    best = KeepBest(plan.training_arguments.get("metric_for_best_model"))
    record: dict[str, Any] = {
        "settings": settings_of(plan),
        "encoder_is_on_hub": not Path(plan.model_name_or_path).exists(),
        "source": source,
        "data": describe_splits(rows),
        "versions": versions(),
    }
    identity = record["settings"] | {
        "data": fingerprint(rows),
        "encoder": encoder_digest(plan.model_name_or_path),
        "code": digest(code_digest("core", "inference", "model", "training"), record["versions"]),
        "rows per step": batch_size,
    }
    folder = RunFolder(plan.output_dir, identity)
    resume_point = _on_main_process(arguments, lambda: folder.resume_point(plan.overwrite))

    model, tokenizer = _build_model(plan, rows["train"])
    encoder = TextEncoder(tokenizer, model.config)
    data_seed = plan.seed if arguments.data_seed is None else arguments.data_seed
    train_set = TrainingSet(rows["train"], encoder, plan.balance_variants, batch_size, data_seed)
    scored = {
        split: EvaluationSet(rows[split], encoder, rows["train"] if split == "test" else None)
        for split in rows
        if split != "train"
    }
    validation = scored.get("validation")
    best.patience = schedule(plan, arguments, rows["train"], batch_size)
    if validation is None:
        arguments.eval_strategy = IntervalStrategy.NO
    if resume_point:
        logger.warning("Resuming from %s.", resume_point)
        best.load(resume_point)
    _on_main_process(arguments, lambda: folder.begin(resume_point))

    if plan.tuned:
        keep_freed_memory()
    with tuned(model, train_set.token_ids) if plan.tuned else nullcontext():
        trainer = JointTrainer(
            plan,
            model=model,
            args=arguments,
            train_dataset=train_set,
            eval_dataset=validation,
            compute_metrics=validation and validation.score,
            data_collator=JointCollator(tokenizer.pad_token_id),
            callbacks=[best, Checkpoints(folder, best, plan.checkpoint_minutes), *callbacks],
        )
        report_progress(trainer)
        result = trainer.train(resume_from_checkpoint=resume_point and str(resume_point))
        metrics = {
            "steps": result.global_step,
            "best_step": best.step or result.global_step,
            "train_runtime": result.metrics["train_runtime"],
            "train_loss": result.training_loss,
        }
        for split, split_set in scored.items():
            scores = (split == "validation" and best.scores) or trainer.scores(split_set)
            metrics |= {f"{split}_{k}": v for k, v in scores.items() if k not in _NOT_SCORES}
    has_gold = any(row["support"] for row in metrics.get("validation_per_label", {}).values())
    if has_gold and not metrics["validation_slot_recall"] and arguments.process_index == 0:
        logger.warning(
            "The model found none of the validation slots, so this run failed to learn. Try more "
            "steps, a lower learning_rate or another seed."
        )

    def save() -> None:
        with staged(folder.path, last="config.json") as draft:
            model.save_pretrained(draft)
            tokenizer.save_pretrained(draft)
            record["files"] = sorted(
                [METRICS_FILE, RUN_FILE, *(path.name for path in draft.iterdir())]
            )
            for name, content in ((METRICS_FILE, metrics), (RUN_FILE, record)):
                text = json.dumps(content, indent=2, ensure_ascii=False, default=str)
                (draft / name).write_text(text + "\n", encoding="utf-8")
            readme = folder.path / "README.md"
            card = model_card(draft, folder.path.name, read_text(readme) if readme.exists() else "")
            (draft / readme.name).write_text(card, encoding="utf-8")
        folder.finish()

    _on_main_process(arguments, save if keep_model else folder.finish)
    return metrics


def _on_main_process(arguments: TrainingArguments, action: Any) -> Any:
    """Run `action` once. Every process waits, and gets its result or its error."""
    if arguments.world_size == 1:
        return action()
    outcome: list[Any] = [None]
    if arguments.process_index == 0:
        try:
            outcome = [action()]
        except UsageError as error:
            outcome = [error]
    (result,) = broadcast_object_list(outcome)
    if isinstance(result, UsageError):
        raise result
    return result


def _build_model(plan: Recipe, rows: list[Row]) -> tuple[JointModel, Any]:
    encoder, tokenizer = pretrained.load(plan.model_name_or_path)
    inherited = []
    if isinstance(encoder, JointModel):
        inherited, encoder = encoder.config.corpora, encoder.encoder
    utterances = [Utterance.from_row(row) for row in rows]
    originals = [
        u for u, row in zip(utterances, rows, strict=True) if row["augmentation"] == ORIGINAL
    ]
    config = JointConfig(
        encoder.config,
        slot_labels=tag_set(span.label for utterance in utterances for span in utterance.spans),
        intent_labels=sorted({row["intent"] for row in rows} - {None}),
        dropout=plan.dropout,
        mean_pooling=plan.mean_pooling,
        constrained_decoding=plan.constrained_decoding,
        tag_pairs=count_tag_pairs(rows)
        if plan.constrained_decoding and plan.count_transitions
        else None,
        corpora=sorted(corpora_in([*inherited, *(row["corpus"] for row in rows)])),
        **reading_style(originals or utterances),
    )
    set_seed(plan.seed)
    return JointModel(config, encoder), tokenizer
