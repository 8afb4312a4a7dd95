"""`train`: one run, from data to a saved and scored model."""

import json
import logging
from collections import Counter
from contextlib import nullcontext
from dataclasses import fields
from importlib.metadata import version
from pathlib import Path
from typing import Any

from accelerate.utils import broadcast_object_list
from transformers import TrainingArguments, set_seed
from transformers.trainer_utils import IntervalStrategy

from ..errors import UsageError
from ..files import StrPath, code_digest, content_digest, digest, staged
from ..formats.base import read_text
from ..model import JointCollator, JointConfig, JointModel, pretrained
from ..model.encoding import TextEncoder, reading_style
from ..model_card import METRICS_FILE, RUN_FILE, model_card
from ..operations import as_dicts, resolve
from ..origin import call_of, shareable
from ..schema import ORIGINAL, Row
from ..tables import as_splits
from ..utterance import Utterance, tag_set
from .arguments import step_budget, training_arguments
from .checkpoints import Checkpoints, RunFolder
from .data import prepare_rows
from .examples import EvaluationSet, TrainingSet
from .progress import report_progress
from .recipe import Recipe, load_recipe
from .selection import KeepBest
from .trainer import JointTrainer
from .tuning import keep_freed_memory, tuned

logger = logging.getLogger(__name__)

# Settings that change neither the model nor its scores.
_INCIDENTAL = (
    *("output_dir", "overwrite", "cache_dir", "num_proc", "checkpoint_minutes", "disable_tqdm"),
    *("save_steps", "save_strategy", "logging_steps", "report_to", "hub_token"),
    *("resume_from_checkpoint", "dataset", "data_dir"),
)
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
    arguments, batch_size = training_arguments(plan)
    best = KeepBest(
        plan.training_arguments.get("metric_for_best_model"), plan.early_stopping_patience
    )
    rows = _on_main_process(arguments, lambda: prepare_rows(data, plan))
    record: dict[str, Any] = {
        "settings": _settings(plan),
        "encoder_is_on_hub": not Path(plan.model_name_or_path).exists(),
        "source": _source(data, plan),
        "data": {split: _describe(split_rows) for split, split_rows in rows.items()},
        "versions": {name: version(name) for name in ("nluaug-hf", "transformers", "torch")},
    }
    identity = record["settings"] | {
        "data": digest(rows),
        "encoder": _encoder_digest(plan.model_name_or_path),
        "code": digest(code_digest(), record["versions"]),
        "rows per step": batch_size,
    }
    folder = RunFolder(plan.output_dir, identity)
    resume_point = _on_main_process(arguments, lambda: folder.resume_point(plan.overwrite))

    model, tokenizer = _build_model(plan, rows["train"])
    encoder = TextEncoder(tokenizer, model.config)
    data_seed = plan.seed if arguments.data_seed is None else arguments.data_seed
    train_set = TrainingSet(rows["train"], encoder, plan.balance_variants, batch_size, data_seed)
    scored = {split: EvaluationSet(rows[split], encoder) for split in rows if split != "train"}
    validation = scored.get("validation")
    arguments.max_steps = step_budget(plan, arguments, train_set.steps_per_epoch)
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
            callbacks=[best, Checkpoints(folder, best, plan.checkpoint_minutes)],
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

    _on_main_process(arguments, save)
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
        constrained_decoding=plan.constrained_decoding,
        corpora=sorted({*inherited, *(row["corpus"] for row in rows)} - {None}),
        **reading_style(originals or utterances),
    )
    set_seed(plan.seed)
    return JointModel(config, encoder), tokenizer


def _settings(plan: Recipe) -> dict[str, Any]:
    settings = {field.name: getattr(plan, field.name) for field in fields(plan)}
    settings |= settings.pop("training_arguments")
    settings["augmentation"] = as_dicts(resolve(plan.augmentation)) or None
    for name in ("model_name_or_path", "parser"):
        settings[name] = settings[name] and shareable(settings[name])
    # An option of the data that was left alone says nothing of rows that came ready-made.
    unused = [field.name for field in fields(plan) if settings.get(field.name) == field.default]
    return {name: value for name, value in settings.items() if name not in (*_INCIDENTAL, *unused)}


def _source(data: Any, plan: Recipe) -> str | None:
    """The corpus or file, or the call that built the given rows, where that is known."""
    data = plan.dataset if data is None else data
    if isinstance(data, str | Path):
        return shareable(data)
    return next((call_of(rows) for name, rows in as_splits(data).items() if name == "train"), None)


def _describe(rows: list[Row]) -> dict[str, Any]:
    return {
        "rows": len(rows),
        "corpora": sorted({row["corpus"] for row in rows} - {None}),
        "languages": sorted({row["language"] for row in rows}),
        "augmentation": dict(Counter(row["augmentation"] for row in rows)),
    }


def _encoder_digest(name_or_path: str) -> str:
    folder = Path(name_or_path)
    if not folder.is_dir():
        return name_or_path
    return content_digest(path for path in sorted(folder.iterdir()) if path.is_file())
