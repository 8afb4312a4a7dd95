"""The errors that a user's mistake raises. The command line prints them with no traceback."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from numbers import Integral, Real


class UsageError(ValueError):
    """A wrong name, option or request."""


class DataError(UsageError):
    """Bad data. The message names the file, the line and the cause."""


def unknown(kind: str, name: object, known: Iterable[str]) -> UsageError:
    names = sorted(known)
    close = get_close_matches(str(name), names, n=1)
    hint = f" Did you mean {close[0]!r}?" if close else ""
    choices = f" Choose from: {', '.join(names)}." if 0 < len(names) <= 20 else ""
    return UsageError(f"Unknown {kind} {name!r}.{hint}{choices}")


def check_integer(name: str, value: object, low: int, high: int) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise UsageError(f"{name} must be a whole number from {low} to {high:,}, not {value!r}.")


def check_boolean(name: str, value: object) -> None:
    if not isinstance(value, bool):
        raise UsageError(f"{name} must be true or false, not {value!r}.")


def check_seed(seed: object) -> None:
    check_integer("seed", seed, 0, 2**32 - 1)


def listing(problems: Sequence[str], advice: str = "") -> DataError:
    """One error for many bad rows, so that they can be fixed in one go."""
    lines = list(problems[:10])
    if len(problems) > len(lines):
        lines.append(f"... and {len(problems) - len(lines)} more")
    return DataError("\n".join([*lines, advice]).strip())


def check_fraction(name: str, fraction: float) -> None:
    if isinstance(fraction, bool) or not isinstance(fraction, Real) or not 0 < fraction <= 1:
        raise UsageError(f"{name} must be above 0 and at most 1 (0.1 is 10%), not {fraction!r}.")
