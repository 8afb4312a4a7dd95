"""JSON files: a list of records, or lists of them by split or by intent."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...core.errors import DataError
from ..assistants import label_studio, snips
from ..assistants.exports import has_keys
from ..base import Entry, Reading, beginning, json_or_none, lines_of, read_json
from ..splits import split_named
from . import jsonl
from .headings import Chosen, candidates, find_columns, key_of
from .records import Placed

_ALEXA = "interactionModel"
# The usual keys of the list of records, in a file that has other things beside it.
_WRAPPERS = ("data", "utterances", "examples", "sentences", "annotations", "intents", "rows")
# The usual keys of an intent's name and of its list of examples.
_NAMES = ("intent", "tag", "name", "label")
_EXAMPLES = ("examples", "patterns", "utterances", "training_phrases", "phrases", "samples", "text")


def recognizes(path: Path) -> bool:
    """Whether a file in a folder holds utterances, and not settings or a list of labels."""
    document = json_or_none(path)
    if document is None:
        # Lines of JSON, or a damaged file, which must not be passed over in silence.
        return bool(re.search(r'"(text|tokens|utterances?)"', beginning(path), re.I))
    if (label_studio.is_task(document) and "annotations" in document) or has_keys(document, _ALEXA):
        return True
    if isinstance(document, list):
        lists = {"": document}
    elif isinstance(document, dict):
        lists = {key: items for key, items in document.items() if isinstance(items, list)}
    else:
        return False
    return any(_look_like_utterances(items[:20]) for items in lists.values())


def _look_like_utterances(items: list[Any]) -> bool:
    def is_utterance(item: Any) -> bool:
        if isinstance(item, dict):
            names = find_columns(item, {}).keys()
            return bool(names & {"text", "tokens", "intent"}) or _examples_key(item) is not None
        if isinstance(item, list):
            return len(item) == 2 and isinstance(item[0], str) and not isinstance(item[1], float)
        return isinstance(item, str) and len(item.split()) > 2

    return sum(map(is_utterance, items)) * 2 > len(items)


def read(path: Path, reading: Reading) -> Iterator[Entry]:
    if json_or_none(path) is None and _has_lines(path):
        return jsonl.read(path, reading)
    document = read_json(path)
    if has_keys(document, _ALEXA):
        raise DataError(
            f"{path}: an Alexa model has templates such as 'to {{city}}', with no words in their "
            "slots. Write them out in a table, as 'to [Roma](city)', and give the lists as values=."
        )
    return jsonl.entries(path, _items(path, document, reading.columns), reading)


def _has_lines(path: Path) -> bool:
    """`datasets` and pandas write JSON Lines under this suffix."""
    first = next(filter(str.strip, lines_of(path)), "").strip()
    return first.startswith("{") and first.endswith("}")


def _items(path: Path, document: Any, chosen: Chosen) -> Iterator[Placed]:
    if isinstance(document, list):
        return _listed(path, document)
    if not isinstance(document, dict):
        raise DataError(f"{path}:1: expected a list of objects, each with a text and its labels")
    lists = {key: items for key, items in document.items() if isinstance(items, list)}
    wrapper = next((key for name in _WRAPPERS for key in lists if key_of(key) == name), None)
    splits = {key: split for key in lists if (split := _split_in_key(key))}
    columns = find_columns(document, chosen)
    text = document.get(columns.get("text") or columns.get("tokens", ""))
    holds_records = wrapper and not all(isinstance(item, str) for item in lists[wrapper])
    if label_studio.is_task(document) or isinstance(text, str):
        return iter([(f"{path}:1", document)])
    # Beside other lists of plain texts, `train` is an intent.
    has_labels = any(not isinstance(item, str) for key in splits for item in lists[key])
    if (has_labels and "train" in splits.values()) or (splits and len(splits) == len(lists)):
        return _by_split(path, lists, splits)
    if not holds_records and isinstance(text, list | dict) and len(columns) > 1:
        return jsonl.numbered(path, _by_column(path, document))
    with_records = [key for key in lists if any(isinstance(i, dict | list) for i in lists[key])]
    if wrapper and (holds_records or len(lists) == 1):
        return _listed(path, lists[wrapper])
    if len(with_records) == 1 and candidates(
        "intent", _first_object(lists[with_records[0]]), chosen
    ):
        return _listed(path, lists[with_records[0]])
    if document and all(isinstance(item, dict) for item in document.values()):
        return ((f"{path}: {key}", item) for key, item in document.items())
    if not lists or len(lists) < len(document):
        raise DataError(
            f"{path}:1: expected a list of objects, or lists by split or by intent, but found the "
            f"keys {list(document)[:10]}"
        )
    return _listed(path, [{"intent": key, "examples": items} for key, items in lists.items()])


def _first_object(items: list[Any]) -> dict[str, Any]:
    return next((item for item in items if isinstance(item, dict)), {})


def _split_in_key(key: str) -> str | None:
    """`train`, or CLINC's `oos_train`, but not the intent `book_test_drive`."""
    words = [word for word in key_of(key).split("_") if word not in ("data", "set", "examples")]
    return split_named(words[-1]) if 0 < len(words) <= 2 else None


