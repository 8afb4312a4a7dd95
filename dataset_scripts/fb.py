"""Facebook's Multilingual Task-Oriented Dialog corpus, in Spanish and Thai."""

import re
import unicodedata
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import datasets

from nluaug_hf.core.errors import DataError
from nluaug_hf.core.rows import Row
from nluaug_hf.core.segmentation import Offsets
from nluaug_hf.core.tags import Span, project, tags_of
from nluaug_hf.core.text_files import parse_json, read_lines
from nluaug_hf.data.building import CorpusBuilder
from nluaug_hf.formats.base import Entry
from nluaug_hf.formats.reader import Reader
from nluaug_hf.formats.tagging import tagged

URL = "https://download.pytorch.org/data/multilingual_task_oriented_dialog_slotfilling.zip"
_FILE_PREFIXES = {"train": "train", "validation": "eval", "test": "test"}


class Fb(CorpusBuilder):
    description = "Alarm, reminder and weather requests, written and labelled by native speakers."
    homepage = "https://fb.me/multilingual_task_oriented_data"
    license = "CC BY-SA"
    # The release names no version of the licence.
    license_id = "cc"
    citation = """@inproceedings{schuster2019crosslingual,
  title = {Cross-lingual Transfer Learning for Multilingual Task Oriented Dialog},
  author = {Schuster, Sebastian and Gupta, Sonal and Shah, Rushin and Lewis, Mike},
  booktitle = {Proceedings of NAACL-HLT},
  year = {2019}
}"""

    def download(self, manager: datasets.DownloadManager) -> list[Path]:
        return self.files(Path(manager.download_and_extract(URL)))

    def files(self, folder: Path) -> list[Path]:
        stems = [f"{prefix}-{self.language}" for prefix in _FILE_PREFIXES.values()]
        return [self.find(folder, f"{stem}.tsv", f"{stem}_??.tsv") for stem in stems]

    def rows(self, files: list[Path], reader: Reader) -> Iterator[Row]:
        for split, path in zip(_FILE_PREFIXES, files, strict=True):
            yield from reader.parse(
                Entry(
                    f"{path}:{number}",
                    partial(_parse, line, f"{self.corpus}-{split}-{number}", split),
                )
                for number, line in enumerate(read_lines(path), start=1)
                if line.strip()
            )


class FbEs(Fb):
    corpus = "fb-es"
    only_language = "es"


class FbTh(Fb):
    corpus = "fb-th"
    only_language = "th"


def _parse(line: str, name: str, split: str) -> Row:
    cells = line.rstrip().split("\t")
    if len(cells) != 5:
        raise DataError(f"expected 5 columns between tabs, found {len(cells)}")
    intent, slots, text, _, tokenization = cells
    if not intent.strip():
        raise DataError("the intent is empty")
    words = _word_offsets(text, tokenization)
    spans = sorted(_span(slot, len(text)) for slot in slots.split(",") if slot.strip())
    # The slice, not the release's token: its NFKC form of Thai is unknown to mBERT.
    tokens = [text[start:end].lower() for start, end in words]
    tags = tags_of(project(spans, words), len(tokens))
    return tagged(tokens, tags, text.lower()) | {
        "id": name,
        "intent": intent.strip(),
        "split": split,
    }


def _span(slot: str, length: int) -> Span:
    # One slot of the Spanish test set starts before its text does.
    match = re.fullmatch(r"(-?\d+):(\d+):(\S+)", slot.strip())
    if not match or not int(match[1]) <= min(int(match[2]), length):
        raise DataError(f"{slot!r} is not a slot of this text; expected start:end:label")
    return Span(int(match[1]), int(match[2]), match[3])


def _word_offsets(text: str, tokenization: str) -> Offsets:
    """Some rows count their tokens' offsets in the decomposed (NFD) text."""
    try:
        given = parse_json(tokenization)["tokenizations"][0]
        offsets = [(span["start"], span["start"] + span["length"]) for span in given["tokenSpans"]]
        expected = [_folded(token) for token in given["tokens"]]
    except (KeyError, IndexError, TypeError):
        raise DataError("the fifth column does not hold the release's tokenization") from None
    if [_folded(text[start:end]) for start, end in offsets] == expected:
        return offsets
    composed = [at for at, letter in enumerate(text) for _ in unicodedata.normalize("NFD", letter)]
    position = dict(enumerate([*composed, len(text)]))
    offsets = [(position.get(start, 0), position.get(end, 0)) for start, end in offsets]
    if [_folded(text[start:end]) for start, end in offsets] != expected:
        raise DataError("the token offsets do not match the text")
    return offsets


def _folded(token: str) -> str:
    return unicodedata.normalize("NFKC", token).lower()
