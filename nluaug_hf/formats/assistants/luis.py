"""LUIS apps."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..base import Intake, Placed, has_keys, numbered
from .exports import add_values, json_export

Entity = dict[str, Any]


def _records(app: Any, path: Path, intake: Intake) -> Iterator[Placed]:
    found, wrappers = [], 0
    for utterance in app["utterances"]:
        marked = list(_with_descendants(utterance.get("entities")))
        parts = [each for each in marked if not _is_wrapper(each, marked, app)]
        wrappers += len(marked) - len(parts)
        found.append(utterance | {"entities": parts, "language": app.get("culture")})
    labels = {each["entity"] for utterance in found for each in utterance["entities"]}
    for entity in app.get("closedLists") or ():
        items = [(item["canonicalForm"], item.get("list")) for item in entity.get("subLists") or ()]
        values = [(value, [value, *(forms or ())]) for value, forms in items]
        add_values(intake, sorted(labels & _users_of(entity["name"], app)), values)
    if wrappers:
        intake.warnings.append(f"{path}: {wrappers} nested entities are read as their parts.")
    if app.get("patterns"):
        intake.warnings.append(f"{path}: patterns are not utterances, and are left out.")
    return numbered(path, found)


def _with_descendants(entities: list[Entity] | None) -> Iterator[Entity]:
    for entity in entities or ():
        yield entity
        children = entity.get("children") or ()
        # Before version 7, an entity's definition lists its children by name.
        yield from _with_descendants([child for child in children if isinstance(child, dict)])


def _is_wrapper(entity: Entity, marked: list[Entity], app: dict[str, Any]) -> bool:
    """A word has one slot, so the parts of an entity take its place."""
    if entity.get("children"):
        return True
    return any(each["name"] == entity["entity"] for each in app.get("composites") or ()) and any(
        entity["startPos"] <= other["startPos"] and other["endPos"] <= entity["endPos"]
        for other in marked
        if other["entity"] != entity["entity"]
    )


def _users_of(name: str, app: dict[str, Any]) -> set[str]:
    """A list's own name, and those of the learnt entities that take it as a feature."""
    return {name} | {
        entity["name"]
        for entity in _with_descendants(app.get("entities"))
        if entity.get("instanceOf") == name
        or any(feature.get("modelName") == name for feature in entity.get("features") or ())
    }


FORMAT = json_export("luis", lambda app: has_keys(app, "luis_schema_version"), _records)
