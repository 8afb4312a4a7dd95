"""`parse`: add dependency trees to a dataset, as a cached step of its own."""

from collections.abc import Mapping, Sequence
from importlib.metadata import version
from pathlib import Path

import pyarrow as pa
from datasets import Dataset, Features

from ..core.errors import UsageError
from ..core.files import StrPath, code_digest, content_digest, digest
from ..core.utterance import Utterance
from ..formats.features import TREE_FEATURES
from ..parsing.parser import ADVICE, Parser
from .caching import cached
from .columns import Columns
from .conversion import gold_utterances
from .tables import Rows, like, map_tables, numbered_batches

# A parser's memory grows with the square of the length, and no request is this long.
MAX_PARSED_TOKENS = 256


def parse(
    dataset: Rows,
    *,
    parser: StrPath | None = None,
    language: str | None = None,
    columns: Mapping[str, str] | None = None,
    cache_dir: StrPath | None = None,
) -> Rows:
    """Add `heads` and `deprels` to the gold rows that have no tree.

    Args:
        dataset: A Dataset or a streaming one.
        parser, language, columns, cache_dir: As for `load_dataset`.
    """
    folder = None if parser is None else Path(parser).expanduser()
    if folder is not None and not (folder / "resources.json").is_file():
        raise UsageError(f"{folder} has no resources.json, so it holds no models. {ADVICE}")
    adapter = Columns.of(dataset, columns, language)
    languages = {
        utterance.language or ""
        for table, offset in numbered_batches(dataset)
        for utterance in gold_utterances(adapter, table, offset).values()
        if _needs_parsing(utterance)
    }
    if not languages:
        return dataset
    if "" in languages:
        raise UsageError("Crop and Rotate need the rows' language: pass language= (--language).")

    names = [adapter.names.get(name, name) for name in TREE_FEATURES]
    added = {name: feature for name, feature in TREE_FEATURES.items() if name not in adapter.names}
    features = Features({**adapter.features, **added})

    def build(cache_file: str | None) -> tuple[Rows, None]:
        parsers = {name: Parser(name, folder) for name in sorted(languages)}

        def add_trees(table: pa.Table, positions: list[int]) -> pa.Table:
            trees = [list(adapter.cells(table, name)) for name in TREE_FEATURES]
            utterances = gold_utterances(adapter, table, positions[0])
            for name, model in parsers.items():
                waiting = {
                    number: utterance.tokens
                    for number, utterance in utterances.items()
                    if _needs_parsing(utterance) and utterance.language == name
                }
                parsed = model.parse(list(waiting.values())) if waiting else []
                for number, (heads, deprels) in zip(waiting, parsed, strict=True):
                    trees[0][number], trees[1][number] = heads, deprels
            cells = {name: table[name] for name in adapter.features}
            return pa.table(cells | dict(zip(names, trees, strict=True)), features.arrow_schema)

        return map_tables(dataset, add_trees, features, cache_file, "Parsing", batch_size=256), None

    if not isinstance(dataset, Dataset):
        return build(None)[0]
    code = code_digest("parsing/parser.py", "data/trees.py")
    settings = (adapter.names, adapter.language, _parser_digest(folder, sorted(languages)), code)
    return like(dataset, cached(dataset, settings, build, cache_dir)[0])


def _needs_parsing(utterance: Utterance) -> bool:
    return utterance.heads is None and len(utterance.tokens) <= MAX_PARSED_TOKENS


def _parser_digest(folder: Path | None, languages: Sequence[str]) -> str:
    """Identify the models without loading them, so that a cache hit never imports Stanza."""
    if folder is None:
        # Stanza pins its published models to its own version.
        return digest(version("stanza"))
    models = [path for name in languages for path in sorted((folder / name).rglob("*.pt"))]
    return digest(version("stanza"), content_digest(models))
