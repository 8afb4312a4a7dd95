"""A run's settings: flat in YAML files and keyword arguments, and grouped once they are checked.

`docs/training.md` explains each key, and `recipes/default.yaml` has its default. Give a new key its
default here instead: records leave such a key out until it is set, so stored studies still match.
"""

from collections.abc import Collection, Mapping
from dataclasses import fields
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, ConfigDict, Field, create_model
from transformers import TrainingArguments

from ..core.errors import UsageError, unknown
from ..core.files import StrPath, shipped
from ..core.settings import Settings
from ..core.text_files import read_text
from ..core.typed_yaml import parse_yaml
from ..data.source import Source

# YAML reads `output_dir: 2026` as a number.
_Text = Annotated[str, BeforeValidator(lambda v: str(v) if isinstance(v, Path | int) else v)]
# Where some settings were given, for errors, and those settings.
_Layer = tuple[str, dict[str, Any]]
_Share = Annotated[float, Field(ge=0, lt=1)]
_Positive = Annotated[float, Field(gt=0)]


class _Group(Settings):
    model_config = ConfigDict(strict=True)


class ModelSettings(_Group):
    model_name_or_path: _Text
    encoder_layers: Annotated[int, Field(ge=1)] | None = None
    dropout: _Share
    mean_pooling: bool
    constrained_decoding: bool
    count_transitions: bool
    slot_types: dict[str, str] | None = None
    # The defaults of these three are the paper's, and `recipes/default.yaml` overrides them.
    normalize_text: bool = False
    linear_head: bool = False
    fine_tune: bool | None = True


class ScheduleSettings(_Group):
    total_batch_size: int = Field(ge=1, le=1 << 16)
    head_learning_rate: _Positive | None
    bias_correction: bool
    min_steps: int
    balance_variants: bool
    equal_steps: bool = False
    regularize: bool = False


class MixSettings(_Group):
    gold_weight: float = Field(default=2.0, ge=0.01, le=1000)
    max_silver_share: float = Field(default=0.75, gt=0, le=0.99)
    silver_steps: float = Field(default=0.5, ge=0, le=1)


class ValidationSettings(_Group):
    validation_fraction: _Share
    eval_epochs: int = Field(ge=1, le=10_000)
    early_stopping_patience: int | None


class RunningSettings(_Group):
    tuned: bool
    checkpoint_minutes: float | None
    overwrite: bool = False


# TrainingArguments does not check the types of its plain fields, so this does.
_PLAIN = [form for kind in (bool, int, float) for form in (kind, kind | None)]
_TRAINER_TYPES: dict[str, Any] = {
    field.name: field.type if field.type in _PLAIN else Any
    for field in fields(TrainingArguments)
    if field.init
} | {
    "output_dir": _Text | None,
    "learning_rate": _Positive,
    "num_train_epochs": _Positive,
    "per_device_eval_batch_size": Annotated[int, Field(gt=0)],
}
_FIELDS: dict[str, Any] = {name: (kind, None) for name, kind in _TRAINER_TYPES.items()}
TrainerSettings = create_model("TrainerSettings", __base__=_Group, **_FIELDS)
_GROUPS = (
    Source,
    ModelSettings,
    ScheduleSettings,
    MixSettings,
    ValidationSettings,
    RunningSettings,
)
KEYS = {key: field for group in _GROUPS for key, field in group.model_fields.items()}
KEYS |= TrainerSettings.model_fields
SWITCHES = frozenset(key for key, field in KEYS.items() if field.annotation in (bool, bool | None))


class Recipe:
    """Checks the flat `settings`, and hands each to the group with a field of its name."""

    def __init__(self, settings: Mapping[str, Any]) -> None:
        def group(kind: type[Settings]) -> Any:
            return kind(**{name: settings[name] for name in kind.model_fields if name in settings})

        self.source: Source = group(Source)
        self.model: ModelSettings = group(ModelSettings)
        self.schedule: ScheduleSettings = group(ScheduleSettings)
        self.mix: MixSettings = group(MixSettings)
        self.validation: ValidationSettings = group(ValidationSettings)
        self.running: RunningSettings = group(RunningSettings)
        # Only the TrainingArguments that were given.
        self.trainer = {name: value for name, value in group(TrainerSettings) if name in settings}
        self.settings = {**settings, "augmentation": self.source.augmentation}
        if not self.trainer.get("output_dir"):
            raise UsageError("Say where the model goes, with output_dir= (--output-dir).")
        self.seed, self.output_dir = self.source.seed, Path(self.trainer["output_dir"]).expanduser()

    def changed(self, **settings: Any) -> "Recipe":
        return Recipe(self.settings | settings)


def load_recipe(recipe: StrPath | None, overrides: Mapping[str, Any]) -> Recipe:
    return Recipe(read_settings(recipe, overrides))


def read_settings(
    recipe: StrPath | None, overrides: Mapping[str, Any], others: Collection[str] = ()
) -> dict[str, Any]:
    """Later layers win: the default, the recipes that a file names, the file, the overrides.

    `others` are keys that the caller checks for itself.
    """
    settings: dict[str, Any] = {}
    for place, layer in [*_layers("default"), *_layers(recipe), ("", overrides)]:
        for name in layer.keys() - {*KEYS, *others}:
            raise UsageError(f"{place}{unknown('setting', name, [*KEYS, *others])}")
        if "num_train_epochs" in layer:
            # An inherited number of steps would otherwise override the epochs that were asked for.
            settings |= {"min_steps": 0, "max_steps": -1}
        settings |= layer
    return settings


def _layers(recipe: StrPath | None, including: tuple[Path, ...] = ()) -> list[_Layer]:
    """The settings of a recipe, after those of the recipes that it builds on."""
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
        raise UsageError(f"{path}: a recipe is a mapping, with one `name: value` on each line.")
    # Recipes of format 2 may keep some of their settings in this block.
    if isinstance(settings.get("with_this_encoder"), dict):
        settings |= settings.pop("with_this_encoder")
    parents = _layers(settings.pop("recipe", None), (*including, path.resolve()))
    return [*parents, (f"{path}: ", settings)]
