"""The writing systems of some texts. Export stores the pieces of a model's own more finely."""

import unicodedata
from collections.abc import Iterable
from functools import cache

import regex

_SHARED = regex.compile(r"[\p{Script=Common}\p{Script=Inherited}]")
# Letters of these scripts have names that start in several ways.
_NAMED_APART = regex.compile(r"(?P<LATIN>\p{Script=Latin})|(?P<HAN>\p{Script=Han})")


@cache
def script_of(character: str) -> str | None:
    """Such as `LATIN` or `THAI`. Digits, punctuation and accents belong to no one script."""
    if _SHARED.match(character):
        return None
    known = _NAMED_APART.match(character)
    return known.lastgroup if known else unicodedata.name(character, "UNNAMED").split()[0]


def scripts_of(texts: Iterable[str]) -> list[str]:
    """Including those that a tokenizer makes of them when it normalizes."""
    characters = "".join({character for text in texts for character in text})
    characters += unicodedata.normalize("NFKC", characters)
    return sorted(filter(None, set(map(script_of, characters))))
