"""ATIS in Hindi and Turkish, in LDC's layout or in that of MultiATIS++."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import ClassVar

import datasets

from nluaug_hf.core.errors import DataError
from nluaug_hf.core.files import digest
from nluaug_hf.core.rows import Row
from nluaug_hf.core.schema import SPLITS
from nluaug_hf.core.text_files import read_lines
from nluaug_hf.data.building import CorpusBuilder
from nluaug_hf.formats.base import Entry
from nluaug_hf.formats.reader import Reader
from nluaug_hf.formats.tagging import split_words, tagged

_MULTIATIS_HEADER = ["id", "utterance", "slot_labels", "intent"]


class Atis(CorpusBuilder):
    description = "Flight-booking requests, translated from English ATIS and labelled again."
    homepage = "https://catalog.ldc.upenn.edu/LDC2019T04"
    license = (
        "LDC user agreement (LDC2019T04, or LDC2021T04 for MultiATIS++); not to be redistributed"
    )
    citation = """@inproceedings{upadhyay2018almost,
  title = {(Almost) Zero-Shot Cross-Lingual Spoken Language Understanding},
  author = {Upadhyay, Shyam and Faruqui, Manaal and T{\\"u}r, Gokhan and
            Hakkani-T{\\"u}r, Dilek and Heck, Larry},
  booktitle = {Proceedings of ICASSP},
  year = {2018}
}"""
    # The two training files, then the test file.
    ldc_files: ClassVar[tuple[str, str, str]]

    @property
    def multiatis_files(self) -> list[str]:
        return [f"{name}_{str(self.language).upper()}.tsv" for name in ("train", "dev", "test")]

    @property
    def advice(self) -> str:
        return (
            f"{self.corpus} is licensed and cannot be downloaded. Get LDC2019T04 from "
            f"{self.homepage} and pass its folder as data_dir= (--data-dir). Expected files: "
            f"{', '.join(self.ldc_files)}; or from MultiATIS++ (LDC2021T04): "
            f"{', '.join(self.multiatis_files)}."
        )

    def download(self, manager: datasets.DownloadManager) -> list[Path]:
        raise DataError(self.advice)

    def files(self, folder: Path) -> list[Path]:
        first = self.find(folder, self.ldc_files[0], self.multiatis_files[0], advice=self.advice)
        names = self.ldc_files if self._is_ldc(first) else self.multiatis_files
        return [self.find(folder, name, advice=self.advice) for name in names]

    def _is_ldc(self, path: Path) -> bool:
        return path.name.lower() in map(str.lower, self.ldc_files)

    def rows(self, files: list[Path], reader: Reader) -> Iterator[Row]:
        first, second, test = (list(reader.parse(self._entries(path))) for path in files)
        splits = (
            _split_off_validation(first + second) if self._is_ldc(files[0]) else (first, second)
        )
        for split, rows in zip(SPLITS, (*splits, test), strict=True):
            yield from (row | {"split": split} for row in rows)

    def _entries(self, path: Path) -> Iterator[Entry]:
        for number, line in enumerate(read_lines(path), start=1):
            cells = [cell.strip() for cell in line.rstrip().split("\t")]
            if any(cells) and [cell.lower() for cell in cells] != _MULTIATIS_HEADER:
                name = f"{self.corpus}-{path.stem.lower()}-{number}"
                yield Entry(f"{path}:{number}", partial(_parse, cells, name, self._is_ldc(path)))


class AtisHi(Atis):
    corpus = "atis-hi"
    only_language = "hi"
    ldc_files = ("Hindi-train_1600.tsv", "Hindi-train.tsv", "Hindi-test.tsv")


class AtisTr(Atis):
    corpus = "atis-tr"
    only_language = "tr"
    ldc_files = ("Turkish-train_638.tsv", "Turkish-train.tsv", "Turkish-test.tsv")


def _parse(cells: list[str], name: str, is_ldc: bool) -> Row:
    # Some copies of LDC's files add a leading id column.
    if len(cells) not in ((6, 7) if is_ldc else (4,)):
        raise DataError(f"expected {6 if is_ldc else 4} columns between tabs, found {len(cells)}")
    intent, text, tags = cells[-3:] if is_ldc else (cells[3], cells[1], cells[2])
    if not intent:
        raise DataError("the intent is empty")
    row = tagged(split_words(text), split_words(tags))
    return row | {"id": name, "intent": "#".join(intent.split())}


def _split_off_validation(rows: list[Row]) -> tuple[list[Row], list[Row]]:
    """LDC ships no validation set. Take a fixed fifth, with equal utterances on one side."""
    groups: dict[str, list[Row]] = {}
    for row in rows:
        groups.setdefault(row["text"].lower(), []).append(row)
    room, held_out = round(len(rows) / 5), set()
    for text in sorted(groups, key=digest):
        if len(groups[text]) <= room:
            room -= len(groups[text])
            held_out.add(text)
    validation = [row for row in rows if row["text"].lower() in held_out]
    return [row for row in rows if row["text"].lower() not in held_out], validation
