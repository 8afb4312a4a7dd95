"""The names that every corpus shares: splits, languages and provenance."""

import re
import unicodedata

from .nluaug_core_errors import UsageError

UNKNOWN_LANGUAGE = "und"
SPLITS = ("train", "validation", "test")

# `extra` is JSON for whatever else the format says of the span.
ATTRIBUTE_NAMES = ("role", "group", "value", "extra")
PROVENANCE = ("id", "source_id", "augmentation")


def as_typed(label: str) -> str:
    """Equal for labels that differ only as typing does: `City name` and `city_name`."""
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFKC", label).casefold().rstrip("."))


def language_code(name: str) -> str:
    """`it` from `it`, `IT`, `it-IT` or `it_IT`."""
    match = (
        re.fullmatch(r"([A-Za-z]{2,3})([-_]\w+)*", name.strip()) if isinstance(name, str) else None
    )
    if not match:
        raise UsageError(f"{name!r} is not a language code; use ISO 639, such as 'it'")
    return match[1].lower()
