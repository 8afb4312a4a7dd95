"""`parse`: add dependency trees to a dataset, as a cached step of its own."""

from collections.abc import Mapping
from pathlib import Path

import pyarrow as pa
from datasets import Dataset, Features

from ..core.errors import UsageError
from ..core.files import StrPath, code_digest
from ..core.utterance import Utterance
from ..formats.features import TREE_FEATURES
from ..parsing.parser import ADVICE, Parser, parser_digest, stanza_language
from .bot import like
from .caching import cached
from .columns import Columns
from .conversion import gold_utterances
from .source import Source
from .tables import Rows, map_tables, numbered_batches

# A parser's memory grows with the square of the length, and no request is this long.
MAX_PARSED_TOKENS = 256
_SAMPLE_CHARACTERS = 2_000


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
    samples: dict[str, str] = {}
    for table, offset in numbered_batches(dataset):
        for utterance in filter(_needs_parsing, gold_utterances(adapter, table, offset).values()):
            code = utterance.language or ""
            samples[code] = (samples.get(code, "") + utterance.text)[:_SAMPLE_CHARACTERS]
    languages = {c: stanza_language(c, language, samples[c], folder) for c in sorted(samples)}
    if not languages:
        return dataset
    if "" in languages:
        raise UsageError("Crop and Rotate need the rows' language: pass language= (--language).")

    names = [adapter.names.get(name, name) for name in TREE_FEATURES]
    added = {name: feature for name, feature in TREE_FEATURES.items() if name not in adapter.names}
    features = Features({**adapter.features, **added})

    def build(cache_file: str | None) -> tuple[Rows, None]:
        parsers = {code: Parser(name, folder) for code, name in languages.items()}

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
    models = [parser_digest(name, folder) for name in languages.values()]
    code = code_digest("parsing/parser.py", "data/trees.py")
    settings = (adapter.names, adapter.language, models, code)
    return like(dataset, cached(dataset, settings, build, cache_dir)[0])


def parsed(rows: Rows, source: Source) -> Rows:
    """With trees, if the source's operations need them."""
    options = source.model_dump(include={"parser", "language", "columns", "cache_dir"})
    return parse(rows, **options) if source.needs_trees else rows


def _needs_parsing(utterance: Utterance) -> bool:
    return utterance.heads is None and len(utterance.tokens) <= MAX_PARSED_TOKENS
