"""The operations, and the ways in which a user can name them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields
from typing import Any

from ..core.errors import UsageError, unknown
from ..core.files import shareable
from .auto import Auto
from .base import Operation
from .combine import Combine
from .crop import Crop
from .fragments import TreeOperation
from .repeat import Repeat
from .rotate import Rotate
from .slot_sub import SlotSub

__all__ = ["Auto", "Combine", "Crop", "Operation", "Repeat", "Rotate", "SlotSub"]

OPERATIONS: dict[str, type[Operation]] = {
    operation.name: operation for operation in (Auto, SlotSub, Crop, Rotate, Combine, Repeat)
}
OneAugmentation = str | Operation | Mapping[str, Any]
Augmentation = OneAugmentation | Sequence[OneAugmentation] | None


def resolve(augmentation: Augmentation, n: int | None = None) -> list[Operation]:
    """From a name, an operation, its dict form, or a list of these.

    `n` goes to the operations that are named without an `n` of their own.
    """
    if augmentation is None or augmentation == "none":
        return []
    if isinstance(augmentation, Operation):
        return [augmentation]
    if isinstance(augmentation, list | tuple):
        return [operation for item in augmentation for operation in resolve(item, n)]
    defaults = {} if n is None else {"n": n}
    if isinstance(augmentation, str):
        return [_build(augmentation, defaults)]
    if isinstance(augmentation, Mapping):
        options = dict(augmentation)
        if "name" in options:
            return [_build(options.pop("name"), defaults | options)]
        if len(options) == 1:
            name, nested = options.popitem()
            if isinstance(nested, Mapping | None):
                return [_build(name, defaults | dict(nested or {}))]
    raise UsageError(
        f"{augmentation!r} is not an augmentation. Give a name ('slot_sub'), an operation "
        "(SlotSub(n=5)), a dict ({'name': 'slot_sub', 'n': 5}) or a list of these."
    )


def _build(name: object, options: dict[str, Any]) -> Operation:
    classes = {each.name: each for each in _usable_subclasses(Operation)} | OPERATIONS
    if not isinstance(name, str) or name not in classes:
        raise unknown("augmentation", name, classes)
    known = [field.name for field in fields(classes[name])]
    for option in options.keys() - set(known):
        raise unknown(f"{name} option", option, known)
    return classes[name](**options)


def _usable_subclasses(parent: type[Operation]) -> Iterator[type[Operation]]:
    """These include the user's own, so that a recipe can name them."""
    for child in parent.__subclasses__():
        yield from [child] if child is not TreeOperation else []
        yield from _usable_subclasses(child)


def as_dicts(operations: Sequence[Operation]) -> list[dict[str, Any]]:
    return [operation.as_dict() for operation in operations]


def as_arguments(operations: Sequence[Operation]) -> list[dict[str, Any]] | None:
    """The form that `resolve` reads back, or None if that needs the user's own values or code."""
    spelt = as_dicts(operations)
    for operation, options in zip(operations, spelt, strict=True):
        lists = getattr(operation, "values", None)
        if type(operation) not in OPERATIONS.values() or (lists and not lists.path):
            return None
        options |= {"values": shareable(lists.path)} if lists else {}
    return spelt
