"""A small Italian corpus that ships with the package."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nluaug_hf.core.rows import Row
from nluaug_hf.core.schema import SPLITS
from nluaug_hf.data.building import CorpusBuilder
from nluaug_hf.formats.discovery import DataFile
from nluaug_hf.formats.reader import Reader
from nluaug_hf.formats.tables import table

FOLDER = Path(__file__).parent / "demo_data"


class Demo(CorpusBuilder):
    corpus = "demo"
    only_language = "it"
    description = (
        "Italian assistant requests, for trying the tools. The utterances are model-written; their "
        "slots, intents and trees are model-labelled. Scores on it are not results."
    )
    license = "Apache-2.0"
    license_id = "apache-2.0"

    def __init__(self, data_dir: object = None, **options: Any) -> None:
        super().__init__(data_dir=FOLDER, **options)

    def files(self, folder: Path) -> list[Path]:
        return [folder / f"{split}.tsv" for split in SPLITS]

    def rows(self, files: list[Path], reader: Reader) -> Iterator[Row]:
        for split, path in zip(SPLITS, files, strict=True):
            for number, row in enumerate(reader.read(DataFile(path, table.TSV, split)), start=1):
                yield row | {"id": f"demo-{split}-{number}"}
