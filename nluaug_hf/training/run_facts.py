"""What is written down about a run: its settings, its data and the versions."""

from collections import Counter
from importlib.metadata import version
from pathlib import Path
from typing import Any

from ..core.files import code_digest, content_digest, digest, shareable
from ..core.rows import Row, corpora_in
from ..core.tags import spans_of
from ..data.bot import call_of
from ..data.tables import as_splits
from ..formats.features import FEATURES
from ..generation.silver import writer_of
from ..operations import as_dicts
from .arguments import precision_of, training_arguments
from .recipe import KEYS, Recipe

# Settings that change neither the model nor its scores.
_INCIDENTAL = (
    *("output_dir", "overwrite", "cache_dir", "num_proc", "checkpoint_minutes", "disable_tqdm"),
    *("save_steps", "save_strategy", "logging_steps", "report_to", "hub_token"),
    *("resume_from_checkpoint", "dataset", "data_dir"),
)


def settings_of(recipe: Recipe) -> dict[str, Any]:
    """The flat settings, but for the incidental ones and those left at their class's default."""
    # A TrainingArguments field, `seed` among them, is recorded whenever it was given.
    defaults = {key: field.default for key, field in KEYS.items() if key not in recipe.trainer}
    settings = recipe.settings | {"augmentation": as_dicts(recipe.source.augmentation)}
    settings["extra"] = recipe.source.extra_names
    return {
        name: shareable(value) if isinstance(value, str | Path) else value
        for name, value in settings.items()
        if name not in _INCIDENTAL and (name not in defaults or value != defaults[name])
    }


def record_of(recipe: Recipe, rows: dict[str, list[Row]], source: str | None) -> dict[str, Any]:
    return {
        "settings": settings_of(recipe),
        "encoder_is_on_hub": not Path(recipe.model.model_name_or_path).exists(),
        "source": source,
        "data": describe_splits(rows),
        "versions": versions(),
    }


def identity_of(recipe: Recipe, rows: dict[str, list[Row]]) -> dict[str, Any]:
    """All that must be the same for a run to go on from another's checkpoint."""
    arguments, batch_size = training_arguments(recipe)
    return settings_of(recipe) | {
        "data": fingerprint(rows),
        "encoder": encoder_digest(recipe.model.model_name_or_path),
        "code": digest(code_digest("core", "inference", "model", "training"), versions()),
        "rows per step": batch_size,
        "precision": precision_of(arguments, is_tuned=True),
    }


def source_of(data: Any, recipe: Recipe) -> str | None:
    """The corpus or file, or the call that built the given rows, where that is known."""
    data = recipe.source.dataset if data is None else data
    if isinstance(data, str | Path):
        return shareable(data)
    return next((call_of(rows) for name, rows in as_splits(data).items() if name == "train"), None)


def describe_splits(splits: dict[str, list[Row]]) -> dict[str, Any]:
    return {
        name: {
            "rows": len(rows),
            "corpora": sorted(corpora_in(row["corpus"] for row in rows)),
            "languages": sorted({row["language"] for row in rows}),
            "intents": len({row["intent"] for row in rows} - {None}),
            "slot_labels": len({s.label for row in rows for s in spans_of(tuple(row["slots"]))}),
            "augmentation": dict(Counter(row["augmentation"] for row in rows)),
            "writers": dict(Counter(filter(None, map(writer_of, rows)))),
        }
        for name, rows in splits.items()
    }


def fingerprint(splits: dict[str, list[Row]]) -> str:
    """Of all that training reads, which leaves out the trees."""
    return digest({name: [[row[c] for c in FEATURES] for row in splits[name]] for name in splits})


def encoder_digest(name_or_path: str) -> str:
    folder = Path(name_or_path)
    if not folder.is_dir():
        return name_or_path
    return content_digest(path for path in sorted(folder.iterdir()) if path.is_file())


def versions() -> dict[str, str]:
    names = ("nluaug-hf", "datasets", "transformers", "accelerate", "torch")
    return {name: version(name) for name in names}
