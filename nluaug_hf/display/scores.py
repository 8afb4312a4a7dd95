"""A run's scores on a terminal."""

from collections.abc import Mapping
from typing import Any

from .terminal import table, to_text


def scores_text(metrics: Mapping[str, Any]) -> str:
    """The scores of each split, then the last split's labels and the gold that was out of reach."""
    parts: list = [f"Trained for {metrics['steps']} steps in {metrics['train_runtime']:.0f} s."]
    splits = [split for split in ("validation", "test") if f"{split}_slot_f1" in metrics]
    for split in splits:
        keys = [f"{split}_{name}" for name in ("slot_f1", "intent_accuracy", "exact_match")]
        parts.append("  ".join(f"{key} {metrics[key]:.1%}" for key in keys if key in metrics))
    for split in splits[-1:]:
        rows = [
            (label, *(f"{row[name]:.1%}" for name in ("precision", "recall", "f1")), row["support"])
            for label, row in metrics[f"{split}_per_label"].items()
        ]
        parts += ["", table((split, "precision", "recall", "F1", "spans"), rows)] if rows else []
        for name in ("slots with unseen label", "slots inside a word", "rows with unseen intent"):
            if count := metrics[f"{split}_{name.replace(' ', '_')}"]:
                parts.append(f"Out of reach, and counted as errors: {count} {name}.")
    return to_text(*parts)
