"""The training data of spaCy 2, whose documents hold paragraphs of tagged sentences."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ...core.tags import OUTSIDE
from ..assistants.exports import expecting, has_keys
from ..base import Entry, Format, Reading, json_or_none, read_json
from ..tables import jsonl, records


def recognizes(path: Path) -> bool:
    documents = json_or_none(path)
    return isinstance(documents, list) and bool(documents) and has_keys(documents[0], "paragraphs")


def read(path: Path, reading: Reading) -> Iterator[Entry]:
    with expecting("spaCy's training data", path):
        paragraphs = (each for document in read_json(path) for each in document["paragraphs"])
        found = [record for paragraph in paragraphs for record in _records(paragraph)]
    return records.entries(path, jsonl.numbered(path, found), reading)


def _records(paragraph: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Each sentence is an utterance, unless the paragraph as a whole has a category."""
    sentences = [sentence["tokens"] for sentence in paragraph["sentences"]]
    scores = {each["label"]: each["value"] for each in paragraph.get("cats") or ()}
    for tokens in [[token for each in sentences for token in each]] if scores else sentences:
        words = [token for token in tokens if token["orth"].strip()]
        yield {
            "text": paragraph.get("raw"),
            "tokens": [word["orth"] for word in words],
            "slots": [word.get("ner", OUTSIDE) for word in words],
            "intent": scores or None,
        }


FORMAT = Format("spacy_json", (".json",), read, recognizes=recognizes)
