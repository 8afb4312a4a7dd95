"""Settings as users write them, in YAML files and on the command line."""

import re
from typing import Any

import yaml

from .errors import UsageError


class _Loader(yaml.SafeLoader):
    """YAML 1.2's scalars: `5e-5` is a number, and `no` is Norwegian or a strategy, not false."""


_BOOLEAN, _FLOAT = "tag:yaml.org,2002:bool", "tag:yaml.org,2002:float"
_Loader.yaml_implicit_resolvers = {
    first: [(tag, form) for tag, form in forms if tag != _BOOLEAN and "timestamp" not in tag]
    for first, forms in yaml.SafeLoader.yaml_implicit_resolvers.items()
}
_Loader.add_implicit_resolver(_BOOLEAN, re.compile("(?i:true|false)$"), "tTfF")
_Loader.add_implicit_resolver(_FLOAT, re.compile(r"[-+]?\d+\.?\d*[eE][-+]?\d+$"), "-+0123456789")


def parse_yaml(text: str, place: object) -> Any:
    try:
        return yaml.load(text, _Loader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        line = f":{mark.line + 1}" if mark else ""
        raise UsageError(
            f"{place}{line}: not valid YAML: {getattr(error, 'problem', error)}"
        ) from None
