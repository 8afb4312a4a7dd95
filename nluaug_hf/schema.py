"""The columns that every corpus and split shares."""

import re
import unicodedata
from typing import Any

from datasets import Features, List, Value

Row = dict[str, Any]

ORIGINAL = "original"
UNKNOWN_LANGUAGE = "und"
SPLITS = ("train", "validation", "test")

FEATURES = Features(
    id=Value("string"),
    corpus=Value("string"),
    language=Value("string"),
    text=Value("string"),
    tokens=List(Value("string")),
    slots=List(Value("string")),
    intent=Value("string"),
    source_id=Value("string"),
    augmentation=Value("string"),
)
TREE_FEATURES = Features(heads=List(Value("int32")), deprels=List(Value("string")))
# `extra` is JSON for whatever else the format says of the span.
ATTRIBUTE_NAMES = ("role", "group", "value", "extra")
OPTIONAL_FEATURES = Features(
    **TREE_FEATURES, slot_attributes=List({name: Value("string") for name in ATTRIBUTE_NAMES})
)
ALL_FEATURES = Features(**FEATURES, **OPTIONAL_FEATURES)
PROVENANCE = ("id", "source_id", "augmentation")


def family_of(row: Row) -> tuple[str, ...]:
    """The same for an original and its variants. An id is unique only in a corpus and language."""
    return row["corpus"], row["language"], row["source_id"]


def as_typed(label: str) -> str:
    """Equal for labels that differ only as typing does: `City name` and `city_name`."""
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFKC", label).casefold().rstrip("."))
