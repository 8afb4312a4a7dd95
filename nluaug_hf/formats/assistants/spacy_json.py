"""The training data of spaCy 2, whose documents hold paragraphs of tagged sentences."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ...core.tags import OUTSIDE
from ..base import Intake, Placed, has_keys, numbered
from .exports import json_export


def _is_spacy(documents: Any) -> bool:
    return isinstance(documents, list) and bool(documents) and has_keys(documents[0], "paragraphs")


def _records(documents: Any, path: Path, intake: Intake) -> Iterator[Placed]:
    paragraphs = (each for document in documents for each in document["paragraphs"])
    return numbered(path, (record for each in paragraphs for record in _utterances(each)))


def _utterances(paragraph: dict[str, Any]) -> Iterator[dict[str, Any]]:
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


FORMAT = json_export("spacy_json", _is_spacy, _records, known={})
