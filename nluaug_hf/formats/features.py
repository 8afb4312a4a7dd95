"""The columns of the shared schema, as `datasets` features."""

import json
from collections.abc import Callable
from functools import partial
from itertools import repeat
from typing import Any

import pyarrow as pa
from datasets import ClassLabel, Features, Json, LargeList, List, Value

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


def decoder(feature: Any) -> Callable[[Any], Any] | None:
    """What turns a cell's class ids into names and its JSON into values, if it has either."""
    if isinstance(feature, ClassLabel):
        return partial(decode_labels, names=feature.names)
    if isinstance(feature, Json):
        return lambda cell: cell and json.loads(cell)
    if isinstance(feature, List | LargeList) and (inner := decoder(feature.feature)):
        return lambda cell: cell and list(map(inner, cell))
    if isinstance(feature, dict):
        parts = {name: decode for name in feature if (decode := decoder(feature[name]))}
        if parts:
            return lambda cell: cell and cell | {n: decode(cell[n]) for n, decode in parts.items()}
    return None


def decoded(table: pa.Table | pa.RecordBatch, features: Features, name: str) -> list[Any]:
    """The cells of a column, as a user of `datasets` thinks of them."""
    cells, decode = table[name].to_pylist(), decoder(features[name])
    return list(map(decode, cells)) if decode else cells


def records_in(table: pa.Table | pa.RecordBatch, features: Features) -> list[dict[str, Any]]:
    names = table.column_names
    rows = zip(*(decoded(table, features, name) for name in names), strict=True)
    return list(map(dict, map(zip, repeat(names), rows)))


def portable_schema(features: Features) -> pa.Schema:
    """The Arrow schema, with the features spelt so that `datasets` 3 can read them too."""
    described = {name: _portable(feature) for name, feature in features.to_dict().items()}
    metadata = {"huggingface": json.dumps({"info": {"features": described}})}
    return features.arrow_schema.with_metadata(metadata)


def _portable(feature: Any) -> Any:
    """`List` is new in version 4. `Sequence` is the same, but for a list of objects."""
    if not isinstance(feature, dict):
        return feature
    feature = {key: _portable(value) for key, value in feature.items()}
    if feature.get("_type") != "List":
        return feature
    inner = feature["feature"]
    is_object = isinstance(inner, dict) and not isinstance(inner.get("_type"), str)
    return [inner] if is_object else feature | {"_type": "Sequence"}
