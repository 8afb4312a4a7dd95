"""What a bot has besides its rows, and how a loaded set carries it."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from datasets import Dataset, DatasetInfo

from ..core.files import StrPath
from ..core.rows import Row
from ..formats.base import Layout
from ..formats.rasa import nlu_yaml
from ..operations.listed import Blocks, Lookups
from .tables import Rows

# Sets that were stored in format version 1 have such lines in their description.
_STORED_LINE = re.compile(r"^nluaug-hf (lookups|layout|summary): (.*)", re.MULTILINE)


@dataclass(frozen=True)
class Bot:
    """`files` are never overwritten. `layout` is what a writer needs to give them back whole."""

    files: tuple[str, ...] = ()
    lookups: list[Lookups] = field(default_factory=list)
    regexes: Blocks = field(default_factory=list)
    duckling: dict[str, Any] = field(default_factory=dict)
    layout: Layout = field(default_factory=dict)

    @classmethod
    def read(cls, files: Iterable[Path], layout: Layout, languages: list[str]) -> Self:
        """From what the readers noted. Values are listed for all rows, or for each language's."""
        rest = dict(layout)
        shared = Lookups(languages, rest.pop("lookup", []), rest.pop("synonym", []))
        lookups = [shared] if shared.tables or shared.synonyms else []
        for language, lists in rest.pop("listed", {}).items():
            lookups.append(Lookups([language], lists.get("lookup", []), lists.get("synonym", [])))
        names = tuple(str(path.resolve()) for path in files)
        return cls(names, lookups, rest.pop("regex", []), rest.pop("duckling", {}), rest)

    @property
    def tables(self) -> Blocks:
        return [block for lookups in self.lookups for block in lookups.tables]

    @property
    def synonyms(self) -> Blocks:
        return [block for lookups in self.lookups for block in lookups.synonyms]

    @property
    def other_content(self) -> list[str]:
        """The kinds of thing besides rows that its files hold, such as responses."""
        has_lists = bool(self.lookups) and "rasa" not in self.layout
        return [*nlu_yaml.other_content(self.layout), *["value lists"] * has_lists]

    def with_files(self, files: Iterable[StrPath]) -> Self:
        return replace(self, files=tuple(dict.fromkeys([*self.files, *map(str, files)])))

    def joined(self, other: "Bot") -> Self:
        """With the files and the listed values of the bot that some extra rows came from."""
        new = [lookups for lookups in other.lookups if lookups not in self.lookups]
        return replace(self.with_files(other.files), lookups=self.lookups + new)

    def __deepcopy__(self, memo: object) -> Self:
        """Each transform copies a set's info, and a bot may list a million values."""
        return self


@dataclass(frozen=True)
class Loaded:
    """A bot with its rows, by split, in the shared schema."""

    splits: dict[str, list[Row]]
    bot: Bot

    @property
    def scored(self) -> list[Row]:
        return [row for name, rows in self.splits.items() if name != "train" for row in rows]


class Call(str):
    """The Python call that rebuilds a set. It would not rebuild a transformed copy."""

    def __deepcopy__(self, memo: object) -> None:
        return None


class _Info(DatasetInfo):
    """`datasets` copies these through each transform of one set, and stores none of them.

    They are no dataclass fields, so `save_to_disk` gives away no path and no response.
    """

    def __init__(
        self, bot: Bot | None = None, summary: Any = None, call: Call | None = None, **values: Any
    ) -> None:
        super().__init__(**values)
        self.bot, self.summary, self.call = bot, summary, call

    def __eq__(self, other: object) -> bool:
        """Concatenated sets keep their info only if it is equal."""
        return isinstance(other, _Info) and vars(self) == vars(other)


def attach(rows: Rows, **facts: Any) -> Rows:
    """Give these very `rows` a `bot`, a `summary` or a `call`, and return them."""
    # A set's info can be changed, but not replaced.
    rows.info.__class__ = _Info
    vars(rows.info).update(facts)
    return rows


def bot_of(rows: Rows) -> Bot:
    """The bot that these rows were loaded from, or an empty one."""
    return getattr(rows.info, "bot", None) or Bot(
        lookups=[Lookups(*lists) for lists in _stored(rows, "lookups")],
        layout=next(iter(_stored(rows, "layout")), {}),
    )


def summary_of(rows: Rows) -> dict[str, Any] | None:
    return getattr(rows.info, "summary", None) or next(iter(_stored(rows, "summary")), None)


def call_of(rows: Rows) -> Call | None:
    return getattr(rows.info, "call", None)


def spell_call(function: str, *given: str, **arguments: Any) -> str:
    named = [f"{name}={value!r}" for name, value in arguments.items() if value is not None]
    return f"nlu.{function}({', '.join([*given, *named])})"


def _stored(rows: Rows, kind: str) -> list[Any]:
    lines = _STORED_LINE.findall(rows.info.description or "")
    return [json.loads(text) for name, text in lines if name == kind]


def like(source: Rows, result: Rows) -> Rows:
    """Give `result` the bot, description, credit and output format of `source`."""
    for name in ("description", "citation", "homepage", "license"):
        setattr(result.info, name, getattr(source.info, name))
    attach(result, bot=bot_of(source), summary=summary_of(source))
    return result.with_format(source.format["type"]) if isinstance(source, Dataset) else result


def files_of(splits: Iterable[Rows]) -> list[str]:
    """The files that these rows were read from."""
    return [name for rows in splits for name in bot_of(rows).files]
