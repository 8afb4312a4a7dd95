"""What one arm of a study adds to the gold training rows."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ..core.errors import UsageError
from ..operations import Operation, resolve
from .run_log import ADDITIONS, BASELINE


class Method(NamedTuple):
    """`additions` are settings, such as `extra`, that this arm gets and the baseline does not."""

    operations: list[Operation]
    additions: dict[str, Any]

    @property
    def name(self) -> str:
        names = [operation.name for operation in self.operations] + sorted(self.additions)
        return "+".join(names) or BASELINE


def methods_of(
    entries: Sequence[Any], sizes: Sequence[int | None], given: Mapping[str, Any]
) -> list[Method]:
    """The baseline, and then each entry of `augmentations` at each N.

    Args:
        entries: Each is an augmentation, the name of an addition, or a list of these.
        sizes: The values of N, for operations that set none.
        given: The study's additions. If no entry names one, each method runs with and without it.
    """
    methods = [Method([], {}), *(_method(entry, n, given) for entry in entries for n in sizes)]
    unnamed = [name for name in given if not any(name in each.additions for each in methods)]
    methods += [
        Method(operations, additions | {name: given[name]})
        for name in unnamed
        for operations, additions in methods
    ]
    return [method for at, method in enumerate(methods) if method not in methods[:at]]


def _method(entry: Any, n: int | None, given: Mapping[str, Any]) -> Method:
    if isinstance(entry, str):
        entry = [name.strip() for name in entry.split("+")]
    method = Method([], {})
    for part in entry if isinstance(entry, list | tuple) else [entry]:
        if isinstance(part, str) and part in ADDITIONS:
            if part not in given:
                raise UsageError(f"To compare {part}, say where its rows are: {part}= (--{part}).")
            method.additions[part] = given[part]
        elif isinstance(part, Mapping) and part and part.keys() <= set(ADDITIONS):
            method.additions.update(part)
        else:
            method.operations.extend(resolve(part, n))
    return method
