"""The names that every corpus shares: splits, languages and provenance."""

import re
import unicodedata

from .errors import UsageError

UNKNOWN_LANGUAGE = "und"
SPLITS = ("train", "validation", "test")

# `extra` is JSON for whatever else the format says of the span.
ATTRIBUTE_NAMES = ("role", "group", "value", "extra")
PROVENANCE = ("id", "source_id", "augmentation")
# What Rasa, CLINC, LUIS, Dialogflow and Lex call the intent for everything else, and the like.
OUT_OF_SCOPE = "out_of_scope"
OFF_TOPIC_NAMES = frozenset(
    {OUT_OF_SCOPE, "outofscope", "oos", "out_of_domain", "off_topic", "offtopic", "none"}
    | {"fallback", "nlu_fallback", "default_fallback_intent"}
    | {"fallbackintent", "amazon.fallbackintent"}
)


def as_typed(label: str) -> str:
    """Equal for labels that differ only as typing does: `City name` and `city_name`."""
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFKC", label).casefold().rstrip("."))


def is_off_topic(intent: str | None) -> bool:
    """Rasa's `out_of_scope/weather` is, since it is a kind of `out_of_scope`."""
    return intent is not None and as_typed(str(intent).partition("/")[0]) in OFF_TOPIC_NAMES


def language_code(name: str) -> str:
    """`it` from `it`, `IT`, `it-IT` or `it_IT`."""
    match = (
        re.fullmatch(r"([A-Za-z]{2,3})([-_]\w+)*", name.strip()) if isinstance(name, str) else None
    )
    if not match:
        raise UsageError(f"{name!r} is not a language code; use ISO 639, such as 'it'")
    return match[1].lower()
