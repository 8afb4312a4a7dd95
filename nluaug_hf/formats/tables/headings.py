"""Which column holds what, as far as the names tell."""

import re
import shlex
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from itertools import product

from ...core.errors import unknown
from ..base import NOTE
from ..features import ALL_FEATURES

# The user's own column names, by the schema's. An empty name says that there is no such column.
Chosen = Mapping[str, str | None]

FIELDS = (*ALL_FEATURES, "split")
USERS = "user customer client caller visitor human"
_WORDS = "utterance text input message msg query question says reply"
_USERS_TEXTS = " ".join(map("_".join, product(USERS.split(), _WORDS.split())))
# In order of preference. Each is also found in the plural.
_USUAL_NAMES = {
    "text": "text utterance sentence example phrase query queries utt seq_in utterance_text "
    f"training_phrase sample_utterance {_USERS_TEXTS} question message instruction input pattern "
    "sample content data",
    "tokens": "tokens words token word",
    "slots": "slots tags ner_tags slot_labels slot_tags bio seq_out spans entities ner_tag ner "
    "slot_label slot_tag slot entity mentions parameters params labels",
    "intent": "intent intent_name intent_label label intent_str intent_text label_text label_name "
    "cats accept category class tag categories class_name target",
    "language": "language lang locale",
    "split": "split partition",
}
_KEYS = {
    field: [name + end for name in _USUAL_NAMES.get(field, field).split() for end in ("", "s")]
    for field in FIELDS
}
_RANKS = {field: {key: keys.index(key) for key in keys} for field, keys in _KEYS.items()}


@lru_cache(maxsize=1 << 10)
def key_of(name: str) -> str:
    """Equal for `Intent name`, `intent_name` and `intentName`."""
    words = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", "_", name)
    return re.sub(r"[\s._\-*:\u200b\ufeff]+", "_", words.lower()).strip("_")


def candidates(field: str, names: Iterable[str], chosen: Chosen) -> list[str]:
    """The columns whose names suit this field, best first."""
    if field in chosen:
        ranks, taken = {key_of(name): 0 for name in [chosen[field]] if name}, set()
    else:
        ranks, taken = _RANKS[field], {key_of(name) for name in chosen.values() if name}
    found = [name for name in names if key_of(name) in ranks and key_of(name) not in taken]
    # Of two names that differ only in case, the one that is spelt as asked wins.
    return sorted(found, key=lambda n: (ranks[key_of(n)], n not in chosen.values(), n not in ranks))


def find_columns(names: Iterable[str], chosen: Chosen) -> dict[str, str]:
    """Map each field to a column of its own."""
    for field in chosen.keys() - {*FIELDS, "examples"}:
        raise unknown("key in columns=", field, (*FIELDS, "examples"))
    free, found = list(names), {}
    for field in FIELDS:
        for name in candidates(field, free, chosen)[:1]:
            found[field] = name
            free.remove(name)
    return found


def is_own(names: Collection[str]) -> bool:
    """Whether this package wrote these columns. If so, any others hold no labels."""
    return NOTE in names or ("source_id" in names and "augmentation" in names)


def option(**columns: str | None) -> str:
    """How to name columns, in Python and on the command line."""
    pairs = ",".join(f"{field}={name or ''}" for field, name in columns.items())
    return f"columns={columns} (--columns {shlex.quote(pairs)})"


def log_option(name: str) -> str:
    return f"log_column={name!r} (--log-column {shlex.quote(name)})"


def has_word(words: str) -> re.Pattern[str]:
    """A pattern that finds any of these words, also in the plural, in a name's key."""
    return re.compile(rf"(?:^|_)(?:{'|'.join(words.split())})s?\d*(?:_|$)")
