"""Which column of a CoNLL file holds what. The files have no header, so their content must tell."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ...core.errors import DataError
from ...core.tags import OUTSIDE, is_tag
from ..tables.headings import Chosen, option

# One utterance: the cells of each of its lines.
Table = Sequence[Sequence[str]]

# How the FB release spells `O`.
_NO_LABEL = "NoLabel"
# Chinese corpora mark a span's middle with `M`, and some write `B_LOC`.
_OTHER_SPELLING = re.compile(r"M-.|[BIMES]_[A-Z]")
# CoNLL-2003 has a column of phrase types before its entities.
_PHRASE = re.compile(r"O|[BI]-(NP|VP|PP|ADJP|ADVP|SBAR|PRT|CONJP|INTJ|LST|UCP|[NVP]C)")
_PLACEHOLDER = re.compile(r"[\W\d_]*|-X-")


class Positions(NamedTuple):
    """Columns, counted from 0."""

    token: int
    tag: int
    intent: int | None
    is_numbered: bool
    # Tag columns that are not read, and so must add nothing.
    other_tags: tuple[int, ...] = ()


def as_tag(cell: str) -> str | None:
    """The cell in a scheme that `spans_of` reads; None if it is no tag."""
    if is_tag(cell):
        return cell
    if _OTHER_SPELLING.match(cell):
        return f"{cell[0].replace('M', 'I')}-{cell[2:]}"
    return OUTSIDE if cell == _NO_LABEL else None


def is_plainly_tag(cell: str) -> bool:
    """Not `e-mail` or `o`, which are tags only where a tag must be."""
    return cell[:1].isupper() and as_tag(cell) is not None


def several_tag_columns(names: Sequence[object]) -> str:
    return (
        f"several columns hold tags ({', '.join(map(str, names))}), and a word can have one slot. "
        f"Choose with {option(slots=str(names[0]))}"
    )


def find_columns(tables: Sequence[Table], chosen: Chosen) -> Positions:
    """From some utterances whose lines are all equally wide, and the user's `columns=`."""
    cells = list(zip(*(line for table in tables for line in table), strict=True))
    width = len(cells)
    given = _chosen_positions(chosen, width)
    is_numbered = (
        width > 2
        and given.get("tokens") != 0
        and _most([table[0][0] in ("0", "1") for table in tables])
        and _most([all(line[0].isdigit() for line in table) for table in tables])
    )
    free = [column for column in range(is_numbered, width) if column not in given.values()]
    tags = [column for column in free if _most(list(map(is_plainly_tag, cells[column])))]
    if "tokens" not in given and len(tags) == len(free):
        tags = tags[1:]
    token = given.get("tokens", next((column for column in free if column not in tags), 0))
    slots = [column for column in tags if not all(map(_PHRASE.fullmatch, cells[column]))]
    empty = [column for column in tags if set(cells[column]) == {OUTSIDE}]
    candidates = [] if "slots" in given else slots[::-1] + empty[::-1] or tags[-1:]
    tag = given.get("slots", candidates[0] if candidates else width - 1)
    rest = [column for column in free if column not in (token, tag, *tags)]
    intents = [column for column in rest if _is_intent(tables, column, is_numbered and width == 4)]
    intent = given.get("intent", intents[0] if intents else None)
    return Positions(token, tag, intent, is_numbered, tuple(candidates[1:]))


def _chosen_positions(chosen: Chosen, width: int) -> dict[str, int]:
    """The user counts from 1. Positions chosen by name are those of a table in the same folder."""
    numbers = {name: int(str(number)) for name, number in chosen.items() if str(number).isdecimal()}
    for number in numbers.values():
        if not 1 <= number <= width:
            raise DataError(f"columns= names column {number}, and the file has {width}")
    return {name: number - 1 for name, number in numbers.items()}


def _most(answers: Sequence[bool]) -> bool:
    """Not all, so that a bad line is reported as one and does not change how the rest is read."""
    return sum(answers) >= 0.8 * len(answers)


def _is_intent(tables: Sequence[Table], column: int, is_usual_place: bool) -> bool:
    """It repeats one name down each utterance."""
    names = [
        {line[column] for line in table} for table in tables if is_usual_place or len(table) > 1
    ]
    is_name = [len(found) == 1 and not _PLACEHOLDER.fullmatch(min(found)) for found in names]
    return _most(is_name) and (is_usual_place or len(set(map(min, names))) > 1)
