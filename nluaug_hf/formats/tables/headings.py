"""Which column holds what, as far as the names tell."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from ...core.errors import unknown
from ..features import ALL_FEATURES

# The user's own column names, by the schema's. An empty name says that there is no such column.
Chosen = Mapping[str, str | None]

FIELDS = (*ALL_FEATURES, "split")
# In order of preference. Each is also found in the plural.
_USUAL_NAMES = {
    "text": "text utterance sentence example phrase query utt seq_in utterance_text user_input "
    "training_phrase question message instruction input content data",
    "tokens": "tokens words token word",
    "slots": "slots tags ner_tags slot_labels slot_tags bio seq_out spans entities ner_tag ner "
    "slot_label slot_tag slot entity mentions parameters params labels",
    "intent": "intent intent_name intent_label label intent_str intent_text label_text label_name "
    "cats accept category class tag categories class_name target",
    "language": "language lang locale",
    "split": "split partition",
}


@lru_cache(maxsize=1 << 10)
def key_of(name: str) -> str:
    """Equal for `Intent name`, `intent_name` and `intentName`."""
    words = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", "_", name)
    return re.sub(r"[\s._\-*:\u200b\ufeff]+", "_", words.lower()).strip("_")


def candidates(field: str, names: Iterable[str], chosen: Chosen) -> list[str]:
    """The columns whose names suit this field, best first."""
    if field in chosen:
        wanted = chosen[field]
        keys, taken = [key_of(wanted)] if wanted else [], set()
    else:
        usual = _USUAL_NAMES.get(field, field).split()
        keys = [key for name in usual for key in (name, f"{name}s")]
        taken = {key_of(name) for name in chosen.values() if name}
    found = [name for name in names if key_of(name) in keys and key_of(name) not in taken]
    # Of two names that differ only in case, the one that is spelt as asked wins.
    return sorted(
        found,
        key=lambda name: (keys.index(key_of(name)), name not in chosen.values(), name not in keys),
    )


def find_columns(names: Iterable[str], chosen: Chosen) -> dict[str, str]:
    """Map each field to a column of its own."""
    for field in chosen.keys() - set(FIELDS):
        raise unknown("key in columns=", field, FIELDS)
    free, found = list(names), {}
    for field in FIELDS:
        for name in candidates(field, free, chosen)[:1]:
            found[field] = name
            free.remove(name)
    return found


def option(field: str, name: str | None) -> str:
    """How to name a column, in Python and on the command line."""
    return f"columns={{{field!r}: {name!r}}} (--columns {field}={name or ''})"


def has_word(words: str) -> re.Pattern[str]:
    """A pattern that finds any of these words, also in the plural, in a name's key."""
    return re.compile(rf"(?:^|_)(?:{'|'.join(words.split())})s?\d*(?:_|$)")
