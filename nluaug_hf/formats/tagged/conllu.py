"""CoNLL-U's ten columns: words with their tree, and slot tags in the last column if anywhere."""

from collections.abc import Iterable

from ...core.errors import DataError
from ...core.rows import Row
from ...core.tags import OUTSIDE
from ...core.utterance import check_tree
from ..tables.headings import Chosen
from ..tagging import tagged
from .conll_columns import Table, as_tag, is_plainly_tag, several_tag_columns

_FORM, _HEAD, _DEPREL, _MISC = 1, 6, 7, 9
# The name of a tag that stands in the last column with no `name=` before it.
_BARE = "10"
# A gloss or a transliteration is a tag only by chance.
_NEVER_TAGS = {"Gloss", "Translit", "LTranslit", "Lemma", "CorrectForm", "MSeg", "MGloss"}


def is_conllu(table: Table) -> bool:
    return len(table[0]) == 10 and table[0][0].partition("-")[0] == "1"


def _notes(cell: str) -> dict[str, str]:
    parts = (part.rpartition("=") for part in cell.split("|"))
    return {name or _BARE: value for name, _, value in parts}


def tag_names(tables: Iterable[Table]) -> list[str]:
    """The names under which the last column has tags, such as `NER` in `NER=B-LOC`."""
    cells = {line[-1] for table in tables for line in table if "-" in line[-1]}
    found = {n for cell in cells for n, value in _notes(cell).items() if is_plainly_tag(value)}
    return sorted(found - _NEVER_TAGS)


def chosen_tag_name(source: object, tables: Iterable[Table], chosen: Chosen) -> str | None:
    names = tag_names(tables)
    if len(names) > 1 and "slots" not in chosen:
        raise DataError(f"{source}: {several_tag_columns(names)}")
    if (name := chosen.get("slots")) and name not in names:
        raise DataError(f"{source}: the last column has no tags called {name!r}")
    return name or next(iter(names), None)


def parse(table: Table, tag_name: str | None) -> Row:
    """A contraction is read as the words that the tags and the tree are on: `del` as `de el`."""
    if ragged := [line[0] for line in table if len(line) != 10]:
        raise DataError(f"word {ragged[0]} does not have CoNLL-U's ten columns")
    words = [line for line in table if line[0].isdigit()]
    joined = {line[0].rpartition("-")[2] for line in table if "SpaceAfter=No" in line[_MISC]}
    tags = [_notes(line[_MISC]).get(tag_name or "", OUTSIDE) for line in words]
    row = tagged(
        [line[_FORM] for line in words],
        [OUTSIDE if tag == "_" else as_tag(tag) or tag for tag in tags],
        "".join(line[_FORM] + " " * (line[0] not in joined) for line in words),
    )
    if all(line[_HEAD].isdecimal() for line in words):
        row["heads"] = [int(line[_HEAD]) for line in words]
        row["deprels"] = [line[_DEPREL] for line in words]
        check_tree(row["heads"], row["deprels"], len(words))
    return row
