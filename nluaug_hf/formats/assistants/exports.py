"""What the formats of assistants and annotation tools share."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from ...core.errors import DataError, UsageError
from ...core.rows import Row
from ...core.schema import UNKNOWN_LANGUAGE, language_code
from ..base import NOTE, Layout, Reading, cannot_hold

# The columns of the records that readers of exports make.
COLUMNS = {"text": "text", "slots": "entities"}
# A value, and the other words for it.
Synonyms = tuple[str, Iterable[str]]


@contextmanager
def expecting(what: str, source: object = None) -> Iterator[None]:
    """Report a missing key, or a value of the wrong type, as bad data."""
    try:
        yield
    except (LookupError, TypeError, AttributeError, RecursionError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else str(error)
        raise DataError(
            f"{f'{source}: ' if source else ''}not {what} that can be read: {cause}"
        ) from None


def record_or_error(what: str, convert: Callable[[Any], Any], item: Any) -> Any:
    """One damaged item is a bad row, and does not hide the others."""
    try:
        with expecting(what):
            return convert(item)
    except DataError as error:
        return error


def has_keys(document: Any, *keys: str) -> bool:
    return isinstance(document, dict) and all(key in document for key in keys)


def add_values(
    reading: Reading, labels: Iterable[str], values: Iterable[Synonyms], locale: str | None = None
) -> None:
    """Offer an entity's listed values to the slots with these labels, as Rasa's lookups are.

    Args:
        reading: Its layout gets them.
        labels: The slots that take this entity.
        values: Each value with its synonyms.
        locale: Their language, if the bot may have several.
    """
    lists = reading.layout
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


def provenance(row: Row) -> dict[str, Any]:
    names = ("id", "corpus", "language", "source_id", "augmentation", "split", NOTE)
    return {name: row[name] for name in names if row.get(name) is not None}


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
    """Each row's locale: that of its source, or else the tool's `usual` one for its language."""
    known = {**usual, **layout.get("bot_locales", {})}
    texts = {row["id"]: row["text"] for row in rows}
    found: list[str] = []
    for row in rows:
        if row["language"] in (None, UNKNOWN_LANGUAGE):
            raise UsageError(
                f"The {format_name} format needs the rows' language: pass language= "
                "(--language) when loading them."
            )
        own = layout.get("other_locales", {}).get(texts.get(row["source_id"], row["text"]), "")
        is_own = own.lower().startswith(f"{row['language']}-")
        found.append(own if is_own else known.get(row["language"]) or row["language"])
    return found
