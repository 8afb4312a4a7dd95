"""The values of single cells, which a table holds as text and JSON as lists and objects."""

import ast
import datetime
import re
import warnings
from collections.abc import Iterable
from typing import Any

from ...core.errors import DataError
from ...core.text_files import parse_json, to_json
from ...core.utterance import check_unicode
from ..base import Record
from ..tagging import split_words

_LIST_OF_STRINGS = re.compile(r"""\[\s*["'].*["']\s*\]""", re.DOTALL)
_NESTED = re.compile(r"""\[\s*(?:["'\[({\d].*)?\]|\{\s*(?:["'].*)?\}""", re.DOTALL)


def unpacked(cell: Any) -> Any:
    """The list or dict that a text spells in JSON, Python or NumPy; any other cell as it is."""
    if not isinstance(cell, str) or not _NESTED.fullmatch(spelling := cell.strip()):
        return cell
    try:
        return parse_json(spelling)
    except DataError:
        pass
    # NumPy's spelling has no commas, and Python would join its strings into one.
    if re.search(r"""["']\s+["'][^"']*["'](\s+["']|\s*\])""", spelling) and "', " not in spelling:
        spelling = re.sub(r"""(?<=["'])\s+(?=["'])""", ",", spelling)
    spelling = re.sub(r"(?<=\})\s*\n\s*(?=\{)", ",", spelling)
    try:
        with warnings.catch_warnings(action="ignore"):
            value = ast.literal_eval(spelling)
        check_unicode(to_json(value))
    except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        return cell
    return value if isinstance(value, list | dict) else cell


def is_empty(cell: Any) -> bool:
    if isinstance(cell, str):
        return cell.strip() in ("", "[]", "{}")
    if isinstance(cell, dict):
        return all(map(is_empty, cell.values()))
    # pandas writes a missing value as NaN, which is not equal to itself.
    return cell is None or cell == [] or cell != cell


def filled(records: Iterable[Record], name: str | None) -> list[Any]:
    """The cells of a column that hold something."""
    column = (record.get(name) for record in records if name)
    return [cell for cell in column if cell is not None and not is_empty(cell)]


def string(name: str, cell: Any) -> str | None:
    if isinstance(cell, str):
        return cell.strip() or None
    if isinstance(cell, list | dict):
        raise DataError(f"{name} must be a single value, not {str(cell)[:60]}")
    if isinstance(cell, datetime.date | datetime.time | datetime.timedelta):
        raise DataError(f"{name} is stored as a date or time ({cell}); format the cell as text")
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    return None if is_empty(cell) else str(cell)


def strings(name: str, cell: Any, tags: int | None = None) -> list[str]:
    """A list, its spelling, or words between spaces. `tags` is how many words there should be."""
    if type(cell) is list:
        try:
            # Joining is the quickest test that every item is a string.
            "".join(cell)
            return cell
        except TypeError:
            pass
    elif isinstance(cell, int | float):
        cell = string(name, cell)
    if isinstance(cell, str):
        if not _LIST_OF_STRINGS.fullmatch(cell.strip()):
            return cell.split() if tags is None else split_words(cell, tags)
        cell = unpacked(cell)
        if isinstance(cell, str):
            raise DataError(f"{name} looks like a list but is not a valid one")
        return strings(name, cell)
    if cell is None:
        return []
    raise DataError(f"{name} must be a list of strings, not {str(cell)[:60]}")


def intent(cell: Any) -> str | None:
    """A name, a list of names, or spaCy's scores by name. Several are joined as in Rasa: `a+b`."""
    if isinstance(cell, str) and cell[:1] not in "[{ ":
        return cell.strip() or None
    value = unpacked(cell)
    if isinstance(value, dict):
        if "choices" in value:
            value = value["choices"]
        elif all(isinstance(score, int | float | None) for score in value.values()):
            value = [name for name, score in value.items() if (score or 0) >= 0.5]
    if not isinstance(value, list):
        return string("intent", value)
    return "+".join(sorted({name for item in value if (name := string("intent", item))})) or None
