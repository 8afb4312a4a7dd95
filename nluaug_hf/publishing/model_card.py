"""A trained model's card: its data, settings and scores."""

import json
from pathlib import Path

import yaml

from ..corpora import RESTRICTED
from .card_text import add_languages, add_licences, add_to_list, split_card, write_card

METRICS_FILE = "metrics.json"
RUN_FILE = "run.json"


def model_card(folder: Path, name: str, existing: str = "") -> str:
    """`name` is what loads the model. The words in an `existing` card stay."""
    run, metrics, config = (
        json.loads((folder / file).read_text(encoding="utf-8"))
        for file in (RUN_FILE, METRICS_FILE, "config.json")
    )
    metadata, text = split_card(existing)
    add_languages(metadata, run["data"]["train"]["languages"])
    add_licences(metadata, RESTRICTED.intersection(config["corpora"]))
    add_to_list(metadata, "tags", ["nluaug-hf", "intent-classification", "slot-filling"])
    metadata.setdefault("library_name", "nluaug-hf")
    if run["encoder_is_on_hub"]:
        metadata["base_model"] = run["settings"]["model_name_or_path"]
    values = {"name": name, "run": run, "metrics": metrics, "config": config}
    settings = yaml.safe_dump(run["settings"], allow_unicode=True)
    return write_card(
        metadata, text, "model", "model.md", **values, corpora=config["corpora"], settings=settings
    )
