"""The root folder of a Rasa bot: its training data is in `data/`, whatever else lies around."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from yaml import Node, SequenceNode, safe_load

from ...core.errors import UsageError
from ...core.schema import language_code
from ...core.text_files import beginning
from . import nlu_markdown, nlu_yaml
from .yaml_nodes import compose, fields, on_one_line

DATA = "data"
SUFFIXES = (".yml", ".yaml", ".md", ".json")
OWN_FORMAT_NAMES = ("rasa", "rasa_markdown")
FORMAT_NAMES = (*OWN_FORMAT_NAMES, "rasa_json", "luis")
_CONFIGS = ("config.yml", "config.yaml", "nlu_config.yml")
_DUCKLING = ("url", "dimensions", "locale", "timezone")
_SIGNS = ("*domain.yml", "*domain.yaml", "domain", "endpoints.yml", "credentials.yml", *_CONFIGS)


def is_root(folder: Path) -> bool:
    return any(any(folder.glob(name)) for name in _SIGNS) and any(
        path.suffix.lower() in SUFFIXES and _is_rasa(path) for path in (folder / DATA).rglob("*")
    )


def _is_rasa(path: Path) -> bool:
    return path.is_file() and (
        nlu_yaml.recognizes(path)
        or nlu_markdown.recognizes(path)
        or '"rasa_nlu_data"' in beginning(path)
    )


def language_of(folder: Path) -> str | None:
    """The language in the configuration of the bot at `folder`, if that is a bot's root."""
    language = _config(folder).get("language")
    # Old bots name a spaCy model here, such as `en_core_web_md`; `xx` is its multilingual one.
    with suppress(UsageError):
        if language and (code := language_code(language.value)) != "xx":
            return code
    return None


def duckling_of(path: Path) -> dict[str, Any]:
    """The settings of Duckling in the bot that `path` is the root of, or in whose data it lies."""
    roots = [each.parent for each in (path.resolve(), *path.resolve().parents) if each.name == DATA]
    pipeline = (_config(path) or (_config(roots[0]) if roots else {})).get("pipeline")
    for step in map(fields, pipeline.value if isinstance(pipeline, SequenceNode) else ()):
        if "name" in step and "duckling" in str(step["name"].value).lower():
            given = {key: safe_load(on_one_line(step[key])) for key in _DUCKLING if key in step}
            return {"dimensions": None} | given
    return {}


def _config(folder: Path) -> dict[str, Node]:
    configs = [folder / name for name in _CONFIGS if (folder / name).is_file()]
    return fields(compose(configs[0]), configs[0]) if configs and is_root(folder) else {}
