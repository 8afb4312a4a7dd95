"""Which encoder a run takes, and whether it is fine-tuned, where the recipe leaves that open."""

from collections.abc import Sequence
from pathlib import Path

from ..core.errors import UsageError
from ..core.rows import Row, without_variants
from ..core.schema import UNKNOWN_LANGUAGE
from ..core.tags import spans_of
from .recipe import Recipe

AUTO = "auto"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"

# Common in English requests, and no words of other languages. English has 15 to 25% of them.
_ENGLISH_WORDS = frozenset(
    {"the", "you", "your", "my", "what", "how", "with", "and", "this", "that", "can", "please"}
    | {"about", "from", "when", "where", "which", "there", "it", "does", "need", "would", "like"}
)
_ENGLISH_SHARE, _FOREIGN_LETTER_SHARE = 0.08, 0.02


def fine_tunes(recipe: Recipe, rows: Sequence[Row]) -> bool:
    """Slots need it. For intents alone, a sentence encoder does as well just as it is."""
    settings, name = recipe.model, recipe.model.model_name_or_path
    has_slots = any(spans_of(tuple(row["slots"])) for row in rows)
    if settings.fine_tune is False and (has_slots or not settings.linear_head):
        raise UsageError("fine_tune=False is for data with no slots, and needs linear_head=True.")
    if settings.fine_tune is not None:
        return settings.fine_tune
    is_for_sentences = (
        name == AUTO
        or name.startswith("sentence-transformers/")
        or Path(name, "modules.json").expanduser().is_file()
    )
    asks_for_steps = recipe.trainer.get("max_steps", -1) > 0
    return has_slots or asks_for_steps or not (is_for_sentences and settings.linear_head)


def with_encoder(recipe: Recipe, rows: Sequence[Row]) -> Recipe:
    """The recipe with both choices made, for these training rows."""
    is_tuned, name = fine_tunes(recipe, rows), recipe.model.model_name_or_path
    if name == AUTO:
        name = ENGLISH if _is_english(rows) else MULTILINGUAL
    # The top layers are what makes a sentence encoder's vector.
    layers = {} if is_tuned else {"encoder_layers": None}
    return recipe.changed(model_name_or_path=name, fine_tune=is_tuned, **layers)


def _is_english(rows: Sequence[Row]) -> bool:
    if {row["language"] for row in rows} - {"en", UNKNOWN_LANGUAGE}:
        return False
    # A bot's config often says "en" whatever its rows are in, so the words decide.
    tokens = (word for row in without_variants(rows) for word in row["tokens"])
    words = [word.lower() for word in tokens if word[0].isalpha()]
    english = sum(word in _ENGLISH_WORDS for word in words)
    foreign = sum(not word.replace("’", "").isascii() for word in words)
    return english > _ENGLISH_SHARE * len(words) and foreign < _FOREIGN_LETTER_SHARE * len(words)
