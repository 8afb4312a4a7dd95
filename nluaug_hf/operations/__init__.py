"""The operations, and the ways in which a user can name them."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, fields
from typing import Any

from ..errors import UsageError, unknown
from .base import Operation
from .combine import Combine
from .crop import Crop
from .repeat import Repeat
from .rotate import Rotate
from .slot_sub import SlotSub

__all__ = ["Combine", "Crop", "Operation", "Repeat", "Rotate", "SlotSub"]

OPERATIONS: dict[str, type[Operation]] = {
    operation.name: operation for operation in (SlotSub, Crop, Rotate, Combine, Repeat)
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
    """The form that `resolve` reads back."""
    return [{"name": operation.name, **asdict(operation)} for operation in operations]
