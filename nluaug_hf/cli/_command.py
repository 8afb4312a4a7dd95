"""How a function becomes a command, and how its flags may be spelt."""

import inspect
import os
import re
import sys
from collections.abc import Callable, Collection
from functools import wraps
from itertools import takewhile
from typing import Any

import typer
from typer.core import TyperCommand

from ..core.typed_yaml import parse_yaml
from ._arguments import flags_of, named_parameters
from ._flags import SEVERAL

# A negative number, or a sentence that starts with a dash, is no flag.
_FLAG = re.compile(r"--|--?[a-zA-Z][\w-]*(=.*)?", re.DOTALL)
_BOOLEANS = ("true", "false")


class Command(TyperCommand):
    """A command's module may define a subclass, `Flags`, to change how its flags are read."""

    # Whether an undeclared flag is passed on as a recipe key, with its value read as YAML.
    takes_recipe_keys = False

    def is_recipe_switch(self, name: str) -> bool:
        from ..training.recipe import SWITCHES

        return name in SWITCHES

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Add what typer lacks: underscores, `--switch false`, several values and recipe keys."""
        declared = {flag: option for option in self.get_params(ctx) for flag in option.opts}
        flags, arguments, settings = [], [], {}
        while args and (word := args.pop(0)) != "--":
            if not _FLAG.fullmatch(word):
                arguments.append(word)
                continue
            flag, equals, value = word.partition("=")
            option: Any = declared.get(flag := flag.replace("_", "-"))
            name = option.name if option else flag.lstrip("-").replace("-", "_")
            is_key = not option and self.takes_recipe_keys
            is_switch = self.is_recipe_switch(name) if is_key else not option or option.is_flag
            values = [value] if equals else _pop_values(args, is_switch, option)
            if not (values or is_switch or is_key):
                ctx.fail(f"{flag} needs a value.")
            if is_key or (option and is_switch and values and values[0].lower() in _BOOLEANS):
                settings[name] = parse_yaml(values[0], flag) if values else True
            else:
                flags += [f"{flag}={value}" for value in values] or [flag]
        rest = super().parse_args(ctx, [*flags, "--", *arguments, *args])
        ctx.params |= settings
        return rest


def _pop_values(words: list[str], is_switch: bool, option: Any) -> list[str]:
    values = list(takewhile(lambda word: not _FLAG.fullmatch(word), words))
    if not (option and option.metavar == SEVERAL):
        values = [word for word in values[:1] if not is_switch or word.lower() in _BOOLEANS]
    del words[: len(values)]
    return values


def with_flags_of(*places: str, without: Collection[str] = ()) -> Callable[[Any], Any]:
    """Give a command the options of the functions or settings at these places in the package.

    Those that are typed come in its `**options`. A token is no flag, since `ps` shows those.
    """

    def marked(function: Any) -> Any:
        function.places, function.left_out = places, {"token", "dataset", *without}
        return function

    return marked


def register(app: typer.Typer, name: str, function: Any, words: list[str]) -> None:
    declared = named_parameters(function)
    # The places are slow to import, so only the command that runs gets their flags.
    for place in getattr(function, "places", ()) if words[:1] == [name] else ():
        flags = (flag for flag in flags_of(place) if flag.name not in function.left_out)
        declared |= {flag.name: flag for flag in flags if flag.name not in declared}

    @wraps(function)
    def run(**values: Any) -> None:
        try:
            function(**{k: v for k, v in values.items() if v is not None or k not in declared})
            sys.stdout.flush()
        except BrokenPipeError:
            # The reader, such as `head`, has seen enough.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

    # typer prefers these to the signature, and would take `--options` for `**options`.
    run.__annotations__ = {}
    run.__signature__ = inspect.Signature(list(declared.values()))  # type: ignore[attr-defined]
    kind = getattr(inspect.getmodule(function), "Flags", Command)
    app.command(name, cls=kind, short_help=str(function.__doc__).partition("\n")[0])(run)
