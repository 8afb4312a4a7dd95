"""A trained model's card: its data, settings and scores."""

import json
from pathlib import Path

import yaml

from ..core.schema import UNKNOWN_LANGUAGE
from .card_text import add_to_list, code, credit, join_card, split_card, table, with_section

METRICS_FILE = "metrics.json"
RUN_FILE = "run.json"
_SCORES = ("slot_f1", "intent_accuracy", "exact_match")


def model_card(folder: Path, name: str, existing: str = "") -> str:
    """`name` is what loads the model. The words in an `existing` card stay."""
    run, metrics, config = (
        json.loads((folder / file).read_text(encoding="utf-8"))
        for file in (RUN_FILE, METRICS_FILE, "config.json")
    )
    metadata, text = split_card(existing)
    add_to_list(
        metadata, "language", sorted(set(run["data"]["train"]["languages"]) - {UNKNOWN_LANGUAGE})
    )
    add_to_list(metadata, "tags", ["nluaug-hf", "intent-classification", "slot-filling"])
    metadata.setdefault("library_name", "nluaug-hf")
    encoder = run["settings"]["model_name_or_path"]
    if run["encoder_is_on_hub"]:
        metadata["base_model"] = encoder

    data = [
        (split, facts["rows"], ", ".join(f"{n:,} {op}" for op, n in facts["augmentation"].items()))
        for split, facts in run["data"].items()
    ]
    scores = [
        (
            split,
            *(
                f"{metrics[key]:.1%}" if (key := f"{split}_{name}") in metrics else "-"
                for name in _SCORES
            ),
        )
        for split in ("validation", "test")
        if f"{split}_slot_f1" in metrics
    ]
    parts = [
        "# Intent and slot model",
        f"Finds {len(config['intent_labels'])} intents and {len(config['slot_labels']) // 2} kinds "
        "of slot in plain text. It loads with the nluaug-hf package.",
        code(f'import nluaug_hf as nlu\n\nnlu.pipeline({name!r})("...")'),
        "## Scores",
        table(("split", "slot F1", "intent accuracy", "exact match"), scores)
        + "\n\nOne run. The validation rows chose the weights, so their scores are optimistic."
        if scores
        else "Not scored: the data had no rows to spare.",
        "## Data",
        table(("split", "rows", "of which"), data),
        f"Trained on:\n\n{code(run['source'])}" if run["source"] else "",
        credit(config["corpora"]),
        "## Settings",
        code(yaml.safe_dump(run["settings"], allow_unicode=True).strip(), "yaml"),
    ]
    return join_card(metadata, with_section(text, "model", "\n\n".join(filter(None, parts))))
