"""xSID, an evaluation set in many languages. It has no training split."""

from collections.abc import Iterator
from pathlib import Path

import datasets

from nluaug_hf.core.rows import Row
from nluaug_hf.data.building import CorpusBuilder
from nluaug_hf.formats.discovery import DataFile
from nluaug_hf.formats.reader import Reader
from nluaug_hf.formats.tagged import conll

URL = "https://raw.githubusercontent.com/mainlp/xsid/main/data/xSID-0.7"
_FILE_NAMES = {"validation": "valid", "test": "test"}


class Xsid(CorpusBuilder):
    corpus = "xsid"
    needs_language = True
    description = "Requests from SNIPS and the FB corpus, translated and labelled for evaluation."
    homepage = "https://github.com/mainlp/xsid"
    license = "CC BY-SA 4.0"
    license_id = "cc-by-sa-4.0"
    citation = """@inproceedings{vandergoot2021masked,
  title = {From Masked Language Modeling to Translation: Non-English Auxiliary Tasks Improve
           Zero-shot Spoken Language Understanding},
  author = {van der Goot, Rob and others},
  booktitle = {Proceedings of NAACL-HLT},
  year = {2021}
}"""

    @property
    def names(self) -> list[str]:
        return [f"{self.requested_language}.{name}.conll".lower() for name in _FILE_NAMES.values()]

    def download(self, manager: datasets.DownloadManager) -> list[Path]:
        return [Path(manager.download(f"{URL}/{name}")) for name in self.names]

    def files(self, folder: Path) -> list[Path]:
        return [self.find(folder, name) for name in self.names]

    def rows(self, files: list[Path], reader: Reader) -> Iterator[Row]:
        for split, path in zip(_FILE_NAMES, files, strict=True):
            for number, row in enumerate(reader.read(DataFile(path, conll.FORMAT, split)), start=1):
                yield row | {"id": f"xsid-{self.requested_language}-{split}-{number}"}
        # The English source of each row is known, and of no use here.
        reader.ignored.clear()
