"""The axes of a study."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, StrictBool, ValidationInfo, field_validator

from ..core.errors import UsageError, check_fraction, check_integer, check_seed
from ..core.settings import Settings
from .methods import Method, methods_of
from .statistics import seeds_needed

MAX_SEEDS = 1_000
# An axis can also be given as the one value that `train` takes.
SINGULARS = ("dataset", "augmentation", "train_fraction")


def _as_list(value: Any, info: ValidationInfo) -> list[Any]:
    values = list(value) if isinstance(value, list | tuple | range) else [value]
    if not values:
        raise UsageError(f"A study needs {info.field_name}: at least one.")
    return values


Axis = Annotated[list[Any], BeforeValidator(_as_list)]


class Grid(Settings):
    datasets: Axis = Field([], description="Data, or mappings of `dataset` and its own options.")
    augmentations: Axis = Field(["slot_sub"], description="The methods to compare with none.")
    n: Axis = Field([None], description="Values to choose among, for methods that set none.")
    train_fractions: Axis = Field([1.0], description="Shares of the training rows.")
    seeds: Any = Field(None, description="A count or a list; by default, the fewest that can tell.")
    folds: int = Field(5, description="How many to cut data with no test split into.", ge=2, le=100)
    keep_models: StrictBool = Field(False, description="Save each run's model under `models/`.")
    dry_run: StrictBool = Field(False, description="Count the rows and steps, and train nothing.")

    @classmethod
    def of(cls, settings: Mapping[str, Any], overrides: Mapping[str, Any]) -> Self:
        """The grid in a recipe's `settings`, which already include the caller's `overrides`."""
        values: dict[str, Any] = {"datasets": []}
        for layer in (settings, overrides):
            given = {name: value for name, value in layer.items() if value is not None}
            values |= {f"{name}s": given[name] for name in SINGULARS if name in given}
            values |= {name: given[name] for name in cls.model_fields if name in given}
        return cls(**values)

    @field_validator("train_fractions")
    @classmethod
    def _check_shares(cls, shares: list[Any]) -> list[float]:
        for share in shares:
            check_fraction("train_fraction", share)
        return list(dict.fromkeys(map(float, shares)))

    @field_validator("seeds")
    @classmethod
    def _check_seeds(cls, seeds: Any) -> int | list[int] | None:
        if seeds is None:
            return None
        is_list = isinstance(seeds, list | tuple | range)
        check_integer("the number of seeds", len(seeds) if is_list else seeds, 1, MAX_SEEDS)
        for seed in seeds if is_list else ():
            check_seed(seed)
        return list(dict.fromkeys(map(int, seeds))) if is_list else int(seeds)

    def methods(self, additions: Mapping[str, Any]) -> list[Method]:
        """The arms, baseline first. Rows to add, such as `extra`, replace the default method."""
        is_replaced = additions and "augmentations" not in self.model_fields_set
        return methods_of([] if is_replaced else self.augmentations, self.n, additions)

    def seeds_from(self, first: int, methods: list[Method], has_test: bool) -> list[int]:
        if isinstance(self.seeds, list):
            return self.seeds
        tested = len({method.name for method in methods[1:]}) or 1
        count = self.seeds or (seeds_needed(tested) if has_test else 1)
        return list(range(first, first + count))
