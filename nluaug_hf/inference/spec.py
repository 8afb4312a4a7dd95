"""What must be known of a model, besides its weights, to feed it and to read its logits."""

from dataclasses import dataclass, field

FORMAT_VERSION = 1
# For each tag, how often each other tag came next in the training rows.
TagPairs = dict[str, dict[str, float]]


@dataclass(kw_only=True, eq=False, repr=False)
class ModelSpec:
    slot_labels: list[str] = field(default_factory=lambda: ["O"])
    intent_labels: list[str] = field(default_factory=list)
    max_positions: int = 514
    mean_pooling: bool = False
    constrained_decoding: bool = True
    tag_pairs: TagPairs | None = None
    # These three say how the training text was cut into words.
    segmentation: str = "icu"
    lowercase: bool = False
    language: str | None = None
    format_version: int = FORMAT_VERSION
