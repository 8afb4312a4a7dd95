"""HTML from the templates in `templates/`. Every value is escaped unless it is `Markup`."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

_TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)


def render(template_name: str, **values: Any) -> str:
    return _TEMPLATES.get_template(template_name).render(values)
