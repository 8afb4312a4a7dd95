"""Two spellings of what is probably one intent or slot label."""

from collections.abc import Iterator

from ...core.schema import as_typed
from ..examples import Example, by_name
from ..findings import CheckSettings, Finding, Severity, counted

KINDS = ("look_alike_label",)
# Names of other lengths are compared only by case and separators.
_TYPO_LENGTHS = range(4, 100)
# A name with a typo has at most this share of the rows of the right name.
_TYPO_SHARE = 1 / 3


def find(examples: list[Example], settings: CheckSettings) -> Iterator[Finding]:
    for noun, rows in by_name(examples).items():
        for name, usual, severity in _pairs({name: len(found) for name, found in rows.items()}):
            message = (
                f"The {noun} {name!r} ({counted(len(rows[name]), 'row')}) looks like "
                f"{usual!r} ({counted(len(rows[usual]), 'row')})."
            )
            yield Finding(KINDS[0], severity, message, rows[name], rows[usual][:1], len(rows[name]))


def _pairs(sizes: dict[str, int]) -> Iterator[tuple[str, str, Severity]]:
    """Each name that looks like a commoner one, with that one."""
    by_letters: dict[str, str] = {}
    by_shortening: dict[str, str] = {}
    for name in sorted(sizes, key=lambda name: -sizes[name]):
        letters = _letters(name)
        shortenings = _shortenings(name)
        near = next((by_shortening[key] for key in shortenings if key in by_shortening), None)
        if letters in by_letters:
            yield name, by_letters[letters], Severity.ERROR
        elif near and (sizes[name] <= _TYPO_SHARE * sizes[near] or _is_plural(name, near)):
            yield name, near, Severity.WARNING
        by_letters.setdefault(letters, name)
        for key in shortenings:
            by_shortening.setdefault(key, name)


def _letters(name: str) -> str:
    return as_typed(name).replace("_", "")


def _is_plural(name: str, other: str) -> bool:
    return _letters(name).removesuffix("s") == _letters(other).removesuffix("s")


def _shortenings(name: str) -> list[str]:
    """The name, whole and less one letter. Names that are one typo apart share one of these.

    Digits and the first letter of a word stay: `get_alarm` is no typo of `set_alarm`.
    """
    if len(name) not in _TYPO_LENGTHS:
        return [_letters(name)]
    inner = [at for at in range(1, len(name)) if name[at].islower() and name[at - 1].isalpha()]
    return [_letters(name), *(_letters(name[:at] + name[at + 1 :]) for at in inner)]
