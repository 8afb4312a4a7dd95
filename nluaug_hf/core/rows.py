"""Which row is which: its identity, its family and its role."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from itertools import filterfalse
from typing import Any, NamedTuple

from .segmentation import icu_words, is_punctuation, lower
from .tags import spans_of

Row = dict[str, Any]

# What the `augmentation` column says of a gold row, and of the kinds of silver row.
ORIGINAL = "original"
SILVER_KINDS = frozenset({"extra", "generate", "label", "translate"})
# A lender in the `corpus` column: the row has words from logs, which can hold personal details.
LOGS = "user logs"
# In the `corpus` column, this precedes each other corpus that lent words to a variant.
_LENT_BY = " + "


class Role(StrEnum):
    """Only gold rows are ever scored."""

    # Labelled by the user or by a corpus's makers.
    GOLD = "gold"
    # Made from another row by an operation.
    VARIANT = "variant"
    # Written, translated or labelled by a model, or given as extra training data.
    SILVER = "silver"


class Identity(NamedTuple):
    """An id alone is not enough: MASSIVE, for one, has the same ids in every language."""

    corpus: str
    language: str
    id: str


def role_named(augmentation: str | None) -> Role:
    """The role of a row whose `augmentation` column has this value."""
    if not augmentation or augmentation == ORIGINAL:
        return Role.GOLD
    return Role.SILVER if augmentation in SILVER_KINDS else Role.VARIANT


def role_of(row: Mapping[str, Any]) -> Role:
    return role_named(row.get("augmentation"))


def is_gold(row: Mapping[str, Any]) -> bool:
    return role_of(row) is Role.GOLD


def without_variants(rows: Sequence[Row]) -> list[Row]:
    """The gold and silver rows, or all if there are only variants."""
    return [row for row in rows if role_of(row) is not Role.VARIANT] or list(rows)


def identity(corpus: str | None, language: str | None, id: str) -> Identity:
    return Identity(str(corpus or "").partition(_LENT_BY)[0], language or "", id)


def identity_of(row: Mapping[str, Any]) -> Identity:
    return identity(row["corpus"], row["language"], row["id"])


def family_of(row: Mapping[str, Any]) -> Identity:
    """The identity of the row that this one was made from, or its own if it is no variant."""
    return identity(row["corpus"], row["language"], row["source_id"])


def corpus_with_lenders(corpus: str | None, lenders: Iterable[str]) -> str | None:
    """The `corpus` cell of a variant that must also answer to the licences of its `lenders`."""
    others = sorted(set(lenders) - {corpus})
    return _LENT_BY.join([corpus or "", *others]) if others else corpus


def corpora_in(cells: Iterable[str | None]) -> set[str]:
    """Every corpus that these `corpus` cells name, lenders included."""
    return {name for cell in set(cells) if cell for name in str(cell).split(_LENT_BY) if name}


def labels_of(row: Mapping[str, Any]) -> set[object]:
    """Its slot labels, and its intent in a tuple, since a slot may have an intent's name."""
    return {(row["intent"],), *(span.label for span in spans_of(tuple(row["slots"])))}


def wording(row: Mapping[str, Any]) -> str:
    return wording_of(row["tokens"], row["language"])


def wording_of_text(text: str, language: str | None = None) -> str:
    return wording_of([text[start:end] for start, end in icu_words(text)], language)


def wording_of(tokens: Sequence[str], language: str | None) -> str:
    """A key that is equal for utterances that differ only in case, spacing or punctuation.

    An accent counts the same whether it is one character with its letter or a separate one.
    """
    if not (words := "".join(tokens)).isalnum():
        words = "".join(filterfalse(is_punctuation, tokens)) or words
    return lower(unicodedata.normalize("NFC", words), language)
