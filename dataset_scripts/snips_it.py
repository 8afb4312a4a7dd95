"""SNIPS in Italian (Almawave-SLU), in the layouts in which SNIPS circulates."""

from collections.abc import Iterator
from pathlib import Path

import datasets

from nluaug_hf.core.errors import DataError
from nluaug_hf.core.rows import Row
from nluaug_hf.data.building import CorpusBuilder
from nluaug_hf.formats.discovery import DataFile, discover
from nluaug_hf.formats.reader import Reader

_ADVICE = (
    "snips-it cannot be downloaded: ask the authors of Almawave-SLU "
    "(https://arxiv.org/abs/1907.07526) for it, and pass its folder as data_dir= (--data-dir). "
    "Expected: folders train, valid and test, each with seq.in, seq.out and label; or "
    "train.conll, valid.conll and test.conll."
)


class SnipsIt(CorpusBuilder):
    corpus = "snips-it"
    only_language = "it"
    description = "Voice-assistant requests of seven intents, translated from English SNIPS."
    homepage = "https://arxiv.org/abs/1907.07526"
    license = "From its authors on request; not to be redistributed"
    citation = """@inproceedings{bellomaria2019almawave,
  title = {Almawave-SLU: A New Dataset for SLU in Italian},
  author = {Bellomaria, Valentina and Castellucci, Giuseppe and Favalli, Andrea and
            Romagnoli, Raniero},
  booktitle = {Proceedings of CLiC-it},
  year = {2019}
}"""

    def download(self, manager: datasets.DownloadManager) -> list[Path]:
        raise DataError(_ADVICE)

    def files(self, folder: Path) -> list[Path]:
        return [path for source in _sources(folder) for path in source.files]

    def rows(self, files: list[Path], reader: Reader) -> Iterator[Row]:
        for source in _sources(Path(self.folder or "")):
            for row in reader.read(source):
                # Whatever the files say, so that the licence follows the rows.
                yield row | {"corpus": self.corpus}


def _sources(folder: Path) -> list[DataFile]:
    try:
        sources = discover(folder)
    except DataError as error:
        raise DataError(f"{error}. {_ADVICE}") from None
    missing = {"train", "test"} - {source.split for source in sources}
    if missing:
        raise DataError(f"{folder}: no {' or '.join(sorted(missing))} split. {_ADVICE}")
    return [source for source in sources if source.split]
