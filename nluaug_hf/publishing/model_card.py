"""A trained model's card: its data, settings and scores."""

from pathlib import Path
from typing import Any

import yaml

from ..core.text_files import read_json
from ..corpora import RESTRICTED
from ..training import METRICS_FILE, RUN_FILE
from .card_text import add_languages, add_licences, add_to_list, split_card, write_card


def model_card(folder: Path, name: str, existing: str = "") -> str:
    """`name` is what loads the model. The words in an `existing` card stay."""
    run, metrics, config = (read_json(folder / n) for n in (RUN_FILE, METRICS_FILE, "config.json"))
    metadata, text = split_card(existing)
    add_languages(metadata, run["data"]["train"]["languages"])
    add_licences(metadata, RESTRICTED.intersection(config["corpora"]))
    add_to_list(metadata, "tags", ["nluaug-hf", "intent-classification", "slot-filling"])
    metadata.setdefault("library_name", "nluaug-hf")
    if run["encoder_is_on_hub"]:
        metadata["base_model"] = run["settings"]["model_name_or_path"]
    values = {"name": name, "run": run, "metrics": metrics, "config": config}
    values["held"] = values_held(config)
    values["slotless"] = [split for split in run["data"] if metrics.get(f"{split}_per_label") == {}]
    values["repeated"] = {split: _repeated_rows(metrics, split) for split in run["data"]}
    settings = yaml.safe_dump(run["settings"], allow_unicode=True)
    return write_card(
        metadata, text, "model", "model.md", **values, corpora=config["corpora"], settings=settings
    )


def values_held(config: dict[str, Any]) -> str:
    """What a model with this config keeps of a bot's value lists, in words; empty if nothing."""
    spellings, listed = (
        sum(map(len, (config.get(key) or {}).values())) for key in ("slot_values", "slot_lookups")
    )
    parts = [f"{spellings:,} spellings of slot values as plain text"] * bool(spellings)
    parts += [f"{listed:,} listed values as digests, which a guess can confirm"] * bool(listed)
    return ", and ".join(parts)


def _repeated_rows(metrics: dict[str, Any], split: str) -> int:
    """How many of a scored split's rows are worded as a training row is."""
    # Models stored by version 0.1 count the novel rows instead.
    rows = metrics.get(f"{split}_rows", 0)
    return metrics.get(f"{split}_repeated_rows", rows - metrics.get(f"{split}_novel_rows", rows))
