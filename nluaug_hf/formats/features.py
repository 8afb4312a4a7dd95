"""The columns of the shared schema, as `datasets` features."""

from typing import Any

from datasets import ClassLabel, Features, List, Value

from ..core.schema import ATTRIBUTE_NAMES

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
OPTIONAL_FEATURES = Features(
    **TREE_FEATURES, slot_attributes=List({name: Value("string") for name in ATTRIBUTE_NAMES})
)
ALL_FEATURES = Features(**FEATURES, **OPTIONAL_FEATURES)


def class_labels(feature: Any) -> list[str] | None:
    """The names behind a ClassLabel column, or a column of lists of them."""
    inner = getattr(feature, "feature", feature)
    return inner.names if isinstance(inner, ClassLabel) else None


def decode_labels(value: Any, names: list[str] | None) -> Any:
    if names is None or value is None:
        return value
    if isinstance(value, list):
        return [decode_labels(item, names) for item in value]
    # -1 marks a hidden label.
    return names[value] if 0 <= value < len(names) else None