def _by_split(path: Path, lists: dict[str, list[Any]], splits: dict[str, str]) -> Iterator[Placed]:
    for key, items in lists.items():
        if key not in splits:
            if _look_like_utterances(items):
                raise DataError(f"{path}: unknown split {key!r}; use train, validation or test")
            continue
        for place, item in _listed(f"{path}: {key}", items):
            record = jsonl.as_record(item)
            yield place, {"split": splits[key]} | record if isinstance(record, dict) else item


def _by_column(path: Path, document: dict[str, Any]) -> list[dict[str, Any]]:
    """What `Dataset.to_dict` and pandas write: each column as a list, or as a dict by row."""
    columns = {
        name: list(cells.values() if isinstance(cells, dict) else cells)
        for name, cells in document.items()
        if isinstance(cells, list | dict)
    }
    lengths = {name: len(cells) for name, cells in columns.items()}
    if len(set(lengths.values())) > 1:
        raise DataError(f"{path}: the columns differ in length: {lengths}")
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _examples_key(item: dict[str, Any]) -> str | None:
    keys = (key for name in _EXAMPLES for key in item if key_of(key) == name)
    return next((key for key in keys if isinstance(item[key], list)), None)


def _is_wrapped_text(cell: Any) -> bool:
    return isinstance(cell, dict) and cell.keys() == {"text"}


def _unwrapped(item: Any) -> Any:
    """`{"userInput": {"text": "hi"}}` as `{"userInput": "hi"}`. A task's `data` stays an object."""
    if not isinstance(item, dict) or label_studio.is_task(item):
        return item
    return {key: cell["text"] if _is_wrapped_text(cell) else cell for key, cell in item.items()}


def _listed(source: object, items: list[Any]) -> Iterator[Placed]:
    """An item may also be an intent with its list of examples."""
    first = _first_object(items)
    name = next((key for wanted in _NAMES for key in first if key_of(key) == wanted), None)
    examples = _examples_key(first)
    # A list under `text` beside tags is one utterance's tokens.
    if not name or not examples or (examples == "text" and candidates("slots", first, {})):
        is_wrapped = any(map(_is_wrapped_text, first.values()))
        yield from jsonl.numbered(source, map(_unwrapped, items) if is_wrapped else items)
        return
    for place, item in jsonl.numbered(source, items):
        if not has_keys(item, name) or not isinstance(item.get(examples), list):
            yield place, DataError(f"expected {name!r}, and a list under {examples!r}")
            continue
        for place, example in jsonl.numbered(f"{source}: {item[name]}", item[examples]):
            record = (
                snips.record_of(example) if snips.has_pieces(example) else jsonl.as_record(example)
            )
            is_named = isinstance(record, dict) and not candidates("intent", record, {})
            yield place, {"intent": item[name], **record} if is_named else record  # type: ignore[dict-item]


FORMAT = replace(jsonl.FORMAT, name="json", suffixes=(".json",), read=read, recognizes=recognizes)
