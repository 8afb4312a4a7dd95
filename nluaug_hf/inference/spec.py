"""What must be known of a model, besides its weights, to feed it and to read its logits."""

from dataclasses import dataclass, field
from typing import Any

from ..core.errors import UsageError
from ..core.schema import UNKNOWN_LANGUAGE

# Version 2 added roles, values, calibration, and the space before each word.
# Version 3 added plain words, affixes, the n-gram head, and a bot's rules and typed values.
FORMAT_VERSION = 3
# For each tag, how often each other tag came next in the training rows.
TagPairs = dict[str, dict[str, float]]


@dataclass(kw_only=True, eq=False, repr=False)
class ModelSpec:
    slot_labels: list[str] = field(default_factory=lambda: ["O"])
    intent_labels: list[str] = field(default_factory=list)
    # Each is a label and a role. The slot head has a B and an I output for each, after the tags.
    slot_roles: list[list[str]] = field(default_factory=list)
    # By label, the value that each spelling stands for. Those under "" serve every label.
    slot_values: dict[str, dict[str, str]] = field(default_factory=dict)
    # By label, the digests of the bot's listed values, and of the rows' values that have a space.
    slot_lookups: dict[str, list[str]] = field(default_factory=dict)
    whole_values: dict[str, list[str]] = field(default_factory=dict)
    # By label, the bot's regexes that find its slots, and those of which each slot must fit one.
    slot_patterns: dict[str, list[str]] = field(default_factory=dict)
    slot_shapes: dict[str, list[str]] = field(default_factory=dict)
    # By label, the dimension in which Duckling reads it.
    slot_types: dict[str, str] = field(default_factory=dict)
    # A Rasa bot's `dimensions`, and perhaps its `url`, `locale` and `timezone`.
    duckling: dict[str, Any] = field(default_factory=dict)
    max_positions: int = 514
    mean_pooling: bool = False
    constrained_decoding: bool = True
    tag_pairs: TagPairs | None = None
    # How text is cut into words: "plain" (see words.py), or as it stands by "icu" or "spaces".
    segmentation: str = "icu"
    lowercase: bool = False
    # The training rows' language, if they have just one.
    language: str | None = None
    # All their languages, if they have several.
    languages: list[str] = field(default_factory=list)
    # The punctuation and emoji that plain words keep, and abbreviations such as "p.m.".
    marks: list[str] = field(default_factory=list)
    # Where most texts have accents, the letters that each bare one may stand for, as in "c": "ç".
    accents: dict[str, str] = field(default_factory=dict)
    # The ids of the pieces that the gold and silver rows use, if they were recorded.
    trained_pieces: list[int] | None = None
    # Parts of a word that a slot may leave out, such as the Korean particle in `[서울]에서`.
    prefixes: list[str] = field(default_factory=list)
    suffixes: list[str] = field(default_factory=list)
    # Logits are divided by these before they become confidences.
    intent_temperature: float = 1.0
    slot_temperature: float = 1.0
    # A text that is stranger than this is out of scope, and so is one with an off-topic intent.
    strangeness_limit: float | None = None
    off_topic_intents: list[str] = field(default_factory=list)
    # Those of them that only silver rows have. They set the flag, and are never the `intent`.
    hidden_intents: list[str] = field(default_factory=list)
    # The corpora that the model was trained on, which decide its licence.
    corpora: list[str] = field(default_factory=list)
    format_version: int = FORMAT_VERSION

    @property
    def head_size(self) -> int:
        return len(self.slot_labels) + 2 * len(self.slot_roles)

    @property
    def known_languages(self) -> list[str]:
        named = self.languages or [self.language or UNKNOWN_LANGUAGE]
        return [language for language in named if language != UNKNOWN_LANGUAGE]

    def role_outputs(self, number: int) -> list[int]:
        """The slot head's B and I outputs for this entry of `slot_roles`."""
        first = len(self.slot_labels) + 2 * number
        return [first, first + 1]

    def check_version(self, name: object) -> None:
        if self.format_version > FORMAT_VERSION:
            raise UsageError(f"{name} was saved by a newer nluaug-hf; upgrade to use it.")
