"""JointBERT's folders: `seq.in`, `seq.out` and `label`, one utterance on each line.

The rows' notes are a fourth file in the folder. In case only the three are copied, a row that is
not gold also has a mark: white space at the end of its tags, which every reader drops.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path

from ...core.errors import DataError
from ...core.rows import Identity, Role, Row, family_of, identity_of, role_of
from ...core.text_files import read_json, read_lines, to_json, write_lines
from ..base import MADE_FROM, NOTE, Entry, Format, Intake, Layout, cannot_hold, expecting
from ..tagging import is_by_character, split_words, tagged, tagged_by_character

WORDS = "seq.in"
_TAGS, _INTENTS, _NOTES = "seq.out", "label", "provenance.json"
FILES = (WORDS, _TAGS, _INTENTS)
_OTHER_INTENT_NAMES = ("labels", "intent", "intents", "intent_label", "intent_labels")
_VERSION = 2
_MARKS = {Role.GOLD: "", Role.VARIANT: " \t \t ", Role.SILVER: " \t\t\t "}
# The `augmentation` of a row of which only its mark tells.
_MARKED = {_MARKS[Role.VARIANT]: "variant", _MARKS[Role.SILVER]: "extra"}


def _named(folder: Path, *names: str) -> list[Path]:
    """In any letter case, with Windows's `.txt` added, or with a prefix as in `dev.seq.in`."""
    endings = tuple(f".{name}{suffix}" for name in names for suffix in ("", ".txt"))
    found = (path for path in folder.iterdir() if f".{path.name.lower()}".endswith(endings))
    return sorted(path for path in found if path.is_file() and not path.name.startswith("."))


def members(folder: Path) -> list[Path]:
    return _named(folder, *FILES, *_OTHER_INTENT_NAMES) if _named(folder, WORDS) else []


def _filled(path: Path) -> list[str]:
    return [line.strip() for line in read_lines(path) if line.strip()]


def _paths(folder: Path) -> list[Path]:
    """The files of words, of tags and, if there is one, of intents."""
    if not folder.is_dir() or not (_named(folder, WORDS) and _named(folder, _TAGS)):
        raise DataError(f"{folder}: expected {WORDS} and {_TAGS}, with intents in {_INTENTS}")
    words, tags, intents = (_named(folder, name) for name in FILES)
    if not intents:
        count = len(_filled(words[0]))
        # A list of the labels in use has each of them once.
        for path in _named(folder, *_OTHER_INTENT_NAMES):
            lines = _filled(path)
            intents += [path] if len(lines) == count or len(set(lines)) < len(lines) else []
    if not intents:
        for path in sorted(set(folder.iterdir()) - {*words, *tags}):
            could_be = path.suffix.lower() in ("", ".txt") or path.name.lower().startswith("seq.")
            if could_be and path.is_file() and _has_a_word_for_each(path, count):
                raise DataError(
                    f"{path} has a word for each utterance. If they are the intents, "
                    f"rename it {_INTENTS}; if not, move it out of the folder."
                )
    for found in (words, tags, intents):
        if len(found) > 1:
            names = " and ".join(path.name for path in found)
            raise DataError(f"{folder} holds {names}; give each set of files its own folder")
    return words + tags + intents


def _has_a_word_for_each(path: Path, count: int) -> bool:
    lines = [line for line in path.read_bytes().splitlines() if line.strip()]
    return not path.name.startswith(".") and [len(line.split()) for line in lines] == [1] * count


def read(folder: Path, intake: Intake) -> Iterator[Entry]:
    paths = _paths(folder)
    if (folder / _NOTES).exists():
        stored = read_json(folder / _NOTES)
        with expecting("a provenance file", folder / _NOTES):
            # Version 1 of this file is left to `sidecar.py`.
            intake.notes += stored["rows"] if stored["version"] == _VERSION else []
    files = [read_lines(path) for path in paths]
    for lines in files:
        while lines and not lines[-1].strip():
            lines.pop()
    numbers = list(range(1, len(files[0]) + 1))
    if len({len(lines) for lines in files}) > 1:
        numbers = [number for number in numbers if files[0][number - 1].strip()]
        files = [[line for line in lines if line.strip()] for lines in files]
    if len({len(lines) for lines in files}) > 1:
        counts = [f"{path.name} has {len(lines)}" for path, lines in zip(paths, files, strict=True)]
        raise DataError(f"{folder}: the files must have as many lines each: {', '.join(counts)}")
    joiner = "" if is_by_character(" ".join(files[0][:500]).split()) else " "
    source, name = None, str(paths[0])
    intents: Sequence[str | None] = files[2] if len(files) > 2 else [None] * len(numbers)
    for number, words, line, intent in zip(numbers, files[0], files[1], intents, strict=True):
        tags, mark = _tags_and_mark(line)
        if tags or words.strip() or (intent or "").strip():
            yield Entry(
                f"{name}:{number}", partial(_parse, words, tags, joiner, mark, source, intent)
            )
            if mark != "variant":
                source = joiner.join(words.split())


@lru_cache(maxsize=1 << 14)
def _tags_and_mark(line: str) -> tuple[tuple[str, ...], str | None]:
    return tuple(line.split()), _MARKED.get(line[len(line.rstrip()) :])


def _parse(
    line: str,
    tags: Sequence[str],
    joiner: str,
    mark: str | None,
    source: str | None,
    intent: str | None,
) -> Row:
    if intent is not None and not intent.strip():
        raise DataError(f"its line in {_INTENTS} is empty")
    words = split_words(line, len(tags))
    try:
        if len(words) == len(tags):
            row = tagged(words, tags, None if joiner else "".join(words))
        else:
            row = tagged_by_character(line.strip(), tags)
    except DataError as error:
        raise DataError(f"{error} (with the same line of {_TAGS})") from None
    row["intent"] = intent and intent.strip()
    if mark:
        row["augmentation"] = mark
    if mark == "variant" and source:
        row[MADE_FROM] = source
    return row


def write(folder: Path, rows: list[Row], layout: Layout) -> list[Row]:
    rows = _by_family(rows)
    if any(row.get(NOTE) for row in rows):
        # The three files are there already: this is the second call, which adds the notes.
        head = [f'{{"version": {_VERSION}, "rows": [']
        listed = (to_json(row[NOTE]) + "," * (row is not rows[-1]) for row in rows)
        write_lines(folder / _NOTES, chain(head, listed, ["]}"]))
        return rows
    for row in rows:
        if any(split_words(" ".join(row[n]), len(row[n])) != row[n] for n in ("tokens", "slots")):
            raise cannot_hold("seq", row, "a token or label with a space")
    write_lines(folder / WORDS, (" ".join(row["tokens"]) for row in rows))
    write_lines(folder / _TAGS, (" ".join(row["slots"]) + _MARKS[role_of(row)] for row in rows))
    if any(row["intent"] for row in rows):
        write_lines(folder / _INTENTS, (row["intent"] or "" for row in rows))
    return rows


def _by_family(rows: list[Row]) -> list[Row]:
    """Each variant below its source, which is how its mark finds it. Those with none come first."""
    variants: dict[Identity, list[Row]] = {}
    sources: list[Row] = []
    for row in rows:
        is_variant = role_of(row) is Role.VARIANT
        (variants.setdefault(family_of(row), []) if is_variant else sources).append(row)
    ordered = [
        row for source in sources for row in (source, *variants.pop(identity_of(source), ()))
    ]
    return [*chain.from_iterable(variants.values()), *ordered]


FORMAT = Format("seq", (), read, write, members=members, lists_notes=True)
