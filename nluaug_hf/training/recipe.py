"""A run's settings: ours, and any of `TrainingArguments`', from YAML files and overrides."""

import os
from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields
from numbers import Real
from pathlib import Path
from typing import Any, get_args

from transformers import TrainingArguments

from ..core.errors import UsageError, check_fraction, check_integer, check_seed, unknown
from ..core.files import StrPath, shipped
from ..core.typed_yaml import parse_yaml
from ..formats.base import read_text
from ..operations import resolve

_METRICS = ("slot_f1", "slot_precision", "slot_recall", "intent_accuracy", "exact_match")


@dataclass(frozen=True)
class Recipe:
    """The default values are in `recipes/default.yaml`, and explained in `docs/training.md`."""

    model_name_or_path: str
    total_batch_size: int
    head_learning_rate: float | None
    min_steps: int
    balance_variants: bool
    bias_correction: bool
    dropout: float
    mean_pooling: bool
    constrained_decoding: bool
    count_transitions: bool
    early_stopping_patience: int | None
    eval_epochs: int
    validation_fraction: float
    checkpoint_minutes: float | None
    tuned: bool
    training_arguments: dict[str, Any]
    equal_steps: bool = False
    overwrite: bool = False

    dataset: str | None = None
    data_dir: str | None = None
    language: str | None = None
    format: str | None = None
    columns: dict | None = None
    skip_bad_rows: bool = False
    train_fraction: float = 1.0
    augmentation: Any = None
    parser: str | None = None
    num_proc: int | None = None
    cache_dir: str | None = None

    def __post_init__(self) -> None:
        check_integer("total_batch_size", self.total_batch_size, 1, 1 << 16)
        check_integer("eval_epochs", self.eval_epochs, 1, 10_000)
        check_fraction("train_fraction", self.train_fraction)
        check_seed(self.seed)
        resolve(self.augmentation)
        for name in ("validation_fraction", "dropout"):
            if not 0 <= getattr(self, name) < 1:
                raise UsageError(f"{name} must be at least 0 and below 1.")
        arguments = self.training_arguments
        if not arguments.get("output_dir"):
            raise UsageError("Say where the model goes, with output_dir= (--output-dir).")
        for name in ("learning_rate", "num_train_epochs", "per_device_eval_batch_size"):
            if arguments[name] <= 0:
                raise UsageError(f"{name} must be above 0, not {arguments[name]}.")
        if arguments.get("max_steps", -1) < 1 and arguments.get("max_steps", -1) != -1:
            raise UsageError("max_steps must be above 0, or -1 to go by the epochs.")
        metric = arguments.get("metric_for_best_model")
        if metric and metric.removeprefix("eval_") not in _METRICS:
            raise unknown("metric_for_best_model", metric, _METRICS)
        if arguments.get("push_to_hub"):
            raise UsageError(
                "Train first, then use nlu.push_to_hub, which checks the data's licence."
            )

    @property
    def seed(self) -> int:
        return self.training_arguments["seed"]

    @property
    def output_dir(self) -> Path:
        return Path(self.training_arguments["output_dir"]).expanduser()


_OWN = {field.name: field.type for field in fields(Recipe) if field.name != "training_arguments"}
_TRAINER = {field.name: field.type for field in fields(TrainingArguments) if field.init}
# The settings that are true or false, which as flags need no value.
SWITCHES = frozenset(n for n, kind in (_OWN | _TRAINER).items() if kind in (bool, bool | None))


def load_recipe(recipe: StrPath | None, overrides: Mapping[str, Any]) -> Recipe:
    return recipe_from(read_settings(recipe, overrides))


def read_settings(
    recipe: StrPath | None, overrides: Mapping[str, Any], others: Collection[str] = ()
) -> dict[str, Any]:
    """Later layers win: the default, the recipes that a file names, the file, the overrides.

    `others` are keys that the caller checks for itself.
    """
    settings: dict[str, Any] = {}
    for place, given in (*_layers("default"), *_layers(recipe), ("", overrides)):
        layer = _checked(given, place, others)
        if "num_train_epochs" in layer:
            # Whoever sets the epochs means them.
            settings |= {"min_steps": 0, "max_steps": -1}
        settings |= layer
    return settings


def recipe_from(settings: Mapping[str, Any]) -> Recipe:
    own = {name: value for name, value in settings.items() if name in _OWN}
    return Recipe(**own, training_arguments={k: v for k, v in settings.items() if k not in own})


def _layers(recipe: StrPath | None, including: tuple[Path, ...] = ()) -> list[tuple[str, dict]]:
    if recipe is None:
        return []
    folder = shipped("recipes")
    names = {
        path.relative_to(folder).with_suffix("").as_posix(): path
        for path in folder.rglob("*.yaml")
        if path.parent.name != "accelerate_configs"
    }
    base = including[-1].parent if including else Path()
    path = names.get(str(recipe)) or base / Path(recipe).expanduser()
    if not path.is_file():
        raise UsageError(f"{path}: no such file. {unknown('recipe', str(recipe), names)}")
    if path.resolve() in including:
        raise UsageError(f"{path}: the recipe builds on itself.")
    settings = parse_yaml(read_text(path), path) or {}
    if not isinstance(settings, dict):
        raise UsageError(
            f"{path}: a recipe is a mapping of settings, one `name: value` on each line."
        )
    parents = _layers(settings.pop("recipe", None), (*including, path.resolve()))
    return [*parents, (f"{path}: ", settings)]


def _checked(settings: Mapping[str, Any], place: str, others: Collection[str]) -> dict[str, Any]:
    checked = {}
    for name, value in settings.items():
        kind = object if name in others else _OWN.get(name) or _TRAINER.get(name)
        if kind is None:
            raise UsageError(f"{place}{unknown('setting', name, [*_OWN, *_TRAINER, *others])}")
        value = os.fspath(value) if isinstance(value, os.PathLike) else value
        kinds = set(get_args(kind)) or {kind}
        if kinds <= {int, float, bool, str, type(None)}:
            if kinds - {type(None)} == {str} and isinstance(value, Real):
                value = str(value)
            if not _fits(value, kinds):
                expected = " or ".join(sorted(kind.__name__ for kind in kinds))
                raise UsageError(f"{place}{name} must be {expected}, not {value!r}.")
        checked[name] = value
    return checked


def _fits(value: object, kinds: set[Any]) -> bool:
    if isinstance(value, bool):
        return bool in kinds
    return isinstance(value, tuple(kinds)) or (float in kinds and isinstance(value, Real))
