"""Flags made from the arguments of a Python function, so that each is declared only once."""

import inspect
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from inspect import Parameter
from pkgutil import resolve_name
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from typer import Option

from ._flags import SEVERAL, as_yaml, items, pairs

SOURCE = "data.source.Source"
# An entry under a docstring's `Args:`, with its further lines.
_ENTRY = re.compile(r"^ {4,8}(\w+): (.*(?:\n {8,}(?!\w+: ).*)*)", re.MULTILINE)
# How these flags' words become values, where their types do not tell.
_PARSERS: dict[str, Any] = {"augmentation": items, "ignore": items, "options": as_yaml}


def flags_of(place: str) -> Iterator[Parameter]:
    """One for each option that is described at this place in the package, with that as its help."""
    thing = resolve_name(f"nluaug_hf.{place}")
    own = named_parameters(thing)
    described = thing.described() if hasattr(thing, "described") else inspect.getdoc(thing)
    for name, help in _ENTRY.findall(str(described).partition("Returns:")[0]):
        parameter = own.get(name) or _passed_on(name)
        if parameter.kind is Parameter.KEYWORD_ONLY or parameter.default is not Parameter.empty:
            yield _flag(parameter, " ".join(help.split()))


def named_parameters(function: Any) -> dict[str, Parameter]:
    given = inspect.signature(function).parameters
    return {name: each for name, each in given.items() if each.kind is not each.VAR_KEYWORD}


def _passed_on(name: str) -> Parameter:
    """What a function takes as `**options` is a field of one of these."""
    from ..data.source import Source
    from ..generation.channel import Channel

    return (named_parameters(Channel) | named_parameters(Source))[name]


def _flag(parameter: Parameter, help: str) -> Parameter:
    """It is None unless it is typed, so that Python's or the recipe's default applies."""
    name, default, types = parameter.name, parameter.default, _types_in(parameter.annotation)
    kind: Any = next((kind for kind in (bool, int, float) if kind in types), str)
    parse: Any = pairs if types & {dict, Mapping} else None
    if types & {Any, Iterable, Sequence}:
        kind, parse = list[str], _one_or_several if Any in types else None
    flag = name.replace("_", "-")
    option = Option(
        f"--{flag}/--no-{flag}" if default is True else f"--{flag}",
        help=f"{help}  [default: {default}]" if default and kind in (int, float) else help,
        callback=_PARSERS.get(name, parse),
        metavar=SEVERAL if Sequence in types else None,
    )
    unset = Parameter.empty if default is Parameter.empty else None
    annotation = Annotated[kind | None, option]
    return Parameter(name, Parameter.KEYWORD_ONLY, default=unset, annotation=annotation)


def _one_or_several(texts: list[str] | None) -> str | list[str] | None:
    return texts[0] if texts and len(texts) == 1 else texts or None


def _types_in(annotation: Any) -> set[Any]:
    """The members of a union, without their own arguments: `list` for `list[str]`."""
    if get_origin(annotation) in (Union, UnionType, Annotated):
        members = get_args(annotation)[: 1 if get_origin(annotation) is Annotated else None]
        return set().union(*map(_types_in, members))
    return {get_origin(annotation) or annotation}
