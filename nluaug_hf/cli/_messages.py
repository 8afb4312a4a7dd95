"""The package's messages name Python arguments. On the command line they name flags instead."""

import re
from collections.abc import Collection

# A message may give both spellings, where they differ: `private=False (--public)`.
_BOTH = re.compile(r"\b\w+=(?P<value>\{[^{}]*\}|\S*) \((?P<flag>--[^()]*)\)")
# Quoted text and paths are the user's, and stay as they are.
_NAME = re.compile(
    r"""(?<!\w)(?:'[^'\n]*'|"[^"\n]*")"""
    r"|(?<!\S)(?P<name>\w+)(?P<equals>=(?:True)?)?(?=[.,;]?(?:\s|$))(?P<must> must)?"
)


def with_flags(message: str, declared: Collection[str], typed: Collection[str]) -> str:
    """Respell `name=` if the command declares that flag, and a bare name if it was typed.

    A setting that was not typed came from a recipe, where it is spelt as in Python.
    """

    def respelt(match: re.Match[str]) -> str:
        name = match["name"] or ""
        flag = f"--{name.replace('_', '-')}"
        # A single word such as `rows` is only a setting's name before "must".
        is_setting = "_" in name or match["must"]
        if (match["equals"] and flag in declared) or (is_setting and flag in typed):
            return flag + (match["must"] or "")
        return match[0]

    return _NAME.sub(respelt, _BOTH.sub(_flag_alone, message))


def _flag_alone(match: re.Match[str]) -> str:
    lacks_its_value = match["value"].startswith("'") and " " not in match["flag"]
    return f"{match['flag']} {match['value']}" if lacks_its_value else match["flag"]
