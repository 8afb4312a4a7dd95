"""What the formats of assistants and annotation tools share."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from ...core.errors import UsageError
from ...core.rows import Row
from ...core.schema import UNKNOWN_LANGUAGE, language_code
from ...core.text_files import json_or_none, read_json
from ..base import Entry, Format, Intake, Layout, Placed, cannot_hold, expecting
from ..tables import records

# The columns of the records that readers of exports make.
COLUMNS = {"text": "text", "slots": "entities", "examples": None}
# A value, and the other words for it.
Synonyms = tuple[str, Iterable[str]]


def json_export(
    name: str,
    is_its: Callable[[Any], bool],
    records_in: Callable[[Any, Path, Intake], Iterable[Placed]],
    known: Mapping[str, str | None] = COLUMNS,
) -> Format:
    """The format of a JSON document that `is_its` tells from others, whose records have `known`."""

    def read(path: Path, intake: Intake) -> Iterator[Entry]:
        with expecting(f"a {name} file", path):
            found = list(records_in(read_json(path), path, intake))
        return records.entries(path, found, intake, known)

    return Format(name, (".json",), read, recognizes=lambda path: is_its(json_or_none(path)))


def add_values(
    intake: Intake, labels: Collection[str], values: Iterable[Synonyms], locale: str | None = None
) -> None:
    """Offer an entity's listed values to the slots with these labels, as Rasa's lookups are.

    Args:
        intake: Its layout gets them.
        labels: The slots that take this entity. With none, its values stay out of any model.
        values: Each value with its synonyms.
        locale: Their language, if the bot may have several.
    """
    if not labels:
        return
    lists = intake.layout
    if locale:
        lists = lists.setdefault("listed", {}).setdefault(language_code(locale), {})
    lookups, synonyms = lists.setdefault("lookup", []), lists.setdefault("synonym", [])
    forms: dict[str, None] = {}
    for value, others in values:
        spoken = [text for text in dict.fromkeys(" ".join(str(o).split()) for o in others) if text]
        forms |= dict.fromkeys(spoken)
        if differing := [text for text in spoken if text != value]:
            synonyms.append((str(value), differing))
    lookups += [(label, list(forms)) for label in labels if forms]


def check_limit(format_name: str, row: Row, what: str, count: int, most: int) -> None:
    if count > most:
        raise cannot_hold(
            format_name, row, f"more than {most:,} {what}, which is its import's limit"
        )


def refuse_roles(format_name: str, rows: Iterable[Row]) -> None:
    """A slot's synonym value can go in a note, since the tool finds it in its own lists."""
    for row in rows:
        if any(each["role"] or each["group"] for each in row.get("slot_attributes") or () if each):
            raise cannot_hold(format_name, row, "slot_attributes (roles and groups)")


def note_locales(layout: Layout, records: Iterable[Any]) -> None:
    """Rows keep only the language, so `en-gb` is remembered here for writing."""
    locales, by_text = layout.setdefault("bot_locales", {}), layout.setdefault("other_locales", {})
    for record in records:
        if isinstance(record, dict) and (locale := record.get("language")):
            usual = locales.setdefault(locale.partition("-")[0].lower(), locale)
            if locale != usual:
                by_text[record["text"].strip()] = locale


def locales_of(
    format_name: str, rows: list[Row], layout: Layout, usual: Mapping[str, str]
) -> list[str]:
    """Each row's locale: that of its source, or else the tool's `usual` one for its language.

    Raises for rows that no assistant takes.
    """
    refuse_roles(format_name, rows)
    known = {**usual, **layout.get("bot_locales", {})}
    texts = {row["id"]: row["text"] for row in rows}
    found: list[str] = []
    for row in rows:
        if not row["intent"]:
            raise cannot_hold(format_name, row, "a row with no intent")
        if row["language"] in (None, UNKNOWN_LANGUAGE):
            raise UsageError(
                f"The {format_name} format needs the rows' language: pass language= "
                "(--language) when loading them."
            )
        own = layout.get("other_locales", {}).get(texts.get(row["source_id"], row["text"]), "")
        is_own = own.lower().startswith(f"{row['language']}-")
        found.append(own if is_own else known.get(row["language"]) or row["language"])
    return found
