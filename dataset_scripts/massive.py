"""Amazon's MASSIVE, in any of its languages."""

from collections.abc import Iterator
from pathlib import Path

import datasets

from nluaug_hf.core.errors import UsageError
from nluaug_hf.core.rows import Row
from nluaug_hf.data.building import CorpusBuilder
from nluaug_hf.formats.discovery import DataFile
from nluaug_hf.formats.reader import Reader
from nluaug_hf.formats.tagged import massive

URL = "https://amazon-massive-nlu-dataset.s3.amazonaws.com/amazon-massive-dataset-1.1.tar.gz"


class Massive(CorpusBuilder):
    corpus = "massive"
    needs_language = True
    description = "Voice-assistant requests of 60 intents, localised from English SLURP."
    homepage = "https://github.com/alexa/massive"
    license = "CC BY 4.0; copyright Amazon.com, Inc. or its affiliates"
    license_id = "cc-by-4.0"
    citation = """@misc{fitzgerald2022massive,
  title = {MASSIVE: A 1M-Example Multilingual Natural Language Understanding Dataset with 51
           Typologically-Diverse Languages},
  author = {FitzGerald, Jack and others},
  eprint = {2204.08582},
  archivePrefix = {arXiv},
  year = {2022}
}"""

    def download(self, manager: datasets.DownloadManager) -> list[Path]:
        return self.files(Path(manager.download_and_extract(URL)))

    def files(self, folder: Path) -> list[Path]:
        locale = str(self.requested_language).replace("_", "-")
        if locale.lower() == "zh":
            raise UsageError("MASSIVE has two kinds of Chinese: pass language='zh-CN' or 'zh-TW'.")
        return [self.find(folder, f"{locale}.jsonl" if "-" in locale else f"{locale}-??.jsonl")]

    def rows(self, files: list[Path], reader: Reader) -> Iterator[Row]:
        (path,) = files
        for row in reader.read(DataFile(path, massive.FORMAT, None)):
            yield row | {"id": f"massive-{path.stem}-{row['id']}"}
        # The release's notes on its workers are known, and of no use here.
        reader.ignored.clear()
