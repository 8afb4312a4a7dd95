"""The operations, and the ways in which a user can name them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields
from typing import Any

from ..core.errors import UsageError, unknown
from ..data.origin import shareable
from ..formats.value_lists import ValueLists
from .auto import Auto
from .base import Operation
from .combine import Combine
from .crop import Crop
from .repeat import Repeat
from .rotate import Rotate
from .slot_sub import SlotSub

__all__ = ["Auto", "Combine", "Crop", "Operation", "Repeat", "Rotate", "SlotSub"]

OPERATIONS: dict[str, type[Operation]] = {
    operation.name: operation for operation in (Auto, SlotSub, Crop, Rotate, Combine, Repeat)
}
OneAugmentation = str | Operation | Mapping[str, Any]
Augmentation = OneAugmentation | Sequence[OneAugmentation] | None


def resolve(augmentation: Augmentation) -> list[Operation]:
    """From a name, an operation, its dict form, or a list of these."""
    if augmentation is None or augmentation == "none":
        return []
    if isinstance(augmentation, Operation):
        return [augmentation]
    if isinstance(augmentation, str):
        return [_build(augmentation, {})]
    if isinstance(augmentation, list | tuple):
        return [operation for item in augmentation for operation in resolve(item)]
    if isinstance(augmentation, Mapping):
        options = dict(augmentation)
        if "name" in options:
            return [_build(options.pop("name"), options)]
        if len(options) == 1:
            name, nested = options.popitem()
            if isinstance(nested, Mapping | None):
                return [_build(name, dict(nested or {}))]
    raise UsageError(
        f"{augmentation!r} is not an augmentation. Give a name ('slot_sub'), an operation "
        "(SlotSub(n=5)), a dict ({'name': 'slot_sub', 'n': 5}) or a list of these."
    )


def _build(name: object, options: dict[str, Any]) -> Operation:
    if not isinstance(name, str) or name not in OPERATIONS:
        raise unknown("augmentation", name, OPERATIONS)
    known = [field.name for field in fields(OPERATIONS[name])]
    for option in options:
        if option not in known:
            raise unknown(f"{name} option", option, known)
    return OPERATIONS[name](**options)


def as_dicts(operations: Sequence[Operation]) -> list[dict[str, Any]]:
    """For keys and records. The user's values are only counted and hashed."""
    return [_as_dict(operation, repr) for operation in operations]


def as_arguments(operations: Sequence[Operation]) -> list[dict[str, Any]] | None:
    """The form that `resolve` reads back, or None if it would have to list the user's values."""
    if any(lists and not lists.path for lists in (getattr(o, "values", None) for o in operations)):
        return None
    return [_as_dict(operation, lambda lists: shareable(lists.path)) for operation in operations]


def _as_dict(operation: Operation, name_values: Callable[[Any], str]) -> dict[str, Any]:
    """Keyword-only options that were left alone are left out."""
    options = {
        field.name: name_values(value) if isinstance(value, ValueLists) else value
        for field in fields(operation)
        if (value := getattr(operation, field.name)) != field.default or not field.kw_only
    }
    return {"name": operation.name, **options}
