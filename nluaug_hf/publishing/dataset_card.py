"""A folder or repo of Parquet with its card, which stock `datasets.load_dataset` reads."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pyarrow.parquet as pq

from .. import __version__
from ..core.errors import DataError, UsageError
from ..core.files import content_digest
from ..core.rows import LOGS, ORIGINAL, SILVER_KINDS, Role, corpora_in, family_of, role_of
from ..data.bot import call_of
from ..data.columns import Columns
from ..data.conversion import table_rows
from ..data.tables import Rows, numbered_batches
from ..formats import markup
from ..formats.features import portable_schema
from ..formats.tables.headings import Chosen
from ..generation.silver import LABEL, writer_of
from .card_text import add_languages, add_licences, add_to_list, split_card, write_card

_EXAMPLES = 6


@dataclass
class Export:
    """What was written, gathered in the same pass so that a stream is read once."""

    files: dict[str, Path] = field(default_factory=dict)
    counts: dict[str, Counter[str]] = field(default_factory=dict)
    corpora: set[str] = field(default_factory=set)
    languages: set[str] = field(default_factory=set)
    examples: list[tuple[str, str, str]] = field(default_factory=list)
    calls: dict[str, str | None] = field(default_factory=dict)
    # The silver rows, by their kind and by the language model that made them, if that is known.
    silver: Counter[tuple[str, str | None]] = field(default_factory=Counter)

    @property
    def operations(self) -> list[str]:
        return sorted({name for counts in self.counts.values() for name in counts} - {ORIGINAL})

    @property
    def has_logs(self) -> bool:
        return LOGS in self.corpora or LABEL in self.operations

    @property
    def has_variants(self) -> bool:
        return not SILVER_KINDS.issuperset(self.operations)


def export(splits: Mapping[str, Rows], folder: Path, names: Chosen | None) -> Export:
    """Write `<split>.parquet` files, with the features that the splits have."""
    folder.mkdir(parents=True, exist_ok=True)
    written = Export()
    shared = None
    for split, rows in splits.items():
        if not re.fullmatch(r"\w+", split):
            raise UsageError(f"{split!r} cannot name a split; use letters, digits and _.")
        columns = Columns.of(rows, names)
        shared = shared or columns.features
        if columns.features != shared:
            raise DataError(f"The split {split} has other columns or types than the first one.")
        written.files[split], written.calls[split] = folder / f"{split}.parquet", call_of(rows)
        written.corpora.update(columns.unnamed_corpora(rows))
        counts = written.counts[split] = Counter()
        schema = portable_schema(shared)
        with pq.ParquetWriter(written.files[split], schema) as writer:
            for batch, offset in numbered_batches(rows):
                writer.write_table(batch.select(schema.names).cast(schema))
                kinds = [name or ORIGINAL for name in columns.cells(batch, "augmentation")]
                counts.update(kinds)
                written.silver.update(
                    (kind, writer_of({"augmentation": kind, "id": id}))
                    for kind, id in zip(kinds, columns.cells(batch, "id"), strict=True)
                    if kind in SILVER_KINDS
                )
                written.corpora.update(corpora_in(columns.cells(batch, "corpus")))
                written.languages.update(filter(None, columns.languages(batch)))
                if not written.examples:
                    written.examples = _examples(list(table_rows(columns, batch[:200], offset)))
    return written


def _examples(rows: list[dict[str, Any]]) -> list[tuple[str, str, str]]:
    """Rows with variants if there are any, and never the logs: those are real people's words."""
    rows = [r for r in rows if r["augmentation"] != LABEL and LOGS not in corpora_in([r["corpus"]])]
    varied = {family_of(row) for row in rows if role_of(row) is Role.VARIANT}
    chosen = [row for row in rows if family_of(row) in varied] or rows
    return [
        (markup.render(row, markup.as_colon)[:200], row["intent"] or "", row["augmentation"])
        for row in chosen[:_EXAMPLES]
    ]


def config_files(card: str, config_name: str) -> list[str]:
    """The paths or patterns that the card lists for this config."""
    for config in split_card(card)[0].get("configs") or []:
        if config.get("config_name") == config_name:
            entries = config.get("data_files") or []
            entries = entries if isinstance(entries, list) else [entries]
            paths = [entry["path"] if isinstance(entry, dict) else entry for entry in entries]
            return [item for path in paths for item in (path if isinstance(path, list) else [path])]
    return []


def config_names(card: str) -> list[str]:
    return [config.get("config_name") for config in split_card(card)[0].get("configs") or []]


def dataset_card(
    written: Export, prefix: str, name: str, config_name: str, existing: str = ""
) -> str:
    """`name` is what loads the set, and `prefix` the folder of its files.

    Other configs and the words in an `existing` card stay.
    """
    metadata, text = split_card(existing)
    config: dict[str, Any] = {
        "config_name": config_name,
        # `datasets` keys its cache of a folder by this YAML, not by the files.
        "description": f"content {content_digest(written.files.values())}",
        "data_files": [
            {"split": split, "path": prefix + path.name} for split, path in written.files.items()
        ],
    }
    configs = {entry.get("config_name"): entry for entry in metadata.get("configs") or []}
    is_first = not configs and config_name != "default"
    if is_first or configs.get(config_name, {}).get("default"):
        config["default"] = True
    metadata["configs"] = list((configs | {config_name: config}).values())
    # Sizes that `datasets` recorded for the rows that these replace would fail its checks.
    if infos := metadata.pop("dataset_info", None):
        infos = infos if isinstance(infos, list) else [infos]
        if others := [info for info in infos if info.get("config_name", "default") != config_name]:
            metadata["dataset_info"] = others
    add_languages(metadata, written.languages)
    add_licences(metadata, written.corpora)
    add_to_list(metadata, "task_categories", ["text-classification", "token-classification"])
    add_to_list(metadata, "tags", ["nluaug-hf"])
    values = {"name": name, "config_name": config_name, "written": written, "version": __version__}
    values |= {"corpora": written.corpora, "rebuilding": _rebuilding(written.calls)}
    return write_card(
        metadata, text or "# Intent and slot data", config_name, "dataset.md", **values
    )


def _rebuilding(calls: Mapping[str, str | None]) -> str | None:
    """The program that makes these splits again, if each has a known call."""
    whole = {str(call).removesuffix(f"[{split!r}]") for split, call in calls.items()}
    is_one_call = len(whole) == 1 and len(calls) > 1
    lines = [f"data = {whole.pop()}"] if is_one_call else [f"{s} = {c}" for s, c in calls.items()]
    return "\n".join(["import nluaug_hf as nlu", "", *lines]) if all(calls.values()) else None
