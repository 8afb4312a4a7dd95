"""YAML as users type it in recipes and on the command line."""

import re
from typing import Any

import yaml

from .errors import UsageError


class _Loader(yaml.SafeLoader):
    """YAML 1.2's scalars: `5e-5` is a number, `5:30` and `007` are text, and `no` is not false."""


_SCALARS = {
    "bool": "(?i:true|false)",
    "int": r"[-+]?(?:0|[1-9][0-9_]*)",
    "float": r"(?a:[-+]?(?:(?:\d+\.\d*|\.\d+)(?:[eE][-+]?\d+)?|\d+[eE][-+]?\d+|\.inf))",
}
_Loader.yaml_implicit_resolvers = {
    first: [(tag, form) for tag, form in forms if tag.endswith((":null", ":merge"))]
    for first, forms in yaml.SafeLoader.yaml_implicit_resolvers.items()
}
for _name, _form in _SCALARS.items():
    _Loader.add_implicit_resolver(f"tag:yaml.org,2002:{_name}", re.compile(f"{_form}$"), None)


def parse_yaml(text: str, place: object) -> Any:
    try:
        return yaml.load(text, _Loader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        line = f":{mark.line + 1}" if mark else ""
        raise UsageError(
            f"{place}{line}: not valid YAML: {getattr(error, 'problem', error)}"
        ) from None
