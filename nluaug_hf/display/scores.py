"""A run's scores on a terminal."""

from collections.abc import Mapping
from typing import Any

from .terminal import table, to_text


def scores_text(metrics: Mapping[str, Any]) -> str:
    """The scores of each split, then the last split's labels and the gold that was out of reach."""
    parts: list = [f"Trained for {metrics['steps']} steps in {metrics['train_runtime']:.0f} s."]
    splits = [split for split in ("validation", "test") if f"{split}_slot_f1" in metrics]
    for split in splits:
        parts.append(_line(metrics, split))
        for language, scores in metrics.get(f"{split}_per_language", {}).items():
            own = {f"{split}_{name}": value for name, value in scores.items()}
            parts.append(f"  {language}, {scores['rows']:,} rows: {_line(own, split)}")
    if unscored := metrics.get("unscored_languages"):
        parts.append(f"Never scored on gold rows: {', '.join(unscored)}.")
    for split in splits[-1:]:
        parts += _repeats(metrics, split)
        rows = [
            (label, *(f"{row[name]:.1%}" for name in ("precision", "recall", "f1")), row["support"])
            for label, row in metrics[f"{split}_per_label"].items()
        ]
        parts += ["", table((split, "precision", "recall", "F1", "spans"), rows)] if rows else []
        for name in ("slots with unseen label", "slots inside a word", "rows with unseen intent"):
            if count := metrics[f"{split}_{name.replace(' ', '_')}"]:
                parts.append(f"Out of reach, and counted as errors: {count} {name}.")
    return to_text(*parts)


def _repeats(metrics: Mapping[str, Any], split: str) -> list[str]:
    repeated, rows = metrics[f"{split}_repeated_rows"], metrics[f"{split}_rows"]
    if not repeated:
        return []
    lines = [f"{repeated:,} of the {rows:,} {split} rows repeat a training row."]
    if novel := _line(metrics, split, "_novel"):
        lines.append(f"On the other {rows - repeated:,}: {novel}")
    return lines


def _line(metrics: Mapping[str, Any], split: str, part: str = "") -> str:
    names = ["slot_f1"] * bool(metrics[f"{split}_per_label"]) + ["intent_accuracy", "exact_match"]
    keys = [f"{split}{part}_{name}" for name in names]
    return "  ".join(f"{key} {metrics[key]:.1%}" for key in keys if key in metrics)
