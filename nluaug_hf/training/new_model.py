"""An encoder with new heads for the labels of some training rows."""

import logging
from collections.abc import Sequence
from typing import Any

from transformers import set_seed

from ..core.rows import Row, corpora_in, is_gold, without_variants
from ..core.schema import is_off_topic
from ..core.tags import spans_of, tag_set
from ..data.bot import Bot
from ..inference.encoding import TextEncoder
from ..inference.transitions import count_tag_pairs
from ..model import JointConfig, JointModel, pretrained
from .attributes import attribute_fields
from .data import trained_before
from .recipe import Recipe
from .rules import rule_fields
from .style import reading_style

logger = logging.getLogger(__name__)


def build_model(recipe: Recipe, rows: list[Row], bot: Bot) -> tuple[JointModel, Any]:
    """The model and its tokenizer."""
    settings = recipe.model
    encoder, tokenizer = pretrained.load(settings.model_name_or_path)
    inherited = []
    if isinstance(encoder, JointModel):
        inherited, encoder = encoder.config.corpora, encoder.encoder
        if not trained_before(recipe):
            logger.warning(
                "%s has no record of its training rows. If it saw rows that are scored now, the "
                "scores are too high.",
                settings.model_name_or_path,
            )
    if settings.encoder_layers:
        pretrained.keep_lower_layers(encoder, settings.encoder_layers)
    counts_pairs = settings.constrained_decoding and settings.count_transitions
    languages = sorted({row["language"] for row in rows})
    config = JointConfig(
        encoder.config,
        slot_labels=tag_set(span.label for row in rows for span in spans_of(tuple(row["slots"]))),
        tag_pairs=count_tag_pairs(rows) if counts_pairs else None,
        corpora=sorted(corpora_in([*inherited, *(row["corpus"] for row in rows)])),
        languages=languages if len(languages) > 1 else [],
        **_intent_fields(rows),
        **settings.model_dump(include={"dropout", "mean_pooling", "constrained_decoding"}),
        **reading_style(rows, settings.normalize_text),
        **attribute_fields(rows, bot),
        **rule_fields(rows, bot, settings.slot_types or {}),
    )
    if not counts_pairs:
        # Without this other help in decoding too, as in the paper.
        config.whole_values = {}
    encoded = TextEncoder(tokenizer, config)([row["text"] for row in without_variants(rows)])
    config.trained_pieces = sorted({id for e in encoded for ids, _ in e.windows for id in ids})
    set_seed(recipe.seed)
    return JointModel(config, encoder), tokenizer


def _intent_fields(rows: Sequence[Row]) -> dict[str, list[str]]:
    labels = sorted({row["intent"] for row in rows} - {None})
    off_topic = list(filter(is_off_topic, labels))
    # A bot has no answer for an intent that only a language model's near misses brought in.
    own = {row["intent"] for row in rows if is_gold(row)}
    hidden = [name for name in off_topic if name not in own] if off_topic != labels else []
    return {"intent_labels": labels, "off_topic_intents": off_topic, "hidden_intents": hidden}
