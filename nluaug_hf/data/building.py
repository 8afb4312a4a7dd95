"""The `datasets` builder that every corpus and the user's own files go through."""

from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, ClassVar

import datasets
import pyarrow as pa
import pyarrow.parquet as pq

from ..core.errors import DataError, UsageError, listing
from ..core.files import (
    StrPath,
    code_digest,
    collector_paused,
    content_digest,
    digest,
    staged,
    write_whole,
)
from ..core.rows import Row
from ..core.schema import SPLITS, language_code
from ..core.text_files import to_json
from ..formats.discovery import discover
from ..formats.features import ALL_FEATURES, FEATURES
from ..formats.rasa import bot
from ..formats.reader import Reader, with_hinted_splits
from .tables import BATCH_SIZE

_ROW = pa.struct([*ALL_FEATURES.arrow_schema, pa.field("place", pa.string())])


def _table_of(rows: list[Row]) -> pa.Table:
    """Twice as quick as `Table.from_pylist`, which gathers each column in Python."""
    return pa.Table.from_struct_array(pa.array(rows, _ROW))


class CorpusBuilder(datasets.ArrowBasedBuilder):
    """A subclass says where its files are (`files`, `download`) and how to read them (`rows`)."""

    VERSION = datasets.Version("1.0.0")
    # The fields of a `Source` that every builder takes.
    OPTIONS: ClassVar[set[str]] = {"language", "skip_bad_rows", "cache_dir"}
    corpus: str
    description: ClassVar[str] = ""
    homepage: ClassVar[str] = ""
    license: ClassVar[str] = ""
    # The licence as the Hub spells it.
    license_id: ClassVar[str] = "other"
    citation: ClassVar[str] = ""
    only_language: ClassVar[str | None] = None
    needs_language: ClassVar[bool] = False

    def __init__(
        self,
        data_dir: StrPath | None = None,
        language: str | None = None,
        skip_bad_rows: bool = False,
        cache_dir: StrPath | None = None,
    ) -> None:
        self.folder = None if data_dir is None else Path(data_dir).expanduser()
        self.requested_language = language
        self.language = language_code(language) if language else self.only_language
        if self.only_language not in (None, self.language):
            raise UsageError(f"{self.corpus} is in {self.only_language!r}, not {language!r}.")
        if self.needs_language and not language:
            raise UsageError(f"{self.corpus} comes in many languages: pass language= (--language).")
        self.skip_bad_rows = skip_bad_rows
        self.downloads_dir = cache_dir and Path(cache_dir).expanduser() / "downloads"
        self.local_files = self.files(self.folder) if self.folder else []
        # A builder's own cache key ignores both the files' content and the code.
        code = code_digest("core", "formats", "data/building.py", "dataset_scripts")
        key = digest(self.settings(), self.local_files, content_digest(self.local_files), code)
        super().__init__(
            cache_dir=cache_dir and str(cache_dir),
            dataset_name="nluaug_corpus",
            config_name=key,
            config_id=key,
        )

    @property
    def report_path(self) -> Path:
        """Where reading leaves its warnings and the files' layouts, for a later cache hit."""
        return Path(self.cache_dir).parent / "reading.json"

    def places_path(self, split: str) -> Path:
        """Where reading leaves the file and line of each of the split's rows."""
        return self.report_path.with_name(f"places-{split}.parquet")

    def settings(self) -> list[Any]:
        """What the rows depend on, besides the files."""
        return [self.corpus, self.requested_language, self.skip_bad_rows]

    def files(self, folder: Path) -> list[Path]:
        """The files under `folder` that the rows come from. Raises if any is missing."""
        raise NotImplementedError

    def download(self, manager: datasets.DownloadManager) -> list[Path]:
        """The same files, for when no `data_dir` is given."""
        raise NotImplementedError

    def rows(self, files: list[Path], reader: Reader) -> Iterator[Row]:
        """Each row, with its `split`."""
        raise NotImplementedError

    def _info(self) -> datasets.DatasetInfo:
        return datasets.DatasetInfo(
            description=self.description,
            homepage=self.homepage,
            license=self.license,
            citation=self.citation,
            features=FEATURES,
        )

    @collector_paused()
    def _split_generators(self, dl_manager: Any) -> list[datasets.SplitGenerator]:
        # All is read here: only then are the splits, the columns and every bad row known.
        files = self.local_files or self._downloaded()
        reader = Reader(self.corpus, self.language, skip_bad_rows=self.skip_bad_rows)
        tables: dict[str, list[pa.Table]] = {split: [] for split in SPLITS}
        waiting: dict[str, list[Row]] = {split: [] for split in SPLITS}
        for row in self.rows(files, reader):
            split = row["split"]
            waiting[split].append(reader.complete(row))
            if len(waiting[split]) == BATCH_SIZE:
                tables[split].append(_table_of(waiting[split]))
                waiting[split].clear()
        reader.check()
        whole = {
            split: pa.concat_tables([*tables[split], _table_of(rest)])
            for split, rest in waiting.items()
            if rest or tables[split]
        }
        if not whole:
            raise listing([f"{self.folder or self.corpus}: found no utterances", *reader.problems])

        def is_used(name: str) -> bool:
            return any(table[name].null_count < len(table) for table in whole.values())

        names = [name for name in ALL_FEATURES if name in FEATURES or is_used(name)]
        self.info.features = datasets.Features({name: ALL_FEATURES[name] for name in names})
        for split, table in whole.items():
            with staged(self.places_path(split)) as draft:
                pq.write_table(table.select(["place"]), draft)
        report = {"remarks": reader.remarks(), "layouts": reader.layouts}
        write_whole(self.report_path, to_json(report))
        return [
            datasets.SplitGenerator(split, {"table": table.select(names)})
            for split, table in whole.items()
        ]

    def _downloaded(self) -> list[Path]:
        # Not the manager that `datasets` passes: in streaming mode that one gives no real files.
        downloads = datasets.DownloadConfig(cache_dir=self.downloads_dir)
        try:
            return self.download(datasets.DownloadManager(download_config=downloads))
        except UsageError:
            raise
        # The network libraries under `datasets` share no base class for their errors.
        except Exception as error:
            raise DataError(
                f"Could not download {self.corpus} ({error}). Get it from {self.homepage} and "
                "pass its folder as data_dir= (--data-dir)."
            ) from error

    def _generate_tables(self, table: pa.Table) -> Iterator[tuple[Any, pa.Table]]:
        for number, batch in enumerate(table.to_batches()):
            yield datasets.builder.Key(0, number), pa.Table.from_batches([batch])

    def find(self, folder: Path, *patterns: str, advice: str = "") -> Path:
        """The shallowest file under `folder` whose name matches, in any letter case."""
        found = [
            path
            for path in folder.rglob("*")
            if any(fnmatchcase(path.name.lower(), pattern.lower()) for pattern in patterns)
        ]
        if not found:
            raise DataError(
                f"{folder}: no file {' or '.join(patterns)} for {self.corpus}. {advice}".strip()
            )
        return min(found, key=lambda path: (len(path.parts), path))


class UserFiles(CorpusBuilder):
    """A file or folder in any of the formats."""

    def __init__(
        self,
        path: StrPath,
        format: str | None = None,
        columns: Mapping[str, str | None] | None = None,
        **options: Any,
    ) -> None:
        path = Path(path).expanduser()
        self.skipped: list[Path] = []
        self.columns = dict(columns or {})
        self.sources = with_hinted_splits(path, discover(path, format, self.skipped), self.columns)
        self.duckling = bot.duckling_of(path)
        self.corpus = path.resolve().stem
        options["language"] = options.get("language") or bot.language_of(path)
        super().__init__(data_dir=path, **options)

    def settings(self) -> list[Any]:
        sources = [(source.format.name, source.split) for source in self.sources]
        return [*super().settings(), self.columns, sources, self.duckling]

    def files(self, folder: Path) -> list[Path]:
        return [path for source in self.sources for path in source.files]

    def rows(self, files: list[Path], reader: Reader) -> Iterator[Row]:
        reader.columns = self.columns
        for source in self.sources:
            yield from reader.read(source)
        for layout in reader.layouts.values() if self.duckling else ():
            layout["duckling"] = self.duckling
